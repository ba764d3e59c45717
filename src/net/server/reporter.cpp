#include "net/server/reporter.h"

#include <algorithm>

namespace sunder::net {
namespace {

/// Metres at which a body counts half.
constexpr double half_distance = 25;

/// How fast its error is taken to grow, in m/s: by itself, for each m/s of speed and for each of drift. The sum of all
/// errors is least if bodies are reported in proportion to the root of that.
constexpr float least_growth = 0.02f;
constexpr float growth_by_speed = 0.1f;
constexpr float growth_by_drift = 0.5f;
constexpr float drift_on_waking = 1;

/// The error of a body that has come to rest grows no further, and its report is the longest.
constexpr float share_at_rest = 0.4f;

/// Bytes that a report in fine steps takes, roughly.
constexpr double fine_size = 20;

u8 grain_for(const Census::Entry& body, bool is_crowded) {
    return !is_crowded ? 1 : body.speed < 0.5f ? 3 : body.speed < 3 ? 4 : 5;
}

}  // namespace

Reporter::Debt& Reporter::debt_of(u32 slot) {
    while (debts_.size() <= slot) debts_.push_back({});
    Debt& debt = debts_[slot];
    if (debt.id != census_[slot].id) debt = {.id = census_[slot].id, .is_listed = debt.is_listed};
    return debt;
}

float Reporter::weight_of(const Census::Entry& body) const {
    const double distance = view ? greater(length(body.place - *view) - body.radius, 0.0) : 0;
    return body.weight * static_cast<float>(1 / (1 + distance / half_distance));
}

void Reporter::owe(u32 slot, float priority) {
    Debt& debt = debt_of(slot);
    debt.priority += priority * weight_of(census_[slot]);
    if (!std::exchange(debt.is_listed, true)) waiting_.push_back(slot);
}

// Bodies in lockstep come to rest and wake by the stream, at the very tick.
void Reporter::accrue() {
    for (const u32 slot : census_.turned()) {
        if (census_[slot].carry == Carry::lockstep) continue;
        owe(slot, 0);
        if (!census_[slot].is_resting) debt_of(slot).drift += drift_on_waking;
    }
    for (const u32 slot : census_.active()) {
        const Census::Entry& body = census_[slot];
        if (body.is_resting || !body.has_ever_moved || body.carry == Carry::lockstep) continue;
        const float drift = debt_of(slot).drift += body.jolt;
        const float by_speed = body.carry == Carry::snapshot ? 1 : growth_by_speed;
        owe(slot, std::sqrt(least_growth + by_speed * body.speed + growth_by_drift * drift));
    }
    waiting_.erase_if([&](u32 slot) {
        const Census::Entry& body = census_[slot];
        Debt& debt = debt_of(slot);
        if (body.is_resting)
            debt.priority += share_at_rest * std::sqrt(least_growth + growth_by_drift * debt.drift) * weight_of(body);
        const bool has_nothing_to_tell = !body.is_resting && (!body.has_ever_moved || body.carry == Carry::lockstep);
        debt.is_listed = body.id != ground && !body.is_local && body.owner != peer_ && !has_nothing_to_tell;
        return !debt.is_listed;
    });
}

bool Reporter::is_drained() const {
    const auto is_in_flight = [&](const Debt& debt) {
        return debt.base < debt.last && census_.slot_of(debt.id) != none;
    };
    return waiting_.empty() && std::none_of(debts_.begin(), debts_.end(), is_in_flight);
}

void Reporter::choose(u64 packet, u64 bits, bool is_crowded) {
    // No report takes less than three bytes.
    const std::size_t most = lesser(waiting_.size(), static_cast<std::size_t>(bits / 24));
    std::partial_sort(waiting_.begin(), waiting_.begin() + most, waiting_.end(), [&](u32 a, u32 b) {
        return debts_[a].priority != debts_[b].priority ? debts_[a].priority > debts_[b].priority : a < b;
    });
    choices_.clear();
    u64 used = 0;
    for (u32 index = 0; index < most && used < bits; ++index) {
        const Census::Entry& body = census_[waiting_[index]];
        choices_.push_back({census_.report_of(body, grain_for(body, is_crowded)), debts_[waiting_[index]].base});
        used += history_.cost_of(choices_.back(), packet, tick_rate_);
    }
    if (used > bits && choices_.size() > 1) choices_.pop_back();
    std::sort(choices_.begin(), choices_.end(),
              [](const ReportHistory::Choice& a, const ReportHistory::Choice& b) { return a.report.id < b.report.id; });
}

bool Reporter::write(BitCoder& coder, u64 packet, u32 room, double allowance) {
    note({history_.displaced_by(packet), false});
    choose(packet, u64{8} * room - lesser(coder.position(), u64{8} * room), count_of(waiting_) * fine_size > allowance);
    history_.write(coder, packet, choices_, room, tick_rate_);
    for (const Report& report : history_.reports_in(packet)) {
        Debt& debt = debt_of(census_.slot_of(report.id));
        debt = {.id = debt.id, .base = debt.base, .last = packet};
    }
    waiting_.erase_if([&](u32 slot) { return !debts_[slot].is_listed; });
    return !history_.reports_in(packet).empty();
}

void Reporter::note(const Fate& fate) {
    for (const Report& report : history_.reports_in(fate.packet)) {
        const u32 slot = census_.slot_of(report.id);
        if (slot == none) continue;
        Debt& debt = debt_of(slot);
        if (fate.is_delivered) debt.base = greater(debt.base, fate.packet);
        if (debt.base >= fate.packet || debt.last != fate.packet) continue;
        debt.last = debt.base;
        debt.drift += drift_on_waking;
        if (census_[slot].carry != Carry::lockstep || census_[slot].is_resting) owe(slot, 0);
    }
}

}  // namespace sunder::net
