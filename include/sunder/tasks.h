#pragma once

#include <cstdint>
#include <memory>

#include "sunder/export.h"

namespace sunder {

/// The game's job system, as Sunder borrows it. Results never depend on how it spreads the work.
class TaskSystem {
public:
    using Task = void (*)(void* context, std::uint32_t index, std::uint32_t worker);

    using Job = void (*)(void* context);

    virtual ~TaskSystem() = default;

    /// How many tasks can run at once, the calling thread included. At least 1.
    virtual std::uint32_t worker_count() const = 0;

    /// Calls `task` once for each index below `count`, in any order, and returns when all calls have. Calls that run
    /// at the same time get different values of `worker`, all below `worker_count()`.
    virtual void parallel_for(std::uint32_t count, Task task, void* context) = 0;

    /// Starts `job(context)` in the background, where it may stay for several frames, and returns a handle for
    /// `finish`. Null means that it has not been started, and Sunder then runs it in slices on the calling thread.
    virtual void* start(Job /*job*/, void* /*context*/) { return nullptr; }

    /// Returns when the job has. Called once for each handle.
    virtual void finish(void* /*handle*/) {}
};

/// A TaskSystem for programs that have none. It serves one `parallel_for` at a time.
class SUNDER_API ThreadPool final : public TaskSystem {
public:
    /// `workers` counts the calling thread, which is worker 0, and is clamped to limits::threads. 0 means one a core.
    explicit ThreadPool(std::uint32_t workers = 0);
    ~ThreadPool() override;

    std::uint32_t worker_count() const override;
    void parallel_for(std::uint32_t count, Task task, void* context) override;
    void* start(Job job, void* context) override;
    void finish(void* handle) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
