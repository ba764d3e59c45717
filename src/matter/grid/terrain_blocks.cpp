#include <algorithm>

#include "matter/grid/terrain.h"

// Levels of detail. A block is meshed like a brick, from every 2nd, 4th or later sample. Blocks of one level share
// their samples. Toward another level each closes itself with a cap, and what shows of the two caps is just the step
// between their contours.

namespace sunder::cells {
namespace {

constexpr u32 highest_level = 8;

struct DetailRoom {
    Values values;
    Buffer<u64> rows;
    Buffer<u32> found;
    contour::FieldMesher mesher;
};

/// The samples of some pieces.
class Sampler {
public:
    Sampler(const GridShape& shape, ClodStore& store, std::span<const u32> shown, Buffer<u32>& found)
        : shape_(shape), store_(store), shown_(shown), found_(found) {}

    /// `level` and `substance` come as the intact shape has them.
    void apply_edits(Int3 site, i32 step, u8& level, u8& substance) {
        site.y = greater(site.y, 0);
        found_.clear();
        bool is_intact = false;
        const Int3 high{site.x >> 4, site.y >> 4, site.z >> 4};
        const Int3 low{(site.x - 1) >> 4, (site.y - 1) >> 4, (site.z - 1) >> 4};
        contour::for_each_in(intersection(shape_.form.all_bricks(), {low, high + all_axes(1)}),
                             [&](Int3 brick) { is_intact = is_intact || find_shown(brick); });
        if (is_intact) return;

        u8 edited = 0;
        for (const u32 piece : found_) {
            const ClodStore::ClodPointer clod = store_.clod(piece);
            const Int3 place = site - shape_.form.first_of(store_.summary(piece).brick);
            const u32 index = shape_.form.index_of(place);
            const u8 own = clod->values->levels[index];
            if (own <= edited || (own >= 128 && !clod->sites(shape_.form).at(place))) continue;
            edited = own;
            substance = clod->values->substance_at(index);
        }

        // Beyond the band a level tells only its side, and the shape knows more.
        const u8 scaled = contour::to_level((edited - 127.5) / (contour::levels_a_cell * step));
        const bool is_far = edited == 0 ? level < 128 : edited == 255 && level >= 128;
        level = is_far ? level : scaled;
    }

private:
    /// Returns whether they are all that the brick was built with, and at least one.
    bool find_shown(Int3 brick) {
        const std::size_t first = found_.size();
        u32 built = 0;
        store_.for_each_in(brick, [&](u32 piece) {
            if (!std::binary_search(shown_.begin(), shown_.end(), piece)) return;
            found_.push_back(piece);
            built += store_.is_built(piece) ? 1 : 0;
        });
        std::sort(found_.begin() + first, found_.end());
        return built > 0 && built == shape_.pieces_in(brick).count;
    }

    const GridShape& shape_;
    ClodStore& store_;
    std::span<const u32> shown_;
    Buffer<u32>& found_;
};

}  // namespace

Box Terrain::reach_of(const TerrainBlock& block) const {
    if (block.level > highest_level || block.place.y < 0 ||
        largest(abs(to_double(block.place))) > brick_range >> block.level)
        return empty_box();
    const i32 step = 1 << block.level;
    const Int3 first = form_.first_of(block.place) * step;
    return form_.box_of({first - all_axes(step + 16), first + all_axes(17 * step + 16)});
}

void Terrain::write_block(const TerrainBlock& block, std::span<const u32> pieces, SurfaceRoom& room, Mesh& mesh) const {
    if (pieces.empty()) return;
    DetailRoom& own = room.scratch.get<DetailRoom>();
    Values& values = own.values;
    const i32 step = 1 << block.level;
    const CellBox held = form_.held_by(block.place);
    shape_.sample(held.low * step, step, values);
    values.spread(form_.value_count());
    Sampler sampler(shape_, store_, pieces, own.found);
    u32 index = 0;
    contour::for_each_in(held, [&](Int3 site) {
        sampler.apply_edits(site * step, step, values.levels[index], values.substances[index]);
        ++index;
    });

    contour::Field field = form_.field_of(block.place, values.levels.data());
    field.cell = field.cell * static_cast<float>(step);
    contour::find_inside(field, own.rows);
    const BitGrid inside{own.rows, field.size};
    own.mesher.begin(field, true, mesh);
    own.mesher.add_surface(inside);
    using Caps = contour::FieldMesher::Caps;
    for (u32 side = 0; side < 6; ++side) {
        const bool is_bottom = side == 2 && block.place.y == 0;
        if (is_bottom || (block.stitched_sides >> side & 1) != 0)
            own.mesher.add_cap(side, side_of(inside, side), is_bottom ? Caps::sealed : Caps::blended);
    }
    add_looks(own.mesher.samples(), values, mesh);
}

}  // namespace sunder::cells
