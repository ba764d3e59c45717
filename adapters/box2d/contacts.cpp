#include "adapters/box2d/contacts.h"

#include <box2d/b2_contact.h>

#include <algorithm>
#include <set>

namespace sunder::box2d {
namespace {

/// Metres, besides the tolerance: how far a contact may be from the matter that has it.
constexpr float slack = 0.05f;

DVec3 in_space(b2Vec2 v) {
    return {v.x, v.y, 0};
}

/// The speed that a unit impulse gives to a point of a body, in its own direction.
float mobility_of(const b2Body& body, b2Vec2 at, b2Vec2 direction) {
    if (body.GetType() != b2_dynamicBody) return 0;
    const float lever = b2Cross(at - body.GetWorldCenter(), direction);
    const float inertia = body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared();
    return 1 / body.GetMass() + (inertia > 0 ? lever * lever / inertia : 0);
}

}  // namespace

void Contacts::note_velocities() {
    before_.clear();
    for (const b2Body* body = physics_.GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetType() != b2_staticBody && body->IsAwake())
            before_[body] = {body->GetWorldCenter(), body->GetLinearVelocity(), body->GetAngularVelocity()};
    }
}

void Contacts::submit(float seconds) {
    find_touches();
    if (!def_.replaying) submit_impacts(seconds);
    if (world_.stress().mode != StressMode::off && world_.stress().role != StressRole::follow) submit_loads(seconds);
}

// The two points of a contact act as one, where their pressure is centred.
void Contacts::find_touches() {
    touches_.clear();
    for (const b2Contact* contact = physics_.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
        const b2Manifold& manifold = *contact->GetManifold();
        if (!contact->IsTouching() || !contact->IsEnabled() || manifold.pointCount == 0) continue;
        const std::array sides{contact->GetFixtureA()->GetBody(), contact->GetFixtureB()->GetBody()};
        const auto is_new = [&](const b2Body* side) {
            const Mirror::Body* body = mirror_.find(side);
            return body != nullptr && body->age <= def_.grace;
        };
        if (is_new(sides[0]) || is_new(sides[1]) || !(mirror_.island_of(sides[0]) || mirror_.island_of(sides[1])))
            continue;
        b2WorldManifold placed{};
        contact->GetWorldManifold(&placed);
        Touch touch{sides, b2Vec2_zero, placed.normal, b2Vec2_zero};
        float weights = 0;
        for (int index = 0; index < manifold.pointCount; ++index) {
            const b2ManifoldPoint& point = manifold.points[index];
            const float weight = point.normalImpulse + 1e-9f;
            weights += weight;
            touch.at += weight / weights * (placed.points[index] - touch.at);
            touch.impulse += point.normalImpulse * placed.normal + b2Cross(placed.normal, point.tangentImpulse);
        }
        touches_.push_back(touch);
    }
}

b2Vec2 Contacts::velocity_before(const b2Body* body, b2Vec2 at) const {
    const auto found = before_.find(body);
    if (found == before_.end()) return b2Vec2_zero;
    return found->second.linear + b2Cross(found->second.angular, at - found->second.center);
}

// A moving body's hardest collision stands for all that it has in the step, so its energy is counted once.
void Contacts::submit_impacts(float seconds) {
    collisions_.clear();
    for (const Touch& touch : touches_) {
        const auto& [first, second] = touch.sides;
        const float speed = b2Dot(velocity_before(first, touch.at) - velocity_before(second, touch.at), touch.normal);
        const float mobility =
            mobility_of(*first, touch.at, touch.normal) + mobility_of(*second, touch.at, touch.normal);
        const float half = speed * speed / (4 * mobility);
        if (speed > def_.least_speed && half >= def_.least_energy) collisions_.push_back({touch, speed, half});
    }
    std::stable_sort(collisions_.begin(), collisions_.end(),
                     [](const Collision& a, const Collision& b) { return a.energy > b.energy; });
    std::set<const b2Body*> spent;
    for (const auto& [touch, speed, energy] : collisions_) {
        if (spent.contains(touch.sides[0]) || spent.contains(touch.sides[1])) continue;
        std::uint64_t who = 0;
        for (const b2Body* side : touch.sides) {
            if (side->GetType() == b2_dynamicBody) spent.insert(side);
            if (const Mirror::Body* body = mirror_.find(side); body != nullptr && who == 0) who = body->who;
        }
        for (const int side : {0, 1}) {
            const std::optional<IslandId> island = mirror_.island_of(touch.sides[side]);
            if (!island) continue;
            static_cast<void>(world_.submit(Impact{.at = in_space(touch.at),
                                                   .direction = in_space(side == 0 ? -touch.normal : touch.normal),
                                                   .energy = energy,
                                                   .search = slack + def_.tolerance + speed * seconds,
                                                   .island = island,
                                                   .cause = {who, tags::contact}}));
        }
    }
}

// Box2D keeps the impulses of sleeping contacts, so a weight goes on pressing.
void Contacts::submit_loads(float seconds) {
    loads_.clear();
    for (const Touch& touch : touches_) {
        const auto is_crumb = [&](const b2Body* side) {
            return side->GetType() == b2_dynamicBody && side->GetMass() < def_.least_load_mass;
        };
        if (is_crumb(touch.sides[0]) || is_crumb(touch.sides[1]) || touch.impulse == b2Vec2_zero) continue;
        for (const int side : {0, 1}) {
            const std::optional<IslandId> island = mirror_.island_of(touch.sides[side]);
            if (!island || loads_.size() == limits::loads) continue;
            const b2Vec2 force = (side == 0 ? -1 / seconds : 1 / seconds) * touch.impulse;
            loads_.push_back({in_space(touch.at), in_space(force), *island, slack + def_.tolerance});
        }
    }
    static_cast<void>(world_.set_loads(Simulation::load_source, loads_));
}

}  // namespace sunder::box2d
