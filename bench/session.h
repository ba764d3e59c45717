#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sunder::bench {

enum class Clock { thread, wall };

double now_ms(Clock clock);

/// The value that this share of them does not exceed.
double quantile(std::vector<double> values, double share);

/// The median time of `work` in milliseconds, over about half a second of runs after a few to warm up.
double median_ms(const std::function<void()>& work, Clock clock = Clock::thread);

/// The median thread time of `runs` runs of `work`, each after an untimed `set_up` that is told the number of the run.
double median_ms(std::uint32_t runs, const std::function<void(std::uint32_t)>& set_up,
                 const std::function<void()>& work);

/// Ends the program with a message unless `holds`.
void require(bool holds, const std::string& name, const char* what);

/// One run of the program: which benchmarks are wanted, and what they found.
class Session {
public:
    explicit Session(std::string prefix) : prefix_(std::move(prefix)) {}

    bool wants(const std::string& name) const { return name.starts_with(prefix_); }

    /// For one that takes minutes, and so is left out unless there is a prefix.
    bool asks_for(const std::string& name) const { return !prefix_.empty() && wants(name); }

    bool empty() const { return times_.empty(); }

    /// Records a time. `budget_ms` is for a machine whose yardstick is 16 ms, or 0 if there is none.
    void add_time(const std::string& name, double ms, double budget_ms = 0);

    /// Records what a peer takes for the work of the benchmark just added.
    void add_peer(const std::string& peer, double ms);

    /// Records a figure that is not a time.
    void add_figure(const std::string& name, double value);

    void print_table(double yardstick_ms) const;
    void print_json(double yardstick_ms) const;

private:
    struct Time {
        std::string name;
        double ms;
        double budget_ms;
        std::string peer;
        double peer_ms;
    };

    std::string prefix_;
    std::vector<Time> times_;
    std::vector<std::pair<std::string, double>> figures_;
};

}  // namespace sunder::bench
