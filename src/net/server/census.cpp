#include "net/server/census.h"

#include "base/cube_root.h"
#include "net/blend.h"

namespace sunder::net {
namespace {

// A heap sleeps only when all of it does, so a body is reported to rest as soon as it stays within `calm_distance` for
// `calm_seconds`. It wakes when it leaves `waking_distance`, and is placed for good once it has not moved at all.
constexpr double calm_distance = 0.005;
constexpr double waking_distance = 0.02;
constexpr double calm_seconds = 0.2;
constexpr double still_seconds = 0.1;

/// Metres that the centroid may be from the pivot.
constexpr double pivot_slack = 0.6;

bool is_same(const Transform& a, const Transform& b) {
    const auto [x, y, z, w] = a.rotation;
    return a.position == b.position && x == b.rotation.x && y == b.rotation.y && z == b.rotation.z && w == b.rotation.w;
}

}  // namespace

Census::Census(WorldData& world, const ServerDef& def) : world_(world), def_(def) {
    local_sizes_.assign(def.local_sizes);
    start_over();
}

void Census::start_over() {
    entries_.clear();
    free_slots_.clear();
    slots_.reset(0);
    active_.clear();
    turned_.clear();
    for (u32 index = 0; index < world_.state.bodies.ids().size(); ++index) add(world_.state.bodies.at(index));
}

void Census::add(const Body& body) {
    if (slot_of(body.info.id) != none) return describe(body);
    if (free_slots_.empty()) {
        free_slots_.push_back(count_of(entries_));
        entries_.push_back({});
    }
    const u32 slot = free_slots_.back();
    free_slots_.pop_back();
    slots_.add(static_cast<u32>(body.info.id), slot);
    Entry& entry = entries_[slot];
    entry.id = body.info.id;
    entry.pivot = Pivot::of(body.info);
    entry.calm_pose = body.info.motion.pose;
    entry.is_local = true;
    describe(body);
}

// Its slot may still be listed as active.
void Census::remove(IslandId id) {
    const u32 slot = slot_of(id);
    if (slot == none) return;
    slots_.erase(static_cast<u32>(id));
    const bool is_active = entries_[slot].is_active;
    entries_[slot] = {};
    entries_[slot].is_active = is_active;
    free_slots_.push_back(slot);
}

void Census::describe(const Body& body) {
    const u32 slot = slot_of(body.info.id);
    Entry& entry = entries_[slot];
    entry.centroid = body.info.mass.centroid;
    entry.radius = length(size_of(body.info.bounds)) / 2;
    entry.weight = static_cast<float>(lesser(cube_root(body.info.mass.volume), 4.0));
    if (length(entry.pivot.point() - entry.centroid) > pivot_slack) entry.pivot = Pivot::of(body.info);
    if (!entry.has_moved) entry.motion = body.info.motion;
    entry.last_velocity = entry.motion.velocity;
    entry.last_spin = entry.motion.spin;

    // One that clients have been told of stays shared however small it gets.
    entry.carry = Carry::lockstep;
    for (const PartId part : body.parts) {
        const u32 index = static_cast<u32>(part) - 1;
        entry.carry = greater(entry.carry, index < carries_.size() ? carries_[index] : def_.carry);
        float below = def_.local_below;
        for (const LocalSize& own : local_sizes_)
            below = own.material == world_.state.part(part).def.material.id ? own.below : below;
        entry.is_local = entry.is_local && largest(size_of(body.info.bounds)) < below;
    }
    if (!entry.is_local) activate(slot);
}

void Census::activate(u32 slot) {
    if (!std::exchange(entries_[slot].is_active, true)) active_.push_back(slot);
}

void Census::set_carry(PartId part, Carry carry) {
    const u32 index = static_cast<u32>(part) - 1;
    if (index >= world_.issued.parts || carry > Carry::state) return;
    while (carries_.size() <= index) carries_.push_back(def_.carry);
    carries_[index] = carry;
    lockstep_parts_.erase_if([&](PartId own) { return own == part; });
    if (carry == Carry::lockstep) lockstep_parts_.push_back(part);
    for (const Entry& entry : entries_) {
        if (const Body* body = world_.state.bodies.find(entry.id)) describe(*body);
    }
}

bool Census::has_lockstep() const {
    const auto exists = [&](PartId part) { return world_.state.has(part); };
    return def_.carry == Carry::lockstep || std::any_of(lockstep_parts_.begin(), lockstep_parts_.end(), exists);
}

// A body that has been placed for good stays there while the game only repeats itself.
bool Census::note_move(IslandId id, const Motion& motion) {
    const u32 slot = slot_of(id);
    if (slot == none || entries_[slot].is_local) return true;
    Entry& entry = entries_[slot];
    const bool has_moved = !is_same(entry.motion.pose, motion.pose);
    entry.motion = motion;
    if (!has_moved) return entry.is_active;
    entry.has_moved = entry.has_ever_moved = true;
    activate(slot);
    return true;
}

void Census::update() {
    const Bodies& bodies = world_.state.bodies;
    for (const IslandId id : world_.events.islands_removed) {
        if (bodies.find(id) == nullptr) remove(id);
    }
    for (const IslandChanged& changed : world_.events.islands_changed) add(*bodies.find(changed.id));
    for (const IslandFreed& freed : world_.events.islands_freed) add(*bodies.find(freed.id));
    turned_.clear();
    active_.erase_if([&](u32 slot) {
        Entry& entry = entries_[slot];
        entry.is_active = entry.id != ground && !entry.is_local && follow(slot);
        return !entry.is_active;
    });
}

void Census::measure(Entry& entry) const {
    const Motion& motion = entry.motion;
    const DVec3 change = motion.velocity - std::exchange(entry.last_velocity, motion.velocity);
    const DVec3 fall = to_double(world_.def.stress.gravity) * (1.0 / def_.tick_rate);
    const double swerve = length(motion.spin - std::exchange(entry.last_spin, motion.spin)) * entry.radius / 2;
    entry.jolt = static_cast<float>(lesser(lesser(length(change), length(change - fall)) + swerve, 1e3));
    entry.speed = static_cast<float>(lesser(length(motion.velocity) + length(motion.spin) * entry.radius / 2, 1e3));
    entry.place = Frame(motion.pose).apply(entry.centroid);
}

/// Returns whether it is still active.
bool Census::follow(u32 slot) {
    Entry& entry = entries_[slot];
    measure(entry);
    const bool has_moved = std::exchange(entry.has_moved, false);
    entry.still_ticks = has_moved ? 0 : entry.still_ticks + 1;
    ++entry.calm_ticks;
    const double leeway = entry.is_resting ? waking_distance : calm_distance;
    if (has_moved && (entry.carry == Carry::lockstep ||
                      distance_between(entry.motion.pose, entry.calm_pose, entry.centroid, entry.radius) > leeway)) {
        entry.calm_pose = entry.motion.pose;
        entry.calm_ticks = 0;
        if (std::exchange(entry.is_resting, false)) turned_.push_back(slot);
    }
    if (!entry.is_resting && entry.calm_ticks < calm_seconds * def_.tick_rate) return true;
    const bool is_still = entry.still_ticks >= still_seconds * def_.tick_rate;
    if (is_still || !entry.is_resting) bring_to_rest(slot);
    if (is_still) place_body(world_, entry.id, entry.rest.motion(entry.centroid));
    return !is_still;
}

void Census::bring_to_rest(u32 slot) {
    Entry& entry = entries_[slot];
    Report rest{.id = entry.id, .carry = entry.carry, .is_resting = true, .pivot = entry.pivot};
    rest.set_motion(entry.motion, entry.centroid);
    if (!std::exchange(entry.is_resting, true) || !rest.has_pose_of(entry.rest)) turned_.push_back(slot);
    entry.rest = rest;
    entry.calm_pose = entry.motion.pose;
}

Report Census::report_of(const Entry& entry, u8 grain) const {
    Report report = entry.rest;
    if (!entry.is_resting) {
        const bool has_velocity =
            entry.carry == Carry::state || (entry.carry == Carry::snapshot && !def_.blends_linearly);
        report = {
            .id = entry.id, .carry = entry.carry, .has_velocity = has_velocity, .grain = grain, .pivot = entry.pivot};
        report.set_motion(entry.motion, entry.centroid);
    }
    report.tick = world_.tick;
    return report;
}

}  // namespace sunder::net
