#pragma once

#include "matter/grid/clod_store.h"
#include "matter/grid_matter.h"

namespace sunder::cells {

/// All that terrain, voxels and sprites have in common: everything but their geometry.
class Bricks : public GridMatter {
public:
    explicit Bricks(const GridShape& shape) : shape_(shape), form_(shape.form), store_(shape) {}

    u32 numbers_used() const final { return store_.numbers_used(); }
    u32 built_pieces() const final { return count_of(shape_.pieces); }
    Box bounds(u32 piece) const final { return store_.summary(piece).bounds; }
    MassProperties mass(u32 piece) const final { return store_.summary(piece).mass; }
    u32 tile_of(u32 piece) const final { return key_of(store_.summary(piece).brick); }
    CellLayout layout() const final { return {to_double(form_.origin), to_double(form_.cell), form_.extent}; }
    double cell() const final { return form_.side(); }

    void find(const Region& region, Buffer<u32>& pieces) const final;
    void find_in_tile(u32 tile, Buffer<u32>& pieces) const final;
    void find_for_cut(const Cut& cut, Buffer<u32>& pieces) const final;
    void find_inner_bonds(double gap, BondSink& sink) const final;
    std::optional<ContactPatch> seam(u32 first, u32 second) const final;
    bool meet_alike(u32 first, u32 second, u32 third) const final;

    bool can_take(const Cut& fill) const final;
    std::unique_ptr<Job> plan_cut(std::span<const u32> pieces, const Cut& cut, JobPool& pool) const final;
    bool is_cut_by(const Job& job, std::span<const u32> pieces, const Cut& cut) const final;
    const Succession& add_heirs(Job& job) final;
    void remove(u32 piece) final { store_.remove(piece); }
    KeptPiece keep(u32 piece) const final { return {store_.is_built(piece) ? nullptr : store_.clod(piece)}; }
    void put_back(u32 piece, const KeptPiece& kept) final {
        store_.add(piece, std::static_pointer_cast<const Clod>(kept.data));
    }
    void rewind(u32 first) final { store_.rewind(first); }

    void write_mesh(const MeshRequest& request, SurfaceRoom& room, Mesh& mesh, Buffer<u32>& vertex_pieces) const final;

    u64 hash(u32 piece) const final { return store_.hash(piece); }
    void save(ByteWriter& writer) const final { store_.save(writer); }
    void load(ByteReader& reader) final { store_.load(reader); }
    void unload(PieceId piece, RegionStore* store) final { store_.unload(piece, store); }
    bool reload(u32 piece) final { return store_.reload(piece); }
    u64 losses() const final { return store_.losses(); }

protected:
    /// Appends the mesh of one piece, which is open toward those of `seams`.
    virtual void write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room,
                             Mesh& mesh) const = 0;

    SideMask side_of_piece(u32 piece, u32 side) const;

    /// Merges boxes of cells, and appends a hull for each that is left.
    void add_box_hulls(Buffer<CellBox>& boxes, Colliders& out) const;

    /// Appends the attributes of a vertex that its position and its normal do not give.
    void add_look(Vec2 uv, Vec3 tangent, u8 substance, Mesh& mesh) const;

    const GridShape& shape_;
    const Form form_;
    mutable ClodStore store_;  ///< Looking at a piece may load it.
};

/// A ray's way through the cells of one brick. One that runs between two cells is in the upper.
class CellWalk {
public:
    CellWalk(const Form& form, Int3 brick, const Ray& ray);

    bool is_done() const { return entry >= end_; }
    void step();

    Int3 cell{};  ///< Counted from the first of the brick.
    double entry = 0, exit = 0;
    DVec3 normal;  ///< Of the face at the entry.

private:
    double crossing(u32 axis, i32 plane) const { return (plane - start_[axis]) / speed_[axis]; }
    double exit_along(u32 axis) const;
    void find_exit();

    Int3 first_, pitch_;
    std::array<double, 3> start_, speed_;
    double end_ = std::numeric_limits<double>::max();
    u32 exit_axis_ = 0;
};

}  // namespace sunder::cells
