#include "geometry/hull/hull_builder.h"
#include "matter/grid/edit_job.h"
#include "matter/grid/terrain.h"

// The colliders of loose terrain: boxes for what is full, and hulls for cubes of cells, which are halved until they
// fit.

namespace sunder::cells {
namespace {

constexpr u32 most_hull_vertices = 24;
constexpr i32 least_cube = 4;

/// Cells by which a hull may stand above the matter, on average over a side of its cube.
constexpr double tolerance = 0.5;

class HullMaker {
public:
    void add_piece(const Form& form, Int3 brick, const Clod& clod, Colliders& out) {
        form_ = &form;
        clod_ = &clod;
        first_ = form.first_of(brick);
        out_ = &out;
        vertices_ = surveyor_.close(form, brick, clod, 0).positions;
        add_cube({}, form.pitch().x);
    }

    /// For a body of nothing but slivers.
    void add_sliver(Colliders& out) {
        if (sliver_.empty()) return;
        store_.clear();
        add_hull(store_.view(builder_.build_thickened(kernels_, sliver_, most_hull_vertices, store_).ranges), out);
    }

    void clear() {
        boxes.clear();
        sliver_.clear();
    }

    Buffer<CellBox> boxes;

private:
    /// In cells, by the trapezium rule over its samples. That is exact for a full cube, and 0 for an empty one.
    double matter_in(Int3 low, i32 size) const {
        const u64 inner = contour::bits_between(low.x + 1, low.x + size);
        const u64 all = contour::bits_between(low.x, low.x + size + 1);
        i32 eighths = 0;
        contour::for_each_in({{}, {1, size + 1, size + 1}}, [&](Int3 step) {
            const u64 row = clod_->sites(*form_).row(low.y + step.y, low.z + step.z);
            const i32 weight = (step.y % size == 0 ? 1 : 2) * (step.z % size == 0 ? 1 : 2);
            eighths += weight * (std::popcount(row & inner) + std::popcount(row & all));
        });
        return eighths / 8.0;
    }

    void add_cube(Int3 low, i32 size) {
        const double matter = matter_in(low, size);
        const CellBox cells{first_ + low, first_ + low + all_axes(size)};
        if (matter == 0) return;
        if (matter == size * size * size) return boxes.push_back(cells);

        const Box box = form_->box_of(cells);
        points_.clear();
        for (const Vec3 vertex : vertices_) {
            if (contains(box, {vertex, vertex})) points_.push_back(vertex);
        }
        contour::for_each_in({{}, all_axes(2)}, [&](Int3 corner) {
            if (clod_->sites(*form_).at(low + corner * size))
                points_.push_back(form_->corner_at(cells.low + corner * size));
        });
        store_.clear();
        const std::optional<ConvexHull> hull = builder_.build(kernels_, points_, most_hull_vertices, store_);
        if (!hull) return sliver_.assign(points_);
        const double excess = hull->volume / (form_->cell.x * form_->cell.y * form_->cell.z) - matter;
        if (size <= least_cube || excess <= tolerance * size * size) return add_hull(store_.view(hull->ranges), *out_);
        contour::for_each_in({{}, all_axes(2)}, [&](Int3 corner) { add_cube(low + corner * (size / 2), size / 2); });
    }

    const Kernels& kernels_ = kernels_for(Simd::best);
    const Form* form_ = nullptr;
    const Clod* clod_ = nullptr;
    Int3 first_{};
    Colliders* out_ = nullptr;
    std::span<const Vec3> vertices_;
    Surveyor surveyor_;
    HullBuilder builder_;
    HullStore store_;
    Buffer<Vec3> points_, sliver_;
};

}  // namespace

void Terrain::write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const {
    HullMaker& maker = scratch_of(workspace).get<HullMaker>();
    maker.clear();
    const std::size_t before = out.hulls.size();
    for (const u32 piece : pieces) {
        const Summary summary = store_.summary(piece);
        if (summary.is_full) {
            maker.boxes.push_back({form_.first_of(summary.brick), form_.first_of(summary.brick + all_axes(1))});
        } else {
            maker.add_piece(form_, summary.brick, *store_.clod(piece), out);
        }
    }
    add_box_hulls(maker.boxes, out);
    if (out.hulls.size() == before) maker.add_sliver(out);
}

}  // namespace sunder::cells
