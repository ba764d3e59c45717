#pragma once

#include "world/command_queue.h"
#include "world/damage/damage_plan.h"

namespace sunder {

/// A world's server or client.
class Witness {
public:
    /// `plan` is that of damage, and null for any other command.
    virtual void before_commit(const CommandQueue::Entry& /*entry*/, const DamagePlan* /*plan*/) {}
    virtual void after_commit(const Command& /*command*/) {}

    /// Returns whether the world is to take what the game says of a body's motion.
    virtual bool before_move(const Body& body, const Motion& motion) = 0;

    virtual void after_load() {}

protected:
    ~Witness() = default;
};

}  // namespace sunder
