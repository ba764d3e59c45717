#include "net/client/follower.h"

#include "base/find_by_id.h"
#include "base/splice.h"
#include "net/blend.h"

namespace sunder::net {
namespace {

constexpr u32 most_waiting = 1 << 16;

/// A report that is older than this many seconds is not carried on any further.
constexpr double longest_extrapolation = 0.25;

/// The jump of a correction fades with this time, unless it is longer than this many metres.
constexpr double smoothing_seconds = 0.08;
constexpr double longest_smoothed = 4;

/// Metres by which the game's physics may differ from where a body rests.
constexpr double rest_tolerance = 0.002;

constexpr u32 ticks_between_sweeps = 64;

double distance_of(const Body& body, const Transform& a, const Transform& b) {
    return distance_between(a, b, body.info.mass.centroid, length(size_of(body.info.bounds)) / 2);
}

}  // namespace

bool Follower::has_room() const {
    return waiting_.size() + entries_.size() < most_waiting + world_.state.bodies.ids().size();
}

bool Follower::has_due() const {
    return std::any_of(waiting_.begin(), waiting_.end(), [&](const Report& own) { return own.tick <= world_.tick; });
}

void Follower::clear() {
    waiting_.clear();
    entries_.clear();
}

Follower::Entry* Follower::find(IslandId id) {
    return find_by_id(entries_, id);
}

Follower::Entry& Follower::entry_for(IslandId id) {
    const auto place = static_cast<std::size_t>(
        std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& own) { return own.id < id; }) -
        entries_.begin());
    if (place == entries_.size() || entries_[place].id != id) insert_at(entries_, place, {.id = id});
    return entries_[place];
}

void Follower::set_owned(IslandId id, bool is_owned, u64 tick) {
    Entry& entry = entry_for(id);
    entry.is_owned = is_owned;
    entry.is_held = false;
    entry.is_fresh = entry.has_last = entry.has_last && entry.last.tick >= tick;
}

void Follower::apply_again() {
    for (Entry& entry : entries_) entry.is_fresh = true;
}

bool Follower::note_move(IslandId id, const Motion& motion) {
    Entry* entry = find(id);
    if (entry == nullptr || !entry->is_held) return true;
    entry->attempt = motion;
    return false;
}

void Follower::take_due() {
    waiting_.erase_if([&](const Report& report) {
        if (report.tick > world_.tick) return false;
        Entry& entry = entry_for(report.id);
        if (report.tick < entry.last.tick) return true;
        entry.last = report;
        entry.has_last = entry.is_fresh = true;
        return true;
    });
    for (u32 index = 0; index < waiting_.size(); ++index) {
        Entry* entry = waiting_[index].carry == Carry::snapshot ? find(waiting_[index].id) : nullptr;
        if (entry != nullptr && (entry->next == none || waiting_[index].tick < waiting_[entry->next].tick))
            entry->next = index;
    }

    // A rollback may bring a body back.
    for (const IslandFreed& freed : world_.events.islands_freed) {
        if (Entry* entry = find(freed.id)) entry->is_fresh = true;
    }
}

// A body that is missing may be yet to come, or have been removed by a prediction.
void Follower::sweep() {
    if (world_.tick % ticks_between_sweeps != 0) return;
    entries_.erase_if([&](const Entry& entry) {
        return entry.id < world_.overlay.first_predicted_body() && world_.state.bodies.find(entry.id) == nullptr &&
               !world_.overlay.has_removed(entry.id);
    });
}

void Follower::update(Buffer<Correction>& corrections) {
    take_due();
    const double fading = smoothing_seconds / (smoothing_seconds + 1.0 / tick_rate);
    const IslandId first_predicted = world_.overlay.first_predicted_body();
    for (Entry& entry : entries_) {
        const bool is_faint = length_squared(entry.offset) + length_squared(entry.turn) < 1e-8;
        entry.offset = entry.offset * (is_faint ? 0 : fading);
        entry.turn = entry.turn * (is_faint ? 0 : fading);
        const bool is_blended = entry.last.carry == Carry::snapshot && !entry.last.is_resting;
        const bool has_work = entry.has_last && !entry.is_owned && (entry.is_fresh || entry.attempt || is_blended);
        const Body* body = has_work && entry.id < first_predicted ? world_.state.bodies.find(entry.id) : nullptr;
        if (body != nullptr) {
            const std::optional<Motion> motion = is_blended              ? follow_snapshots(entry, *body)
                                                 : entry.last.is_resting ? follow_rest(entry, *body)
                                                                         : follow_state(entry, *body);
            entry.is_held = is_blended || entry.last.is_resting;
            entry.is_fresh = false;
            if (motion && place_body(world_, entry.id, *motion))
                corrections.push_back({entry.id, *motion, entry.is_held});
        }
        entry.attempt.reset();
        entry.next = none;
    }
    sweep();
}

double Follower::seconds_since(const Report& report) const {
    return (static_cast<double>(world_.tick) - static_cast<double>(report.tick)) / tick_rate;
}

// In lockstep the client's own physics has woken the body at the same tick, and is to be left alone.
std::optional<Motion> Follower::follow_state(Entry& entry, const Body& body) const {
    if (entry.last.carry == Carry::lockstep) {
        if (entry.attempt) place_body(world_, entry.id, *entry.attempt);
        return std::nullopt;
    }
    const double seconds = seconds_since(entry.last);
    if (seconds > 2 * longest_extrapolation && !entry.is_held) return std::nullopt;
    const DVec3 centroid = body.info.mass.centroid;
    const Motion motion = extrapolated(entry.last.motion(centroid), centroid, lesser(seconds, longest_extrapolation));
    smooth(entry, body, body.info.motion.pose, motion.pose);
    return motion;
}

std::optional<Motion> Follower::follow_rest(Entry& entry, const Body& body) {
    const Motion rest = entry.last.motion(body.info.mass.centroid);
    const Transform in_physics = entry.attempt ? entry.attempt->pose : body.info.motion.pose;
    const bool is_news = entry.is_fresh && entry.last.carry != Carry::lockstep;
    if (entry.is_fresh) smooth(entry, body, body.info.motion.pose, rest.pose);
    if (is_news || distance_of(body, in_physics, rest.pose) > rest_tolerance) return rest;
    if (entry.is_fresh) place_body(world_, entry.id, rest);
    return std::nullopt;
}

Motion Follower::follow_snapshots(Entry& entry, const Body& body) const {
    const DVec3 centroid = body.info.mass.centroid;
    const Motion last = entry.last.motion(centroid);
    const double seconds = seconds_since(entry.last);
    Motion motion;
    if (entry.next != none) {
        const Report& next = waiting_[entry.next];
        const double apart = seconds - seconds_since(next);
        const auto blend = entry.last.has_velocity ? blended_by_hermite : blended_linearly;
        motion = blend(last, next.motion(centroid), centroid, apart, seconds / apart);
    } else {
        motion = extrapolated(last, centroid, lesser(seconds, longest_extrapolation));
        if (seconds >= longest_extrapolation) motion = {motion.pose};
    }
    const bool has_news = entry.is_fresh || entry.next != none;
    if (has_news && (entry.is_guessed || !entry.is_held))
        smooth(entry, body, extrapolated(body.info.motion, centroid, entry.is_held ? 1.0 / tick_rate : 0).pose,
               motion.pose);
    entry.is_guessed = entry.next == none;
    return motion;
}

void Follower::smooth(Entry& entry, const Body& body, const Transform& from, const Transform& to) const {
    const DVec3 centroid = body.info.mass.centroid;
    entry.offset += Frame(from).apply(centroid) - Frame(to).apply(centroid);
    entry.turn = turn_between(to.rotation, turned(from.rotation, entry.turn));
    if (length(entry.offset) > longest_smoothed) entry.offset = entry.turn = {};
}

Transform Follower::shown_pose(const Body& body) const {
    const Entry* entry = const_cast<Follower*>(this)->find(body.info.id);
    const Transform& pose = body.info.motion.pose;
    if (entry == nullptr || (entry->offset == DVec3{} && entry->turn == DVec3{})) return pose;
    const DVec3 centroid = body.info.mass.centroid;
    return pose_at(body.frame.apply(centroid) + entry->offset, turned(pose.rotation, entry->turn), centroid);
}

}  // namespace sunder::net
