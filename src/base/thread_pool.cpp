#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "base/integers.h"
#include "sunder/limits.h"
#include "sunder/tasks.h"

namespace sunder {

namespace {

struct BackgroundJob {
    TaskSystem::Job job;
    void* context;
    bool is_done = false;
};

}  // namespace

struct ThreadPool::State {
    std::vector<std::thread> threads;
    std::mutex mutex;
    std::condition_variable wake;
    std::condition_variable idle;

    Task task = nullptr;
    void* context = nullptr;
    u32 count = 0;
    std::atomic<u32> next{0};

    u64 round = 0;
    bool open = false;  ///< Threads may still join the round. The caller never waits for one that has not woken yet.
    u32 busy = 0;
    bool stopping = false;
    std::deque<BackgroundJob*> jobs;  ///< Not yet taken by any thread.

    void drain(u32 worker) {
        for (u32 index = next++; index < count; index = next++) task(context, index, worker);
    }

    void run_next_job(std::unique_lock<std::mutex>& lock) {
        BackgroundJob& job = *jobs.front();
        jobs.pop_front();
        lock.unlock();
        job.job(job.context);
        lock.lock();
        job.is_done = true;
        idle.notify_all();
    }

    void serve(u32 worker) {
        std::unique_lock lock(mutex);
        for (u64 served = 0;;) {
            wake.wait(lock, [&] { return stopping || (open && round != served) || !jobs.empty(); });
            if (stopping) return;
            if (!open || round == served) {
                run_next_job(lock);
                continue;
            }
            served = round;
            ++busy;
            lock.unlock();
            drain(worker);
            lock.lock();
            if (--busy == 0) idle.notify_all();
        }
    }
};

ThreadPool::ThreadPool(u32 workers) : state_(std::make_unique<State>()) {
    workers = std::clamp(workers != 0 ? workers : std::thread::hardware_concurrency(), 1U, limits::threads);
    for (u32 worker = 1; worker < workers; ++worker) state_->threads.emplace_back(&State::serve, state_.get(), worker);
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->stopping = true;
    }
    state_->wake.notify_all();
    for (std::thread& thread : state_->threads) thread.join();
}

u32 ThreadPool::worker_count() const {
    return count_of(state_->threads) + 1;
}

void ThreadPool::parallel_for(u32 count, Task task, void* context) {
    State& state = *state_;
    {
        const std::lock_guard lock(state.mutex);
        state.task = task;
        state.context = context;
        state.count = count;
        state.next = 0;
        state.open = true;
        ++state.round;
    }
    if (count > 1) state.wake.notify_all();
    state.drain(0);

    std::unique_lock lock(state.mutex);
    state.open = false;
    state.idle.wait(lock, [&] { return state.busy == 0; });
}

void* ThreadPool::start(Job job, void* context) {
    if (state_->threads.empty()) return nullptr;
    auto* handle = new BackgroundJob{job, context};
    {
        const std::lock_guard lock(state_->mutex);
        state_->jobs.push_back(handle);
    }
    state_->wake.notify_one();
    return handle;
}

// While it waits, the caller works through the jobs that no thread has taken, its own first.
void ThreadPool::finish(void* handle) {
    const std::unique_ptr<BackgroundJob> own(static_cast<BackgroundJob*>(handle));
    State& state = *state_;
    std::unique_lock lock(state.mutex);
    if (const auto place = std::find(state.jobs.begin(), state.jobs.end(), own.get()); place != state.jobs.end()) {
        std::rotate(state.jobs.begin(), place, place + 1);
    }
    while (!own->is_done && !state.jobs.empty()) state.run_next_job(lock);
    state.idle.wait(lock, [&] { return own->is_done; });
}

}  // namespace sunder
