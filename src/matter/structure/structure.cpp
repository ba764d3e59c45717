#include <algorithm>

#include "base/box_tree.h"
#include "base/float_mode.h"
#include "base/index_table.h"
#include "matter/matter.h"
#include "matter/stretch.h"

// The structure kind: a shared list of blocks, and for each part only which of them are left.

namespace sunder {
namespace {

class StructureShape final : public ShapeData {
public:
    std::unique_ptr<Matter> make_matter() const override;
    std::string_view kind_name() const override { return "structure"; }
    MaterialId highest_material() const override { return outside; }

    Status write(ByteWriter& writer) const override {
        writer(StoredKind::structure, blocks, outside, uv_density);
        return {};
    }

    Status stretch(const Stretch& map, std::string_view own_name, Shape& out) const override {
        if (!map.is_along_axes()) return {Error::malformed, "blocks that stand askew cannot be scaled unevenly"};
        Buffer<Box> copies = blocks;
        for (Box& block : copies) block = map.apply(block);
        return make_shape(StructureDef{own_name, copies, outside, uv_density}, out);
    }

    /// Calls `visit` with the number of each leaf that `region` may overlap.
    template <class Visit>
    void for_each_leaf_near(const Region& region, Visit visit) const {
        constexpr std::array<u32, 6> all{0, 1, 2, 3, 4, 5};
        std::array<FloatPlane, 6> planes;
        const u32 count = region.to_planes(planes);
        const float margin = largest(max(abs(bounds.min), abs(bounds.max))) * 0x1p-19f + 1e-5f;
        for_each_leaf_within(*kernels, tree, {planes.data(), all.data(), count, margin}, visit);
    }

    std::span<const u32> blocks_of(u32 leaf) const { return part_of(tree.order, tree.leaves[leaf]); }

    Buffer<Box> blocks;
    BoxTree tree;
    const Kernels* kernels = &kernels_for(Simd::best);
    MaterialId outside = 0;
    float uv_density = 1;
};

Box side_of(const Box& block, u32 side) {
    const Vec3 along = unit_axis<float>(side / 2);
    const Vec3 across = Vec3{1, 1, 1} - along;
    const Vec3 level = times(side % 2 == 1 ? block.max : block.min, along);
    return {times(block.min, across) + level, times(block.max, across) + level};
}

/// Whether boxes that have so much in common along each axis come near, and overlap along at least two.
i32 may_share_a_side(float x, float y, float z, float gap) {
    return i32{i32{x > gap} + i32{y > gap} + i32{z > gap} >= 2} & i32{lesser(lesser(x, y), z) >= -2 * gap};
}

bool may_share_a_side(const Box& a, const Box& b, float gap) {
    const Vec3 common = min(a.max, b.max) - max(a.min, b.min);
    return may_share_a_side(common.x, common.y, common.z, gap) != 0;
}

/// The blocks of one leaf, laid out so that a test of them all compiles to a few vector instructions.
struct LeafBlocks {
    static constexpr u32 most = 2 * lanes;

    LeafBlocks(const Buffer<Box>& blocks, std::span<const u32> chosen) {
        numbers.fill(std::numeric_limits<i32>::max());
        for (u32 i = 0; i < chosen.size(); ++i) {
            const Box& block = blocks[chosen[i]];
            numbers[i] = static_cast<i32>(chosen[i]);
            for (u32 axis = 0; axis < 3; ++axis) {
                low[axis][i] = component(block.min, axis);
                high[axis][i] = component(block.max, axis);
            }
            enclose(bounds, block);
        }
    }

    /// A bit for each with a number below `number` that may share one with `block`.
    u32 sharing_a_side(const Box& block, u32 number, float gap) const {
        static constexpr std::array<u32, most> bits = [] {
            std::array<u32, most> each{};
            for (u32 i = 0; i < most; ++i) each[i] = 1U << i;
            return each;
        }();
        const Box box = block;
        u32 mask = 0;
        for (u32 i = 0; i < most; ++i) {
            const float x = lesser(high[0][i], box.max.x) - greater(low[0][i], box.min.x);
            const float y = lesser(high[1][i], box.max.y) - greater(low[1][i], box.min.y);
            const float z = lesser(high[2][i], box.max.z) - greater(low[2][i], box.min.z);
            const i32 passes = may_share_a_side(x, y, z, gap) & i32{numbers[i] < static_cast<i32>(number)};
            mask |= bits[i] & static_cast<u32>(-passes);
        }
        return mask;
    }

    std::array<std::array<float, most>, 3> low{}, high{};
    std::array<i32, most> numbers{};
    Box bounds = empty_box();
};

class Structure final : public Matter {
public:
    explicit Structure(const StructureShape& shape) : shape_(shape), is_left_(shape.blocks.size(), 1) {}

    u32 numbers_used() const override { return count_of(is_left_); }
    Box bounds(u32 piece) const override { return shape_.blocks[piece]; }
    void remove(u32 piece) override { is_left_[piece] = 0; }
    KeptPiece keep(u32) const override { return {}; }
    void put_back(u32 piece, const KeptPiece&) override { is_left_[piece] = 1; }
    void rewind(u32) override {}
    bool has_ready_pieces() const override { return true; }
    u64 hash(u32) const override { return 0; }
    void save(ByteWriter& writer) const override { writer(is_left_); }

    void load(ByteReader& reader) override {
        reader(is_left_);
        reader.require(is_left_.size() == shape_.blocks.size());
    }

    // In a large structure all of this is cold. Passes without branches let the reads overlap.
    void find(const Region& region, Buffer<u32>& pieces) const override {
        const std::size_t first = pieces.size();
        const auto keep_if = [&](auto test) {
            u32* kept = pieces.begin() + first;
            for (const u32 piece : std::span(pieces).subspan(first)) {
                *kept = piece;
                kept += test(piece) ? 1 : 0;
            }
            pieces.resize(static_cast<std::size_t>(kept - pieces.begin()));
        };
        std::array<u32, 32> leaves;
        u32 count = 0;
        const auto open_leaves = [&] {
            for (const u32 leaf : std::span(leaves).first(count)) prefetch(shape_.blocks_of(leaf).data());
            for (const u32 leaf : std::span(leaves).first(std::exchange(count, 0)))
                pieces.append(shape_.blocks_of(leaf));
        };
        shape_.for_each_leaf_near(region, [&](u32 leaf) {
            prefetch(&shape_.tree.leaves[leaves[count++] = leaf]);
            if (count == leaves.size()) open_leaves();
        });
        open_leaves();
        keep_if([&, reach = region.bounds()](u32 piece) { return overlap(reach, shape_.blocks[piece]); });
        keep_if([&](u32 piece) { return region.may_overlap(shape_.blocks[piece]); });
        keep_if([&](u32 piece) { return is_left_[piece] != 0; });
    }

    MassProperties mass(u32 piece) const override {
        const DVec3 size = size_of(shape_.blocks[piece]);
        const double volume = size.x * size.y * size.z;
        const DVec3 m = times(size, size) * (volume * (1.0 / 12));
        return {volume, center_of(shape_.blocks[piece]), {m.y + m.z, m.x + m.z, m.x + m.y, 0, 0, 0}};
    }

    Bulk bulk(std::span<const u32> pieces, double shares_a_cubic_metre) const override {
        const Box* blocks = shape_.blocks.data();
        const DVec3 reference = center_of(blocks[pieces[0]]);
        Moments sum;
        Box box = empty_box();
        u64 share = 0;
        for (const u32 piece : pieces) {
            const DVec3 size = size_of(blocks[piece]);
            const DVec3 offset = center_of(blocks[piece]) - reference;
            const double volume = size.x * size.y * size.z;
            const DVec3 own = times(size, size) * (1.0 / 12);
            sum += {volume, offset * volume, (outer(offset) + Symmetric3{own.x, own.y, own.z, 0, 0, 0}) * volume};
            share += share_of(volume, shares_a_cubic_metre);
            enclose(box, blocks[piece]);
        }
        return {mass_properties(sum, reference), box, share};
    }

    BoundedSurface surface(u32 piece, SurfaceRoom& room) const override {
        return surface_of(shape_.blocks[piece], room.corners);
    }

    // One descent of the tree serves all the blocks of a leaf, and each pair of leaves is looked at once.
    void find_inner_bonds(double gap, BondSink& sink) const override {
        const auto margin = static_cast<float>(gap);
        Buffer<Box> leaf_bounds;
        for (u32 leaf = 0; leaf < shape_.tree.leaves.size(); ++leaf) {
            const LeafBlocks own(shape_.blocks, shape_.blocks_of(leaf));
            leaf_bounds.push_back(own.bounds);
            shape_.for_each_leaf_near(Region::of_box(padded(own.bounds, margin)), [&](u32 other_leaf) {
                if (other_leaf > leaf || !may_share_a_side(leaf_bounds[other_leaf], own.bounds, margin)) return;
                add_bonds(own, shape_.blocks_of(other_leaf), other_leaf == leaf, gap, sink);
            });
        }
    }

    void write_mesh(const MeshRequest& request, SurfaceRoom&, Mesh& mesh, Buffer<u32>& vertex_pieces) const override {
        const std::span<const u32> pieces = request.pieces;
        Buffer<u8> sides(pieces.size(), 0x3f);
        if (!request.keep_apart) hide_shared_sides(pieces, sides);
        for (u32 index = 0; index < pieces.size(); ++index) {
            add_box_sides(shape_.blocks[pieces[index]], sides[index], shape_.outside, shape_.uv_density, mesh);
            while (request.keep_apart && vertex_pieces.size() < mesh.positions.size()) vertex_pieces.push_back(index);
        }
    }

    void write_hulls(std::span<const u32> pieces, Workspace&, Colliders& out) const override {
        for (const u32 piece : pieces) add_box_hull(shape_.blocks[piece], out);
    }

private:
    void add_bonds(const LeafBlocks& own, std::span<const u32> others, bool are_own, double gap, BondSink& sink) const {
        const auto margin = static_cast<float>(gap);
        u32 within = 0;
        for (u32 i = 0; i < others.size(); ++i)
            within |= u32{may_share_a_side(shape_.blocks[others[i]], own.bounds, margin)} << i;
        while (within != 0) {
            const u32 other = others[pop_lowest_bit(within)];
            for (u32 near = own.sharing_a_side(shape_.blocks[other], are_own ? other : limits::blocks, margin);
                 near != 0;) {
                const auto piece = static_cast<u32>(own.numbers[pop_lowest_bit(near)]);
                const u32 low = lesser(piece, other);
                const u32 high = greater(piece, other);
                const auto patch = PatchFinder::between_boxes(shape_.blocks[low], shape_.blocks[high], gap);
                if (patch) sink.add({low, high, *patch});
            }
        }
    }

    /// Two sides that are the same rectangle can both go, and the mesh stays closed.
    void hide_shared_sides(std::span<const u32> pieces, Buffer<u8>& sides) const {
        IndexTable table;
        table.reset(6 * count_of(pieces));
        const auto rectangle = [&](u32 entry) { return side_of(shape_.blocks[pieces[entry / 6]], entry % 6); };
        for (u32 entry = 0; entry < 6 * pieces.size(); ++entry) {
            const Box own = rectangle(entry);
            u32& twin = table.find(hash_of(own.min) + entry % 6 / 2, [&](u32 other) {
                const bool is_open = other % 6 == (entry % 6 ^ 1) && (sides[other / 6] >> other % 6 & 1) != 0;
                return is_open && rectangle(other).min == own.min && rectangle(other).max == own.max;
            });
            if (twin == none) {
                twin = entry;
                continue;
            }
            for (const u32 hidden : {twin, entry}) sides[hidden / 6] &= static_cast<u8>(~(1U << hidden % 6));
        }
    }

    const StructureShape& shape_;
    Buffer<u8> is_left_;
};

std::unique_ptr<Matter> StructureShape::make_matter() const {
    return std::make_unique<Structure>(*this);
}

}  // namespace

Status make_shape(const StructureDef& def, Shape& out) {
    const FloatMode mode;
    if (def.blocks.empty()) return {Error::empty, "a structure has no blocks"};
    if (def.blocks.size() > limits::blocks) return {Error::over_limit, "a structure has more than 2,000,000 blocks"};
    if (!std::isfinite(def.uv_density)) return {Error::not_finite, "the UV density is not finite"};
    const auto shape = share<StructureShape>();
    shape->bounds = empty_box();
    for (const Box& block : def.blocks) {
        if (const Status status = check_box(block); !status) return status;
        enclose(shape->bounds, block);
    }
    shape->name.assign(def.name);
    shape->blocks.assign(def.blocks);
    shape->outside = def.outside;
    shape->uv_density = def.uv_density;
    shape->hash = hash_fields('b', shape->blocks);

    // A copy has no spare capacity.
    BoxTree tree;
    BoxTreeBuilder().build(def.blocks, LeafBlocks::most, tree);
    shape->tree = tree;
    out = Shape(shape);
    return {};
}

Shape read_structure_shape(ByteReader& reader, std::string_view name) {
    Buffer<Box> blocks;
    StructureDef def{name};
    reader(blocks, def.outside, def.uv_density);
    def.blocks = blocks;
    Shape shape;
    return reader.ok() && make_shape(def, shape) ? shape : Shape();
}

}  // namespace sunder
