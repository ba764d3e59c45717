#pragma once

#include "base/float_mode.h"
#include "sunder/tasks.h"

namespace sunder {

/// Calls `body(index, worker)` for each index below `count`, on `tasks` or, if that is null, on this thread.
template <class Body>
void parallel_for(TaskSystem* tasks, u32 count, Body body) {
    if (tasks == nullptr || count <= 1) {
        for (u32 index = 0; index < count; ++index) body(index, 0U);
        return;
    }
    const auto task = [](void* context, u32 index, u32 worker) {
        const FloatMode mode;
        (*static_cast<Body*>(context))(index, worker);
    };
    tasks->parallel_for(count, task, &body);
}

}  // namespace sunder
