#include "session.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "yardstick.h"

namespace sunder::bench {
namespace {

double time_ms(const std::function<void()>& work, Clock clock) {
    const double start = now_ms(clock);
    work();
    return now_ms(clock) - start;
}

void print_object(const char* key, const std::vector<std::pair<std::string, double>>& members) {
    std::printf(", \"%s\": {", key);
    const char* separator = "";
    for (const auto& [name, value] : members) {
        std::printf("%s\"%s\": %.5g", separator, name.c_str(), value);
        separator = ", ";
    }
    std::printf("}");
}

}  // namespace

double now_ms(Clock clock) {
    timespec time{};
    clock_gettime(clock == Clock::thread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values.at(std::min(static_cast<std::size_t>(share * static_cast<double>(values.size())), values.size() - 1));
}

double median_ms(const std::function<void()>& work, Clock clock) {
    for (int i = 0; i < 3; ++i) work();
    std::vector<double> times;
    for (double total = 0; times.size() < 15 || total < 500; total += times.back())
        times.push_back(time_ms(work, clock));
    return quantile(times, 0.5);
}

double median_ms(std::uint32_t runs, const std::function<void(std::uint32_t)>& set_up,
                 const std::function<void()>& work) {
    std::vector<double> times(runs);
    for (std::uint32_t run = 0; run < runs; ++run) {
        set_up(run);
        times[run] = time_ms(work, Clock::thread);
    }
    return quantile(times, 0.5);
}

void require(bool holds, const std::string& name, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "%s gave a wrong result: %s\n", name.c_str(), what);
    std::exit(1);
}

void Session::add_time(const std::string& name, double ms, double budget_ms) {
    times_.push_back({name, ms, budget_ms, "", 0});
}

void Session::add_peer(const std::string& peer, double ms) {
    times_.back().peer = peer;
    times_.back().peer_ms = ms;
}

void Session::add_figure(const std::string& name, double value) {
    figures_.emplace_back(name, value);
}

void Session::print_table(double yardstick_ms) const {
    std::printf("Yardstick: %.3g ms. Scaled times and budgets are for a machine where it takes %g ms.\n\n",
                yardstick_ms, reference_yardstick_ms);
    std::printf("%-32s %9s %9s %9s\n", "", "ms", "scaled", "budget");
    for (const Time& time : times_) {
        std::printf("%-32s %9.3g %9.3g", time.name.c_str(), time.ms, time.ms * reference_yardstick_ms / yardstick_ms);
        if (time.budget_ms > 0) std::printf(" %9g", time.budget_ms);
        if (time.peer_ms > 0) {
            std::printf("   %s: %.3g ms, %.2f times as long", time.peer.c_str(), time.peer_ms, time.peer_ms / time.ms);
        }
        std::printf("\n");
    }
    for (const auto& [name, value] : figures_) std::printf("%s: %.3g\n", name.c_str(), value);
}

void Session::print_json(double yardstick_ms) const {
    std::vector<std::pair<std::string, double>> own;
    std::vector<std::pair<std::string, double>> peers;
    for (const Time& time : times_) {
        own.emplace_back(time.name, time.ms);
        if (time.peer_ms > 0) peers.emplace_back(time.name, time.peer_ms);
    }
    std::printf("{\"yardstick_ms\": %.5g", yardstick_ms);
    print_object("ms", own);
    print_object("peer_ms", peers);
    print_object("figures", figures_);
    std::printf("}\n");
}

}  // namespace sunder::bench
