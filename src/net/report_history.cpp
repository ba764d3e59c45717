#include "net/report_history.h"

#include <algorithm>

#include "base/find_by_id.h"

namespace sunder::net {

std::span<const Report> ReportHistory::reports_in(u64 packet) const {
    const Entry& own = entries_[static_cast<std::size_t>(packet % entries_.size())];
    return own.packet == packet ? std::span<const Report>(own.reports) : std::span<const Report>();
}

const Report* ReportHistory::find(u64 packet, IslandId id) const {
    return find_by_id(reports_in(packet), id);
}

bool ReportHistory::code(BitCoder& coder, u64 packet, Choice& choice, const Report& last, u32 tick_rate) const {
    Report& report = choice.report;
    report.id = code_next_id(coder, report.id, last.id, 3);
    const bool has_base = choice.base != 0 && packet - choice.base < oldest_base;
    const u32 age = coder.bounded(has_base ? static_cast<u32>(packet - choice.base) : 0, oldest_base - 1, 3);
    const Report* base = age > 0 ? find(packet - age, report.id) : nullptr;
    if (!coder.require(age == 0 || base != nullptr)) return false;
    code_report(coder, report, base != nullptr ? *base : blank_after(last), tick_rate);
    return coder.ok();
}

u32 ReportHistory::cost_of(const Choice& choice, u64 packet, u32 tick_rate) {
    // Its neighbour is taken to be some bodies and some metres away.
    Report neighbour = choice.report;
    neighbour.id = IslandId{static_cast<u32>(neighbour.id) - std::min(static_cast<u32>(neighbour.id), 16U)};
    neighbour.pivot.cell.x += 16;
    BitCoder coder = BitCoder::writing(trial_);
    Choice copy = choice;
    code(coder, packet, copy, neighbour, tick_rate);
    return static_cast<u32>(coder.position()) + 1;
}

void ReportHistory::write(BitCoder& coder, u64 packet, std::span<const Choice> choices, u32 room, u32 tick_rate) {
    Entry& own = entry(packet);
    own.packet = packet;
    own.reports.clear();
    for (Choice choice : choices) {
        const u64 start = coder.position();
        coder.flag(true);
        code(coder, packet, choice, own.reports.empty() ? Report{} : own.reports.back(), tick_rate);
        if (coder.position() < u64{8} * room) {
            own.reports.push_back(choice.report);
        } else {
            coder.truncate(start);
        }
    }
    coder.flag(false);
}

bool ReportHistory::read(BitCoder& coder, u64 packet, u64 tick, u32 tick_rate) {
    incoming_.clear();
    while (coder.flag(false)) {
        Choice choice{{.tick = tick}, 0};
        if (!code(coder, packet, choice, incoming_.empty() ? Report{} : incoming_.back(), tick_rate)) return false;
        incoming_.push_back(choice.report);
    }
    Entry& own = entry(packet);
    if (!coder.ok() || own.packet > packet) return false;
    own.packet = packet;
    own.reports.swap(incoming_);
    return true;
}

}  // namespace sunder::net
