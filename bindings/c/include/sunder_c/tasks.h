#pragma once

#include "sunder_c/base.h"

// Threads. Results never depend on how the work is spread.

#ifdef __cplusplus
extern "C" {
#endif

/// A thread pool, or the game's job system.
SUNDER_HANDLE(sunder_tasks);

typedef void (*sunder_task)(void* context, uint32_t index, uint32_t worker);
typedef void (*sunder_job)(void* context);

/// Calls `task` once for each index below `count`, in any order, and returns when all calls have. Calls that run at the
/// same time get different values of `worker`, all below `worker_count`.
typedef void (*sunder_parallel_for)(void* context, uint32_t count, sunder_task task, void* task_context);

/// Starts `job(job_context)` in the background, where it may stay for several frames, and returns a ticket for
/// `finish`. Null means that it has not been started, and Sunder then runs it in slices on the calling thread.
typedef void* (*sunder_start_job)(void* context, sunder_job job, void* job_context);

/// Returns when the job has. Called once for each ticket.
typedef void (*sunder_finish_job)(void* context, void* ticket);

/// The game's job system.
typedef struct sunder_job_system {
    uint32_t struct_size;
    void* context;
    uint32_t worker_count;  ///< How many tasks can run at once, the calling thread included. From 1 to 256.
    sunder_parallel_for parallel_for;
    sunder_start_job start;  ///< These two may both be null.
    sunder_finish_job finish;
} sunder_job_system;

/// A pool that serves one caller at a time. `workers` counts the calling thread; 0 means one a core.
SUNDER_C_API sunder_status sunder_tasks_create(uint32_t workers, sunder_tasks* out);
SUNDER_C_API sunder_status sunder_tasks_create_borrowed(const sunder_job_system* system, sunder_tasks* out);
SUNDER_C_API sunder_status sunder_tasks_destroy(sunder_tasks tasks);

#ifdef __cplusplus
}
#endif
