#include "world/overlay.h"

#include <algorithm>

#include "world/damage/resolve.h"
#include "world/world_data.h"

namespace sunder {
namespace {

/// A body that comes back with the server's commands under it may have a few more holes.
constexpr double likeness = 0.05;

WorldSetup without_workers(WorldSetup def) {
    def.pace = Pace::synchronous;
    return def;
}

bool is_like(const IslandInfo& a, const IslandInfo& b) {
    return std::abs(a.mass.volume - b.mass.volume) <= likeness * a.mass.volume &&
           length(a.mass.centroid - b.mass.centroid) <= likeness * length(size_of(a.bounds));
}

}  // namespace

Overlay::Overlay(WorldData& world, const WorldSetup& def) : world_(world), def_(without_workers(def)) {}

void Overlay::add(u32 ticket, const Command& command) {
    Prediction& prediction = predictions_.emplace_back();
    prediction.ticket = ticket;
    prediction.command = command;
}

Vector<Overlay::Prediction>::iterator Overlay::find(u32 ticket) {
    return std::find_if(predictions_.begin(), predictions_.end(),
                        [&](const Prediction& own) { return own.ticket == ticket; });
}

void Overlay::erase(Vector<Prediction>::iterator prediction) {
    board_.drop(prediction->ticket);
    predictions_.erase(prediction);
}

void Overlay::drop(u32 ticket) {
    const auto found = find(ticket);
    if (found == predictions_.end()) return;
    if (found < predictions_.begin() + laid_) lift();
    erase(found);
}

void Overlay::clear() {
    lift();
    predictions_.clear();
    board_.drop_all();
}

void Overlay::forget_state() {
    laid_ = 0;
    clear();
}

IslandId Overlay::first_predicted_body() const {
    return laid_ > 0 ? predictions_[0].trail.next_body : world_.state.bodies.next_id();
}

bool Overlay::has_removed(IslandId body) const {
    return std::any_of(predictions_.begin(), predictions_.begin() + laid_, [&](const Prediction& own) {
        return std::any_of(own.trail.bodies.begin(), own.trail.bodies.end(),
                           [&](const IslandInfo& info) { return info.id == body; });
    });
}

void Overlay::lift() {
    if (laid_ == 0) return;
    ++rollbacks_;
    world_.planned_sequence = 0;
    const Bodies& bodies = world_.state.bodies;
    for (; laid_ > 0; --laid_) {
        Prediction& own = predictions_[laid_ - 1];
        own.orphans.clear();
        for (u32 index = bodies.index_of(own.trail.next_body); index < bodies.ids().size(); ++index)
            own.orphans.push_back({bodies.at(index).info, bodies.at(index).kick, bodies.at(index).is_published});
        world_.editor.begin(own.command.cause.who);
        world_.editor.undo(own.trail);
    }
    if (world_.analyst != nullptr) world_.analyst->notice({});
}

void Overlay::lay() {
    if (laid_ == size()) return;
    const ProfilerZone zone(def_, "Sunder prediction");
    world_.planned_sequence = 0;
    board_.begin_step(World::unlimited, true);
    for (; laid_ < size(); ++laid_) lay(predictions_[laid_]);
}

void Overlay::lay(Prediction& prediction) {
    State& state = world_.state;
    const Command& command = prediction.command;
    const DamagePlan& plan = planner_.plan(state, command);
    board_.request_anew(state, plan, prediction.ticket, jobs_);
    board_.work_on(prediction.ticket, true);
    resolve(state, command, plan, resolved_);
    prediction.fingerprint = fingerprint_of(resolved_);

    begin_commit();
    prediction.trail.begin(state, true);
    world_.journal.trail = &prediction.trail;
    world_.editor.begin(command.cause.who);
    world_.committer.commit(command, plan, jobs_);
    world_.editor.take_effort();
    world_.journal.trail = nullptr;
    prediction.trail.end(state);
    carry_on(prediction);
    prediction.is_shown = true;
    if (world_.analyst != nullptr) world_.analyst->notice(command);
}

// Who it is put down to is no part of the state.
u64 Overlay::fingerprint_of(const Command& resolved) {
    if (&resolved != &resolved_) resolved_ = resolved;
    resolved_.cause.who = 0;
    resolved_.first_unknown = {};
    return hash_fields(resolved_);
}

// Whatever else had come first would have lifted it.
bool Overlay::confirm(const CommandQueue::Entry& entry) {
    if (laid_ == 0 || predictions_[0].ticket != entry.ticket) return false;
    if (predictions_[0].fingerprint != fingerprint_of(entry.command)) return false;
    erase(predictions_.begin());
    --laid_;
    return true;
}

void Overlay::begin_commit() {
    first_body_ = world_.state.bodies.next_id();
    effects_ = world_.journal.effects.size();
    bonds_broken_ = world_.journal.bonds_broken.size();
}

void Overlay::end_commit(u32 ticket) {
    const auto found = find(ticket);
    if (found == predictions_.end()) return;
    carry_on(*found);
    erase(found);
}

void Overlay::carry_on(const Prediction& prediction) {
    if (!prediction.is_shown) return;
    world_.journal.effects.resize(effects_);
    world_.journal.bonds_broken.resize(bonds_broken_);
    Bodies& bodies = world_.state.bodies;
    for (const IslandId id : bodies.ids().subspan(bodies.index_of(first_body_))) {
        Body& body = *bodies.find(id);
        const Orphan* orphan = std::find_if(prediction.orphans.begin(), prediction.orphans.end(),
                                            [&](const Orphan& own) { return is_like(own.info, body.info); });
        if (orphan == prediction.orphans.end()) continue;
        body.info.motion = orphan->info.motion;
        body.kick = orphan->was_published ? DVec3{} : orphan->kick;
        bodies.place(body);
        const bool is_same = orphan->info.id == id && orphan->info.pieces == body.info.pieces &&
                             std::abs(orphan->info.mass.volume / body.info.mass.volume - 1) < 1e-9;
        if (is_same && orphan->was_published) world_.journal.revive_body(body);
    }
}

}  // namespace sunder
