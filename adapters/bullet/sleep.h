#pragma once

#include <map>

#include "adapters/bullet/object.h"

// Bullet puts only whole islands to sleep, and judges rest by velocity, so one rattling shard keeps a heap awake. Here
// each body is judged alone, by how far it travels, and is immovable while it sleeps.

namespace sunder::physics::bullet {

using Objects = std::map<Handle, Object>;

void put_to_sleep(Object& object);

/// Also starts its time at rest anew.
void wake(Object& object);

/// For when `support` moves or goes.
void wake_carried(Objects& objects, Object& support);

/// Wakes the sleepers that something is about to strike or drag. Call it before contacts are solved.
void wake_struck(btDispatcher& dispatcher);

/// Call it after each step.
void update_sleep(Objects& objects, btDispatcher& dispatcher, float seconds);

}  // namespace sunder::physics::bullet
