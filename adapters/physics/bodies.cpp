#include "adapters/physics/bodies.h"

#include <algorithm>

namespace sunder::physics {

namespace {

double slip_time_of(const Rigid& rigid, double speed, const DebrisPolicy& policy) {
    const double thickness = 2 * std::min({rigid.half_size.x, rigid.half_size.y, rigid.half_size.z});
    return 2 * thickness < speed * policy.slip_time ? std::min<double>(4 * thickness / speed, policy.slip_time) : 0;
}

}  // namespace

void Bodies::rebuild() {
    for (const Entry& entry : bodies_) entry.body->leave(engine_);
    bodies_.clear();
    for (const IslandId id : world_.bodies()) {
        if (const auto island = world_.island(id)) add(*island);
    }
}

void Bodies::apply(const Events& events) {
    for (const IslandId id : events.islands_removed) forget(id);
    for (const IslandChanged& changed : events.islands_changed) change(changed);
    for (const IslandFreed& freed : events.islands_freed) {
        Body& body = add(freed);
        body.state.velocity += to_glm(freed.kick);
        body.who = freed.who;
        if (body.is_debris) body.slips_until = slip_time_of(body.rigid, glm::length(to_glm(freed.kick)), policy_);
    }
}

void Bodies::build_colliders() {
    for (const auto& [id, own] : bodies_) {
        Body& body = *own;
        if (body.slips_until > 0 && body.age >= body.slips_until) {
            body.slips_until = 0;
            body.leave(engine_);
        }
        if (body.handle) continue;
        const bool is_slipping = body.slips_until > 0;
        points_.clear();
        hulls_.clear();
        if (!is_slipping && (!body.is_debris || body.rigid.size() >= policy_.box_below)) {
            const Colliders& colliders = world_.colliders(id);
            const glm::dquat to_own_frame = glm::conjugate(body.rigid.axes);
            for (const Vec3& point : colliders.points) {
                points_.push_back(narrowed(to_own_frame * (to_glm(point) - body.rigid.centroid)));
            }
            for (const Hull& hull : colliders.hulls) hulls_.push_back(hull.points);
        }
        body.enter(engine_,
                   {.label = {Label::Kind::body, static_cast<std::uint32_t>(id)},
                    .points = points_,
                    .hulls = hulls_,
                    .is_small = is_slipping || is_small(body)},
                   is_slipping ? 0.5 : 1);
    }
}

std::span<const Meeting> Bodies::advance(float seconds) {
    contacts_.clear();
    engine_.step(seconds, contacts_);
    if (seconds == 0) return {};

    // The engine has emptied the caches. In a loop with no calls the processor fetches many bodies at once.
    for (const auto& [id, own] : bodies_) {
        Body& body = *own;
        body.before = body.state;
        const double diagonal = glm::distance(to_glm(body.bounds.min), to_glm(body.bounds.max));
        body.top_speed = glm::length(body.before.velocity) + glm::length(body.before.spin) * diagonal;
    }
    for (const auto& [id, own] : bodies_) {
        if (own->pull(engine_, seconds)) world_.set_motion(id, own->rigid.island_motion(own->state));
    }
    list_meetings();
    return meetings_;
}

void Bodies::list_meetings() {
    meetings_.clear();
    const auto body_of = [&](Label label) {
        if (!meetings_.empty() && meetings_.back().a == label) return meetings_.back().body_a;
        if (!meetings_.empty() && meetings_.back().b == label) return meetings_.back().body_b;
        return label.kind == Label::Kind::body ? find(IslandId{label.id}) : nullptr;
    };
    for (auto first = contacts_.begin(), last = first; first != contacts_.end(); first = last) {
        const Label a = first->a, b = first->b;
        last = std::find_if(first, contacts_.end(), [&](const Contact& next) { return next.a != a || next.b != b; });
        if (a.kind != Label::Kind::stand_in && b.kind != Label::Kind::stand_in)
            meetings_.push_back({{first, last}, a, b, body_of(a), body_of(b)});
    }
}

// Without branches, which could not be predicted: each end of every meeting is looked up.
std::vector<Bodies::Entry>::iterator Bodies::place_of(IslandId id) {
    std::ptrdiff_t first = 0;
    for (std::ptrdiff_t count = std::ssize(bodies_); count > 0; count /= 2)
        first += bodies_.begin()[first + count / 2].id < id ? count - count / 2 : 0;
    return bodies_.begin() + first;
}

void Bodies::forget(IslandId id) {
    Body* body = find(id);
    if (body == nullptr) return;
    leave(*body);
    bodies_.erase(place_of(id));
}

Body* Bodies::find(IslandId id) {
    const auto place = place_of(id);
    return place != bodies_.end() && place->id == id ? place->body.get() : nullptr;
}

Body& Bodies::add(const IslandInfo& island) {
    forget(island.id);  // A load brings back ids that are in use.
    Body& body = *bodies_.insert(place_of(island.id), {island.id, std::make_unique<Body>()})->body;
    describe(island, body);
    body.state = body.rigid.state_of(island.motion);
    return body;
}

void Bodies::describe(const IslandInfo& island, Body& body) const {
    body.rigid = make_rigid(island.mass);
    body.bounds = island.bounds;
    body.is_debris = body.rigid.size() <= policy_.spare_above;
    bool is_mixed = false;
    body.material.reset();
    for (const MeshId& mesh : world_.meshes(island.id)) {
        const std::optional<PartInfo> part = world_.part(mesh.part);
        if (!part) continue;
        if (part->def.loose && part->is_pristine) body.is_debris = false;
        is_mixed = is_mixed || (body.material && body.material != part->def.material.id);
        body.material = part->def.material.id;
    }
    if (is_mixed) body.material.reset();
}

void Bodies::change(const IslandChanged& changed) {
    Body* body = find(changed.id);
    if (body == nullptr) return;
    const std::optional<IslandInfo> island = world_.island(changed.id);
    if (!island) return;
    leave(*body);
    describe(*island, *body);
    body->state = body->rigid.state_of(island->motion);
    body->slept = 0;
    if (changed.who != 0) body->who = changed.who;
}

// An engine lets what rested on a body sleep on in the air. Small debris holds nothing up, and is removed so often that
// its neighbours would never sleep.
void Bodies::leave(Body& body) {
    const bool may_hold_something = body.handle && !is_small(body);
    body.leave(engine_);
    if (!may_hold_something) return;
    const Transform pose = body.rigid.island_motion(body.state).pose;
    const glm::dmat3 turn = glm::mat3_cast(to_glm(pose.rotation));
    const glm::dvec3 half_size = (to_glm(body.bounds.max) - to_glm(body.bounds.min)) / 2.0;
    const glm::dvec3 center = turn * (to_glm(body.bounds.min) + half_size) + to_glm(pose.position);
    const glm::dvec3 reach = glm::dmat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * half_size;
    engine_.wake(around(center - reach, center + reach));
}

}  // namespace sunder::physics
