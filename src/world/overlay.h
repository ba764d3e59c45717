#pragma once

#include "world/command_queue.h"
#include "world/damage/damage_planner.h"
#include "world/job_board.h"
#include "world/trail.h"

namespace sunder {

struct WorldData;

/// A client's own damage, laid over the state until the server has answered it. It is lifted before any other command
/// is committed and laid again at the end of the step, so the state under it is always the server's.
class Overlay {
public:
    explicit Overlay(WorldData& world, const WorldSetup& def);

    /// Tickets must rise.
    void add(u32 ticket, const Command& command);
    void drop(u32 ticket);
    void clear();

    void lift();
    void lay();

    /// For a state that is about to be replaced.
    void forget_state();

    /// If the oldest prediction has done just what this command would, makes it a part of the state and returns true.
    bool confirm(const CommandQueue::Entry& entry);

    /// Call these around the commit of a command with a ticket. What the game has seen of its prediction is not
    /// reported again, and the bodies of that go on where they are.
    void begin_commit();
    void end_commit(u32 ticket);

    u32 size() const { return count_of(predictions_); }
    u64 rollbacks() const { return rollbacks_; }
    bool has_unshown() const { return !predictions_.empty() && !predictions_.back().is_shown; }

    /// Bodies from this one on are not the server's, or not yet.
    IslandId first_predicted_body() const;
    bool has_removed(IslandId body) const;

private:
    /// A body that a lift has taken away.
    struct Orphan {
        IslandInfo info;
        DVec3 kick;
        bool was_published;
    };

    struct Prediction {
        u32 ticket = 0;
        Command command;
        bool is_shown = false;
        Trail trail;  ///< These two are of the last time that it was laid.
        u64 fingerprint = 0;
        Buffer<Orphan> orphans;
    };

    Vector<Prediction>::iterator find(u32 ticket);
    void erase(Vector<Prediction>::iterator prediction);
    void lay(Prediction& prediction);
    void carry_on(const Prediction& prediction);
    u64 fingerprint_of(const Command& resolved);

    WorldData& world_;
    Vector<Prediction> predictions_;
    u32 laid_ = 0;  ///< The oldest so many.
    u64 rollbacks_ = 0;

    // Jobs are kept while their predictions wait, so laying one again is only its commit.
    WorldSetup def_;
    JobBoard board_{def_};
    DamagePlanner planner_;
    Buffer<Job*> jobs_;
    Command resolved_;

    IslandId first_body_{};  ///< These three are from before a commit.
    std::size_t effects_ = 0, bonds_broken_ = 0;
};

}  // namespace sunder
