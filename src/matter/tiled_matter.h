#pragma once

#include "geometry/query/slab_contact.h"
#include "matter/matter.h"

// What a kind adds to Matter if it takes exact cuts, and what more if its pieces are tiles.

namespace sunder {

/// What to cut, in the frame of the shape.
struct Cut {
    enum class Type : u8 {
        hole,    ///< A bullet goes through.
        dent,    ///< It stops inside.
        burst,   ///< A blast or an impact breaks out what is within `radius`.
        carve,   ///< A box of `half_size`, rounded by `radius` or cut down by `planes`, along the axes of `tool`.
        cutout,  ///< `rings` in the XY plane of `tool`, through `half_size.z` to either side.
        slice,   ///< Along the plane through `at` that faces `direction`.
        fill,    ///< Adds what a carve would remove, or a cutout if it has rings.
        crater,  ///< Wears away what is within `radius` of the line that `sweep` draws.
    };

    Type type = Type::hole;
    DVec3 at{};
    DVec3 direction{};  ///< Zero for a blast.
    DVec3 sweep{};      ///< A hit is drawn out by this much to either side.
    double radius = 0;
    DVec3 half_size{};
    Frame tool;
    bool keeps_matter = false;  ///< A cutout frees what it would remove.

    double power = 0;  ///< How many times the damage that destroys a cell a crater does in its core.
    double core = 0;   ///< As in Blast, like the next two.
    u32 chunks = 0;
    Norm norm = Norm::euclidean;
    u32 substance = none;  ///< Of a fill, if it names one.

    u32 struck = 0;  ///< The piece that a hit is centred on.
    u64 seed = 0;
    Tags tags = 0;
    Cutter cutter;
    Scars scars;
    float lace_radius = 0;
    u32 lace_corners = 0;
    float least_size = 0;
    u32 max_depth = 0;

    std::span<const Vec2> ring_points;
    std::span<const u32> ring_ends;
    std::span<const Vec4> planes;   ///< As in ConvexTool.
    std::span<const Box> shelters;  ///< Nothing in these is cut. They are in the frame that `placement` leads to.
    Frame placement;

    /// Of every field.
    u64 hash() const;

    /// How far from `at` a hit can change anything.
    double reach() const {
        const double own = CutSite::reach * radius + 2 * length(sweep) + greater(scars.entry_chip, scars.exit_chip) * 2;
        return type == Type::hole ? greater(own, 1.5 * lace_radius) : own;
    }
};

/// Copies of the lists of a cut, for a job that outlives its command. It keeps its memory.
class CutLists {
public:
    /// The same cut, with the copies for its lists.
    Cut keep(Cut cut);

private:
    Buffer<Vec2> ring_points_;
    Buffer<u32> ring_ends_;
    Buffer<Vec4> planes_;
    Buffer<Box> shelters_;
};

/// What a cut has made of the pieces that it changed.
struct Succession {
    struct Parent {
        u32 number;
        Range heirs;  ///< Their numbers. After a fill, parents may share heirs, and an heir may have no parent.
        Box changed;  ///< Outside it, they are as it was. It may be empty.
    };

    struct Heir {
        u32 group;      ///< Only pieces of one group stay joined. Those that the cut has not changed are of group 0.
        bool is_loose;  ///< It keeps no bond to another part or an anchor.
        bool is_dust;   ///< It is not worth keeping unless something holds it.
    };

    Buffer<Parent> parents;  ///< By rising number.
    Buffer<Heir> heirs;
    u32 first_heir = 0;
    Box grown = empty_box();  ///< Around what a fill has added.
    Buffer<u32> tiles;        ///< Where a piece can have several: those whose meshes have changed.

    void number_from(u32 first) {
        for (Parent& parent : parents) parent.heirs.first += first - first_heir;
        first_heir = first;
    }

    const Heir& heir(u32 number) const { return heirs[number - first_heir]; }
    u32 group_of(u32 number) const { return number >= first_heir ? heir(number).group : 0; }
};

/// Its meshes on `ground` are handed out in tiles, which are numbered from 1, so that a cut changes few of them.
class CutMatter : public Matter {
public:
    /// Appends the tiles that a piece is in.
    virtual void find_tiles(u32 piece, Buffer<u32>& tiles) const = 0;

    /// Appends its pieces in rising order. Any number may be asked for.
    virtual void find_in_tile(u32 tile, Buffer<u32>& pieces) const = 0;

    /// For matter with bulk: appends the pieces, of any island, that a cut has to see.
    virtual void find_for_cut(const Cut& /*cut*/, Buffer<u32>& /*pieces*/) const {}

    /// Null if it would change nothing. `pieces` are of one island, in rising order.
    virtual std::unique_ptr<Job> plan_cut(std::span<const u32> pieces, const Cut& cut, JobPool& pool) const = 0;

    /// Whether a job of any age is the one that `plan_cut` would give now.
    virtual bool is_cut_by(const Job& job, std::span<const u32> pieces, const Cut& cut) const = 0;

    /// Adds the pieces of a finished job. Their parents are left for the caller to remove.
    virtual const Succession& add_heirs(Job& job) = 0;
};

class GridMatter;

/// A piece is a connected region of one tile, and the bonds between pieces are seams: no more than a matter of storage,
/// so that no damage wears them.
class TiledMatter : public CutMatter {
public:
    CutMatter* as_cut() final { return this; }
    TiledMatter* as_tiled() final { return this; }
    double slit_width() const override { return 0.001; }

    virtual GridMatter* as_grid() { return nullptr; }

    /// Metres that damage has to get through, if it is a sheet. Otherwise 0: it has bulk, and hits leave craters in it.
    virtual double thickness() const { return 0; }

    /// Unit length, through a sheet's thickness.
    virtual DVec3 normal(u32 /*piece*/) const { return {0, 0, 1}; }

    /// The piece as a slab, if it is one.
    virtual std::optional<Slab> slab(u32 /*piece*/) const { return std::nullopt; }

    /// Its edges, if it is flat, on a grid that all its pieces share. Valid until `room` is used again.
    virtual std::optional<Slab> outline(u32 piece, SurfaceRoom& /*room*/) const { return slab(piece); }

    /// Above 0.
    virtual u32 tile_of(u32 piece) const = 0;
    void find_tiles(u32 piece, Buffer<u32>& tiles) const final { tiles.push_back(tile_of(piece)); }

    /// Where two pieces meet across the border of their tiles.
    virtual std::optional<ContactPatch> seam(u32 first, u32 second) const = 0;

    /// Whether two pieces meet a third in just the same stretches, so that its mesh is the same beside either.
    virtual bool meet_alike(u32 first, u32 second, u32 third) const = 0;

    /// m³ that it can lose before its colliders, which ignore detail, are worth making again.
    virtual double collider_slack() const { return 0; }

    virtual void write_decorations(std::span<const u32> /*pieces*/, SurfaceRoom& /*room*/, Mesh& /*mesh*/) const {}
};

}  // namespace sunder
