#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "base/parallel.h"
#include "sunder/limits.h"

namespace sunder {
namespace {

TEST(ThreadPool, RunsEachTaskOnceAndNeverTwoOnOneWorker) {
    ThreadPool pool(4);
    for (u32 count = 0; count < 200; ++count) {
        std::vector<u32> runs(count);
        std::vector<u32> loads(pool.worker_count());
        parallel_for(&pool, count, [&](u32 index, u32 worker) {
            ++runs[index];
            ++loads.at(worker);
        });
        EXPECT_EQ(runs, std::vector<u32>(count, 1));
        EXPECT_EQ(std::accumulate(loads.begin(), loads.end(), 0U), count);
    }
}

TEST(ThreadPool, StaysWithinTheLimitOfThreads) {
    EXPECT_EQ(ThreadPool(1'000'000).worker_count(), limits::threads);
    EXPECT_GE(ThreadPool().worker_count(), 1U);
}

}  // namespace
}  // namespace sunder
