#include "net/server/auditor.h"

#include "base/splice.h"
#include "world/saving/state_hash.h"

namespace sunder::net {
namespace {

/// A check stops at the part that takes it past this many pieces, and the next waits in proportion to what it took.
constexpr u32 pieces_a_check = 2000;

constexpr double seconds_between_checks = 0.5;
constexpr double seconds_between_idle_checks = 2;

}  // namespace

void Auditor::doubt(PartId part) {
    const auto id = static_cast<u32>(part);
    while (is_doubted_.size() <= id) is_doubted_.push_back(0);
    if (std::exchange(is_doubted_[id], 1) == 0) doubted_.push_back(part);
}

void Auditor::doubt_all() {
    for (u32 id = 1; id <= world_.state.parts.size(); ++id) doubt(PartId{id});
}

bool Auditor::update(bool has_clients, Buffer<PartHash>& hashes) {
    if (!has_clients) return false;
    const State& state = world_.state;
    for (const MeshChanged& changed : world_.events.meshes_changed) doubt(changed.id.part);
    const double wait = (doubted_.empty() ? seconds_between_idle_checks : seconds_between_checks) * tick_rate_;
    if (++ticks_waited_ < wait * greater(1.0, static_cast<double>(pieces_hashed_) / pieces_a_check)) return false;

    for (u32 count = 0; count < most_parts_a_check / 4 && !state.parts.empty(); ++count)
        doubt(PartId{next_in_turn_++ % count_of(state.parts) + 1});
    hashes.assign(1, {PartId{}, static_cast<u32>(audit_hash(state, PartId{}))});
    ticks_waited_ = pieces_hashed_ = 0;
    for (const PartId part : doubted_) {
        if (hashes.size() > most_parts_a_check || pieces_hashed_ >= pieces_a_check) break;
        hashes.push_back({part, static_cast<u32>(audit_hash(state, part))});
        pieces_hashed_ += state.has(part) ? state.part(part).pieces : 0;
        is_doubted_[static_cast<u32>(part)] = 0;
    }
    splice(doubted_, 0, hashes.size() - 1);
    return true;
}

}  // namespace sunder::net
