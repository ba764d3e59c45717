#pragma once

#include "base/bytes.h"
#include "base/scratch.h"
#include "geometry/query/contact_patch.h"
#include "matter/job.h"
#include "matter/region.h"
#include "matter/shape_data.h"

// The interface of a kind. The world knows kinds by this alone, and no kind knows another: where two meet, they hand
// out their surfaces and the world does the rest. Everything here is in the frame of the shape.

namespace sunder {

/// How to break one piece.
struct Breakage {
    DVec3 at;
    DVec3 normal;    ///< Of a slice through `at`; zero for a break around it.
    float reach;     ///< A slice that has one leaves its halves bonded.
    float strength;  ///< How many times the usual damage that breaks a piece.
    float least_size;
    u32 pieces;
    u32 max_depth;
    u64 seed;
    Breaking breaking{};

    friend bool operator==(const Breakage&, const Breakage&) = default;
};

/// Two pieces of one part that touch.
struct InnerBond {
    u32 a, b;
    ContactPatch patch;
};

/// Receives bonds one at a time, since a large structure has too many to list first.
class BondSink {
public:
    virtual void add(const InnerBond& bond) = 0;

protected:
    ~BondSink() = default;
};

/// Scratch memory for the questions that are asked of one piece.
struct SurfaceRoom {
    std::array<Vec3, 8> corners;
    RayTracer tracer;
    Scratch scratch;
};

/// A bond from one of the pieces of a mesh to any piece of the same part.
struct Seam {
    u32 place;  ///< In the mesh's list of pieces.
    u32 other;  ///< A piece's number.
};

struct MeshRequest {
    std::span<const u32> pieces;
    bool keep_apart = false;  ///< Each piece is to be closed by itself. Otherwise faces between them may be left out.
    bool is_bare = false;     ///< Only positions and indices are needed.
    std::span<const Seam> seams{};  ///< For tiled matter, by rising place. The faces there are left out.
    u32 tile = 0;                   ///< If above 0, only what the pieces have in it is wanted.
};

/// Some pieces taken together.
struct Bulk {
    MassProperties mass;
    Box bounds;
    u64 share;  ///< The sum of their `share_of`.
};

/// A volume as a whole number, so that sums of them do not depend on their order.
inline u64 share_of(double volume, double shares_a_cubic_metre) {
    return static_cast<u64>(static_cast<i64>(lesser(volume * shares_a_cubic_metre, 0x1p42)));
}

class CutMatter;
/// What it takes to have a piece again after it has been removed.
struct KeptPiece {
    std::shared_ptr<const void> data;
    u32 tag = 0;
};

class TiledMatter;

/// The pieces of one part. They are numbered from 0, and a number is never used again.
class Matter : public Allocated {
public:
    virtual ~Matter() = default;

    /// Above the number of every piece that there has been.
    virtual u32 numbers_used() const = 0;

    /// Appends the pieces whose bounds may overlap `region`, in an order that depends on the state alone.
    virtual void find(const Region& region, Buffer<u32>& pieces) const = 0;

    virtual Box bounds(u32 piece) const = 0;
    virtual MassProperties mass(u32 piece) const = 0;

    /// Of at least one piece.
    virtual Bulk bulk(std::span<const u32> pieces, double shares_a_cubic_metre) const;

    /// Valid until `room` is used again.
    virtual BoundedSurface surface(u32 piece, SurfaceRoom& room) const = 0;

    /// The same, but flaws that take little of its strength may be filled in.
    virtual BoundedSurface bearing_surface(u32 piece, SurfaceRoom& room) const { return surface(piece, room); }

    /// At least the triangles of its surface that reach into `region`.
    virtual BoundedSurface surface_near(u32 piece, const Region& /*region*/, SurfaceRoom& room) const {
        return surface(piece, room);
    }

    /// As RayTracer and `nearest_point` on its surface, which a kind may know how to do without one.
    virtual std::span<const RaySpan> trace(u32 piece, const Ray& ray, SurfaceRoom& room) const {
        return room.tracer.trace(surface(piece, room), ray);
    }
    virtual DVec3 nearest(u32 piece, DVec3 point, SurfaceRoom& room) const {
        return nearest_point(surface(piece, room), point, room.tracer);
    }

    /// The contacts between the pieces of an intact part.
    virtual void find_inner_bonds(double gap, BondSink& sink) const = 0;

    /// For a job that it has just planned, and that has time to spare: has it make what its commit and the game will
    /// ask for too. `neighbours` are the pieces of this part that the broken one is bonded to. No result changes.
    virtual void work_ahead(Job&, std::span<const u32> /*neighbours*/, double /*gap*/) const {}

    /// Returns whether it knows, without a look at their surfaces, where two of its pieces touch.
    virtual bool find_known_contact(u32 /*first*/, u32 /*second*/, std::optional<ContactPatch>& /*patch*/) const {
        return false;
    }

    virtual void remove(u32 piece) = 0;

    /// Pieces never change, so these three can take a matter back to what it was: `put_back` undoes a removal, and
    /// `rewind` has numbers given out again from `first`, whose pieces must all have been removed.
    virtual KeptPiece keep(u32 piece) const = 0;
    virtual void put_back(u32 piece, const KeptPiece& kept) = 0;
    virtual void rewind(u32 first) = 0;

    virtual CutMatter* as_cut() { return nullptr; }
    virtual TiledMatter* as_tiled() { return nullptr; }

    /// Metres: the thinnest carve that is sure to part it. With 0 it is parted by a slice instead.
    virtual double slit_width() const { return 0; }

    /// Whether it is terrain, which while it is anchored is rigid ground to whatever stands on it.
    virtual bool is_ground() const { return false; }

    /// Whether its pieces can be fractured, or only the bonds between them.
    virtual bool can_break() const { return false; }

    /// Whether its pieces were made beforehand. A carve takes them whole, unless it is CutMatter.
    virtual bool has_ready_pieces() const { return false; }

    /// How many times the usual damage it takes to break a piece.
    virtual double threshold(u32 /*piece*/) const { return 1; }

    /// Null if the piece is too small or has been broken too often.
    virtual std::unique_ptr<Job> plan_break(u32 /*piece*/, const Breakage& /*breakage*/) const { return nullptr; }

    /// Whether a job of any age is the one that `plan_break` would give now.
    virtual bool is_planned_by(const Job& /*job*/, u32 /*piece*/, const Breakage& /*breakage*/) const { return false; }

    /// Adds the pieces of a finished job, with what is left standing first, and lists their bonds. The old piece is
    /// left for the caller to remove. It adds none if the piece did not come apart.
    virtual void add_pieces(Job& /*job*/, Buffer<InnerBond>& /*bonds*/) {}

    /// Appends a mesh, and to `vertex_pieces`, if they are kept apart, the place in the request of each vertex's piece.
    virtual void write_mesh(const MeshRequest& request, SurfaceRoom& room, Mesh& mesh,
                            Buffer<u32>& vertex_pieces) const = 0;

    /// Of pieces that are in one island.
    virtual void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const = 0;

    /// Of what is not in the shape.
    virtual u64 hash(u32 piece) const = 0;
    virtual void save(ByteWriter& writer) const = 0;

    /// For a new matter. Bad data makes the reader fail.
    virtual void load(ByteReader& reader) = 0;
};

/// These append one hull to `out`.
void add_hull(const HullView& hull, Colliders& out);
void add_box_hull(const Box& box, Colliders& out);

/// Appends the sides of a box for which `sides` has a bit, from -X, +X and on to +Z, with UVs projected at
/// `uv_density`.
void add_box_sides(const Box& box, u32 sides, MaterialId material, float uv_density, Mesh& mesh);

/// Refuses a box that is not finite, has no volume or is past the world's limits.
Status check_box(const Box& box);

}  // namespace sunder
