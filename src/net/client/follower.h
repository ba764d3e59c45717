#pragma once

#include "net/report.h"
#include "world/world_data.h"

namespace sunder::net {

/// Moves a client's bodies as the server's reports say, each at the tick that it is about.
class Follower {
public:
    explicit Follower(WorldData& world) : world_(world) {}

    u32 tick_rate = 60;

    /// Whether it can take another packet's.
    bool has_room() const;
    void add(std::span<const Report> reports) { waiting_.append(reports); }

    /// Whether a report is waiting whose tick has come.
    bool has_due() const;

    /// Call it after each step.
    void update(Buffer<Correction>& corrections);

    /// Returns whether the world is to take the motion.
    bool note_move(IslandId id, const Motion& motion);

    /// As of `tick`. Reports from then on may have overtaken this news.
    void set_owned(IslandId id, bool is_owned, u64 tick);

    /// For when the world's poses have been replaced by older ones.
    void apply_again();

    Transform shown_pose(const Body& body) const;
    void clear();

private:
    struct Entry {
        IslandId id{};
        Report last{};    ///< The latest whose tick has come.
        u32 next = none;  ///< The earliest of the others, in `waiting_`.
        bool has_last = false;
        bool is_fresh = false;  ///< `last` has yet to be applied.
        bool is_held = false;
        bool is_owned = false;
        bool is_guessed = false;          ///< It has run out of snapshots.
        std::optional<Motion> attempt{};  ///< Where the game has tried to move it while it was held.

        /// What is drawn is this far from where it is, and turned by this much.
        DVec3 offset{}, turn{};
    };

    Entry* find(IslandId id);
    Entry& entry_for(IslandId id);
    void take_due();
    void sweep();
    std::optional<Motion> follow_state(Entry& entry, const Body& body) const;
    std::optional<Motion> follow_rest(Entry& entry, const Body& body);
    Motion follow_snapshots(Entry& entry, const Body& body) const;
    void smooth(Entry& entry, const Body& body, const Transform& from, const Transform& to) const;
    double seconds_since(const Report& report) const;

    WorldData& world_;
    Buffer<Report> waiting_;
    Buffer<Entry> entries_;  ///< By id.
};

}  // namespace sunder::net
