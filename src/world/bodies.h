#pragma once

#include "base/memory.h"
#include "base/transform.h"
#include "sunder/part.h"

namespace sunder {

/// An island other than `ground`.
struct Body {
    IslandInfo info{};
    Frame frame;  ///< Of `info.motion.pose`.
    Buffer<u32> nodes;
    Buffer<PartId> parts;  ///< In rising order.

    // What the next events will say of it.
    bool is_published = false;
    bool is_changed = false;
    DVec3 kick{};
    u64 who = 0;
};

/// The bodies, in the order of their ids. A removed one keeps its memory for the next.
class Bodies {
public:
    /// A command can name a body that has split this many times since, and still reach its descendants.
    static constexpr u32 remembered_splits = 1 << 16;

    /// Stored and received ids are below this. It leaves the commands that wait at limits::ids room to finish.
    static constexpr IslandId id_ceiling{1U << 31};

    /// Readies the memory of this many spare bodies, so that the first hits do not pay for it.
    void reserve(u32 spare);

    /// With no nodes. There must be none of that id.
    Body& add(IslandId id, IslandId parent);
    void remove(IslandId id);

    /// Null for `ground`, and for one that is gone. Valid until the next `add`.
    Body* find(IslandId id);
    const Body* find(IslandId id) const { return const_cast<Bodies*>(this)->find(id); }

    /// Call it when its motion or its bounds have changed.
    void place(Body& body);

    std::span<const IslandId> ids() const { return ids_; }
    std::span<const Box> world_bounds() const { return world_bounds_; }
    const Body& at(u32 index) const { return pool_[slots_[index]]; }
    const Frame& frame_of(IslandId id) const { return id == ground ? at_rest_ : find(id)->frame; }

    IslandId next_id() const { return IslandId{next_id_}; }
    void skip_to(IslandId id) { next_id_ = static_cast<u32>(id); }

    /// Its latest ancestor, or itself, with an id below `known`.
    IslandId as_known(IslandId id, IslandId known) const;

    /// The place in `ids` of the first that is not below `id`.
    u32 index_of(IslandId id) const;

private:
    Buffer<IslandId> ids_;
    Buffer<u32> slots_;
    Buffer<Box> world_bounds_;
    Vector<Body> pool_;
    Buffer<u32> free_slots_;
    Buffer<IslandId> parents_;  ///< A ring, by id.
    u32 next_id_ = 1;
    Frame at_rest_;
};

}  // namespace sunder
