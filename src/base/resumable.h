#pragma once

#include "base/vector.h"

namespace sunder {

/// Lets a function that is a row of stages stop when a budget is spent, and go on later. The function is called again
/// from its top and the stages that are done are passed over, so what it does between stages must not change anything.
class Resumable {
public:
    /// Call it first each time. Costs are taken from `budget`, which the last slice may leave below zero.
    void enter(double& budget) {
        budget_ = &budget;
        met_ = 0;
        is_stalled_ = false;
    }

    /// Calls `run(first, last)` on runs of the numbers below `count`, in rising order.
    template <class Run>
    void loop(u32 count, double cost_each, Run run) {
        if (!is_due()) return;
        const auto slice = static_cast<u32>(slice_cost / cost_each) + 1;
        while (cursor_ < count) {
            if (!can_pay()) return;
            const u32 last = lesser(count, cursor_ + slice);
            run(cursor_, last);
            *budget_ -= cost_each * (last - cursor_);
            cursor_ = last;
        }
        cursor_ = 0;
        ++done_;
    }

    /// Calls `step(budget)` until it returns true.
    template <class Step>
    void until(Step step) {
        if (!is_due()) return;
        while (can_pay()) {
            if (!step(*budget_)) continue;
            ++done_;
            return;
        }
    }

    template <class Run>
    void once(double cost, Run run) {
        until([&](double& budget) {
            run();
            budget -= cost;
            return true;
        });
    }

    bool is_stalled() const { return is_stalled_; }

    /// Call it last. Returns whether every stage is done, and then the next call starts afresh.
    bool leave() {
        if (!is_stalled_) restart();
        return !is_stalled_;
    }

    void restart() { done_ = cursor_ = 0; }

private:
    static constexpr double slice_cost = 40;

    bool is_due() { return !is_stalled_ && met_++ == done_; }
    bool can_pay() { return !(is_stalled_ = *budget_ <= 0); }

    double* budget_ = nullptr;
    u32 met_ = 0;
    u32 done_ = 0;
    u32 cursor_ = 0;
    bool is_stalled_ = false;
};

}  // namespace sunder
