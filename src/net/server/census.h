#pragma once

#include "net/report.h"
#include "sunder/server.h"
#include "world/world_data.h"

namespace sunder::net {

/// What a server knows of the bodies for all its clients: how each is carried, how it moves, and whether it rests.
class Census {
public:
    struct Entry {
        IslandId id{};  ///< `ground` if its slot is free.
        Carry carry = Carry::state;
        bool is_local = false;
        PeerId owner{};
        double owner_leeway = 0;  ///< Metres that its owner could have moved it by at `owner_tick`.
        u64 owner_tick = 0;
        Pivot pivot;
        DVec3 centroid{};
        double radius = 0;
        float weight = 0;  ///< Of its priority.

        Motion motion;    ///< The last that the game gave.
        DVec3 place{};    ///< Of its centroid.
        float speed = 0;  ///< m/s, of its rim.
        float jolt = 0;   ///< m/s by which that has changed in this tick, other than by falling.

        bool has_ever_moved = false;
        bool is_resting = false;
        Report rest;

    private:
        friend class Census;
        bool has_moved = false;
        bool is_active = false;
        DVec3 last_velocity{}, last_spin{};
        Transform calm_pose;
        u32 calm_ticks = 0, still_ticks = 0;
    };

    Census(WorldData& world, const ServerDef& def);

    /// Takes on the world's bodies as they are.
    void start_over();

    /// Returns whether the world is to take the motion.
    bool note_move(IslandId id, const Motion& motion);

    /// Call it after each step.
    void update();

    void set_carry(PartId part, Carry carry);
    bool has_lockstep() const;

    u32 slot_count() const { return count_of(entries_); }
    u32 slot_of(IslandId id) const { return slots_[static_cast<u32>(id)]; }  ///< `none` if there is no such body.
    Entry& operator[](u32 slot) { return entries_[slot]; }
    const Entry& operator[](u32 slot) const { return entries_[slot]; }

    /// The slots of those that move, or have not been still for long.
    std::span<const u32> active() const { return active_; }

    /// Those that the last update has found to come to rest or to wake.
    std::span<const u32> turned() const { return turned_; }

    /// Of a body as it is, in steps of that grain unless it rests.
    Report report_of(const Entry& entry, u8 grain) const;

private:
    void add(const Body& body);
    void remove(IslandId id);
    void describe(const Body& body);
    void activate(u32 slot);
    void measure(Entry& entry) const;
    bool follow(u32 slot);
    void bring_to_rest(u32 slot);

    WorldData& world_;
    const ServerDef& def_;
    Buffer<LocalSize> local_sizes_;
    Buffer<Carry> carries_;  ///< By a part's id less one, up to the last that has been set.
    Buffer<PartId> lockstep_parts_;

    Buffer<Entry> entries_;
    Buffer<u32> free_slots_;
    NumberTable slots_;
    Buffer<u32> active_;
    Buffer<u32> turned_;
};

}  // namespace sunder::net
