#include "adapters/bullet/sleep.h"

#include <algorithm>

namespace sunder::physics::bullet {
namespace {

/// A body sleeps once it has travelled less than these metres in these seconds.
constexpr btScalar noticeable = 0.015f;
constexpr float window = 0.5f;

/// m/s that a contact would give to a sleeper that is free to move.
constexpr btScalar waking_speed = 0.2f;

/// Jammed shards would rattle and wake each other for ever. So for one that keeps within these metres for longer than
/// these seconds, both of the limits above grow.
constexpr btScalar haunt_radius = 0.1f;
constexpr float patience = 1.5f;

btScalar weariness_of(const Object& object) {
    return 1 + 3 * std::max(object.restless - patience, 0.0f);
}

bool has_moved(const Object& object) {
    const btTransform& pose = object.body->getWorldTransform();
    // A crumb that is pinned at one point can spin for ever.
    const btScalar turn = object.is_small ? 0 : pose.getRotation().angleShortestPath(object.settled.getRotation());
    const btScalar travel = pose.getOrigin().distance(object.settled.getOrigin());
    return travel + turn * object.shape->getAngularMotionDisc() >= noticeable * weariness_of(object);
}

bool is_due_to_sleep(const Object& object) {
    return object.watched >= window && !object.body->isStaticObject();
}

/// `push` is the direction in which `support` pushes `load`.
void note_support(Object& support, const Object& load, const btVector3& push) {
    if (support.kilograms == 0 || !is_due_to_sleep(load) || push.dot(load.body->getGravity()) > 0.5f) return;
    if (std::find(support.carried.begin(), support.carried.end(), load.handle) == support.carried.end())
        support.carried.push_back(load.handle);
}

}  // namespace

void put_to_sleep(Object& object) {
    btRigidBody& body = *object.body;
    body.setLinearVelocity({0, 0, 0});
    body.setAngularVelocity({0, 0, 0});
    body.setMassProps(0, {0, 0, 0});
    body.updateInertiaTensor();
    body.forceActivationState(ISLAND_SLEEPING);
}

void wake(Object& object) {
    if (object.kilograms == 0) return;
    btRigidBody& body = *object.body;
    object.watched = 0;
    if (!object.is_asleep()) return;
    body.setMassProps(object.kilograms, object.moments);
    body.updateInertiaTensor();
    body.forceActivationState(DISABLE_DEACTIVATION);
}

void wake_carried(Objects& objects, Object& support) {
    for (const Handle handle : support.carried) {
        const auto load = objects.find(handle);
        if (load != objects.end() && load->second.is_asleep()) wake(load->second);
    }
    support.carried.clear();
}

void wake_struck(btDispatcher& dispatcher) {
    each_awake_manifold(dispatcher, [](const btPersistentManifold& manifold, std::span<btManifoldPoint> points) {
        Object* mover = &object_of(manifold.getBody0());
        Object* sleeper = &object_of(manifold.getBody1());
        if (mover->is_asleep()) std::swap(mover, sleeper);
        if (!sleeper->is_asleep()) return;
        const btScalar share = mover->kilograms / (mover->kilograms + sleeper->kilograms);
        for (const btManifoldPoint& point : points) {
            const btVector3 lever = point.getPositionWorldOnA() - mover->body->getCenterOfMassPosition();
            const btScalar speed = mover->body->getVelocityInLocalPoint(lever).length() * share;
            if (speed > waking_speed * weariness_of(*sleeper)) return wake(*sleeper);
        }
    });
}

void update_sleep(Objects& objects, btDispatcher& dispatcher, float seconds) {
    for (auto& [handle, object] : objects) {
        if (object.body->isStaticObject()) {
            object.restless = std::max(object.restless - seconds, 0.0f);
            continue;
        }
        object.watched += seconds;
        object.restless += seconds;
        if (object.body->getCenterOfMassPosition().distance(object.haunt) > haunt_radius) {
            object.haunt = object.body->getCenterOfMassPosition();
            object.restless = 0;
        }
        if (!has_moved(object)) continue;
        object.settled = object.body->getWorldTransform();
        object.watched = 0;
        wake_carried(objects, object);
    }
    each_awake_manifold(dispatcher, [](const btPersistentManifold& manifold, std::span<btManifoldPoint> points) {
        Object& a = object_of(manifold.getBody0());
        Object& b = object_of(manifold.getBody1());
        note_support(b, a, points[0].m_normalWorldOnB);
        note_support(a, b, -points[0].m_normalWorldOnB);
    });
    for (auto& [handle, object] : objects) {
        if (is_due_to_sleep(object)) put_to_sleep(object);
    }
}

}  // namespace sunder::physics::bullet
