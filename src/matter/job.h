#pragma once

#include <algorithm>

#include "base/scratch.h"
#include "sunder/fracture.h"

namespace sunder {

/// The costly part of a break or a cut. It reads only what never changes, so it can run on any thread, over several
/// frames, or ahead of a hit that never comes.
class Job : public Allocated {
public:
    virtual ~Job() = default;

    /// In work units, known in advance.
    virtual double cost() const = 0;

    /// Does one short slice of the work, with the same workspace each time, and returns the share done: 1 at the end.
    virtual double advance(Workspace& workspace) = 0;

    /// For a job from a JobPool: lets go of what it refers to, and keeps its memory.
    virtual void clear() {}

private:
    friend class JobPool;
    const char* pooled_type_ = nullptr;
};

/// Spare jobs, so that those of bullets cost no allocation.
class JobPool {
public:
    template <class T>
    std::unique_ptr<T> take() {
        const auto spare = std::find_if(spares_.begin(), spares_.end(), [](const std::unique_ptr<Job>& job) {
            return job->pooled_type_ == &type_tag<T>;
        });
        if (spare == spares_.end()) {
            std::unique_ptr<T> job = std::make_unique<T>();
            job->pooled_type_ = &type_tag<T>;
            return job;
        }
        std::unique_ptr<T> job(static_cast<T*>(spare->release()));
        spares_.erase(spare);
        return job;
    }

    /// Destroys one that did not come from here.
    void give_back(std::unique_ptr<Job> job) {
        constexpr std::size_t most = 16;
        if (job->pooled_type_ == nullptr || spares_.size() >= most) return;
        job->clear();
        spares_.push_back(std::move(job));
    }

private:
    Vector<std::unique_ptr<Job>> spares_;
};

}  // namespace sunder
