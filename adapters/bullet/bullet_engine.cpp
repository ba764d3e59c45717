#include "adapters/bullet/bullet_engine.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "adapters/bullet/face_contacts.h"
#include "adapters/bullet/sleep.h"

namespace sunder::physics {
namespace {

using namespace bullet;

// Bullet finds a contact only once bodies overlap, so a step is divided until no large body travels further than this.
constexpr btScalar stride = 0.025f;
constexpr btScalar max_substeps = 4;

// But into no more parts than keeps their number, times that of the bodies awake, under this. Sweeps still apply.
constexpr btScalar max_body_steps = 400;

// With their faces known, two shapes get a whole patch of contact at once instead of one point a step.

std::unique_ptr<btCollisionShape> make_box(const btVector3& half_size) {
    auto box = std::make_unique<btBoxShape>(half_size);
    box->setMargin(std::min(margin, box->getMargin()));
    box->initializePolyhedralFeatures();
    return box;
}

std::unique_ptr<btCollisionShape> make_hull(std::span<const Vec3> points) {
    auto hull = std::make_unique<btConvexHullShape>();
    hull->setMargin(margin);
    for (const Vec3& point : points) hull->addPoint(to_bullet(point), false);
    hull->recalcLocalAabb();
    hull->initializePolyhedralFeatures();
    return hull;
}

void give_shape(const BodyDef& def, Object& object) {
    for (const Range& hull : def.hulls)
        object.children.push_back(make_hull(def.points.subspan(hull.first, hull.count)));
    if (object.children.empty()) {
        object.shape = make_box(to_bullet(def.half_size));
    } else if (object.children.size() == 1) {
        object.shape = std::move(object.children.front());
        object.children.clear();
    } else {
        auto compound = std::make_unique<btCompoundShape>();
        for (const auto& child : object.children) compound->addChildShape(btTransform::getIdentity(), child.get());
        object.shape = std::move(compound);
    }
}

/// Whether one of the axes of `own` parts its box from that of `other`.
bool is_parted(const Object& own, const Object& other) {
    constexpr btScalar clearance = 0.01f;
    const btTransform seen = own.body->getWorldTransform().inverseTimes(other.body->getWorldTransform());
    const btVector3 reach = seen.getBasis().absolute() * other.half_size + own.half_size;
    const btVector3 gaps = (seen * other.middle - own.middle).absolute() - reach;
    return gaps[gaps.maxAxis()] > clearance;
}

/// Shards are flat and lie at all angles, so most pairs whose upright boxes overlap are far apart.
void collide_if_near(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
    const auto* a = static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
    const auto* b = static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
    if (!a->isActive() && !b->isActive()) return;
    if (!is_parted(object_of(a), object_of(b)) && !is_parted(object_of(b), object_of(a))) {
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    } else if (pair.m_algorithm != nullptr) {
        pair.m_algorithm->~btCollisionAlgorithm();
        dispatcher.freeCollisionAlgorithm(std::exchange(pair.m_algorithm, nullptr));
    }
}

/// Adds a limit to the speed at which overlaps are undone, and reports the contacts that carried a load.
class Dynamics final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void advance(btScalar seconds, btScalar parting_speed, std::vector<Contact>& contacts) {
        deepest_ = parting_speed * seconds / getSolverInfo().m_erp2;
        contacts_ = &contacts;
        stepSimulation(seconds, 0);
        lift_out_of_floors(parting_speed * seconds);
        releasePredictiveContacts();  // They would outlive a body that is removed before the next step.
        contacts_ = nullptr;
    }

private:
    /// The solver shares an overlap among all the contacts of a heap, which presses a light shard into the floor.
    void lift_out_of_floors(btScalar most) {
        each_awake_manifold(*getDispatcher(), [&](btPersistentManifold& manifold, std::span<btManifoldPoint> points) {
            const Object& a = object_of(manifold.getBody0());
            const Object& b = object_of(manifold.getBody1());
            if (a.kilograms > 0 && b.kilograms > 0) return;
            btRigidBody& body = a.kilograms > 0 ? *a.body : *b.body;
            btVector3 lift(0, 0, 0);
            for (const btManifoldPoint& point : points) {
                const btVector3 normal = a.kilograms > 0 ? point.m_normalWorldOnB : -point.m_normalWorldOnB;
                const btScalar depth = point.m_normalWorldOnB.dot(b.body->getWorldTransform() * point.m_localPointB -
                                                                  a.body->getWorldTransform() * point.m_localPointA);
                const bool is_floor = -normal.dot(getGravity()) > getGravity().length() / 2;
                if (is_floor && depth - margin > lift.length()) lift = normal * std::min(depth - margin, most);
            }
            body.translate(lift);
        });
    }

    void calculateSimulationIslands() override {
        wake_struck(*getDispatcher());
        btDiscreteDynamicsWorld::calculateSimulationIslands();
    }

    void createPredictiveContacts(btScalar seconds) override {
        btDiscreteDynamicsWorld::createPredictiveContacts(seconds);
        for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
            const btRigidBody& body = *m_nonStaticRigidBodies[index];
            if (body.isActive() && body.getCollisionShape()->isCompound()) sweep(body, seconds);
        }
    }

    /// Bullet sweeps only convex bodies. This keeps the others from passing through what stands.
    void sweep(const btRigidBody& body, btScalar seconds) {
        const btVector3 travel = body.getLinearVelocity() * seconds;
        if (travel.length() <= body.getCcdMotionThreshold()) return;
        const btTransform& from = body.getWorldTransform();
        const btTransform to(from.getBasis(), from.getOrigin() + travel);
        ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
        hit.m_collisionFilterMask = fixed_group;
        hit.m_collisionFilterGroup = large_group;
        const btSphereShape core(body.getCcdSweptSphereRadius());
        convexSweepTest(&core, from, to, hit);
        if (!hit.hasHit()) return;

        const btScalar gap = -travel.dot(hit.m_hitNormalWorld) * hit.m_closestHitFraction;
        btManifoldPoint point({0, 0, 0}, hit.m_hitCollisionObject->getWorldTransform().invXform(hit.m_hitPointWorld),
                              hit.m_hitNormalWorld, gap);
        point.m_positionWorldOnA = from.getOrigin();
        point.m_positionWorldOnB = hit.m_hitPointWorld;
        btPersistentManifold* manifold = getDispatcher()->getNewManifold(&body, hit.m_hitCollisionObject);
        manifold->addManifoldPoint(point, true);
        m_predictiveManifolds.push_back(manifold);
    }

    void solveConstraints(btContactSolverInfo& info) override {
        each_awake_manifold(*getDispatcher(), [&](const btPersistentManifold&, std::span<btManifoldPoint> points) {
            for (btManifoldPoint& point : points) point.setDistance(std::max(point.getDistance(), -deepest_));
        });
        btDiscreteDynamicsWorld::solveConstraints(info);
        each_awake_manifold(*getDispatcher(), [&](const btPersistentManifold& manifold,
                                                  std::span<btManifoldPoint> points) {
            const auto is_loaded = [](const btManifoldPoint& point) { return point.getAppliedImpulse() > 0; };
            if (std::none_of(points.begin(), points.end(), is_loaded)) return;
            for (const btManifoldPoint& point : points) {
                contacts_->push_back({object_of(manifold.getBody0()).label, object_of(manifold.getBody1()).label,
                                      from_bullet(point.getPositionWorldOnB()), from_bullet(-point.m_normalWorldOnB)});
            }
        });
    }

    btScalar deepest_ = 0;
    std::vector<Contact>* contacts_ = nullptr;  ///< During a step.
};

class BulletEngine final : public Engine {
public:
    explicit BulletEngine(const EngineDef& def) : def_(def) {
        use_face_contacts(dispatcher_);
        dispatcher_.setNearCallback(collide_if_near);
        dynamics_.setGravity(to_bullet(def.gravity));
        dynamics_.setForceUpdateAllAabbs(false);
        // By default an overlap of under 4 cm is undone with real velocity, and is not swept for.
        dynamics_.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
        dynamics_.getDispatchInfo().m_allowedCcdPenetration = 0;
        dynamics_.getSolverInfo().m_restitutionVelocityThreshold = 1;
    }

    std::optional<Handle> add_static_box(Label label, const Box& box) override {
        const btVector3 low = to_bullet(box.min);
        const btVector3 high = to_bullet(box.max);
        Object object;
        object.label = label;
        object.shape = make_box((high - low) / 2);
        return add_static(std::move(object), (low + high) / 2);
    }

    std::optional<Handle> add_static_mesh(Label label, const MeshView& mesh) override {
        if (mesh.indices.empty()) return std::nullopt;
        Object object;
        object.label = label;
        object.triangles = std::make_unique<btTriangleMesh>();
        const auto corner = [&](std::size_t index) { return to_bullet(mesh.positions[mesh.indices[index]]); };
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            object.triangles->addTriangle(corner(first), corner(first + 1), corner(first + 2));
        }
        const bool fits_quantised_tree = object.triangles->getNumTriangles() < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
        object.shape = std::make_unique<btBvhTriangleMeshShape>(object.triangles.get(), fits_quantised_tree);
        object.shape->setMargin(margin);
        return add_static(std::move(object), {0, 0, 0});
    }

    std::optional<Handle> add_body(const BodyDef& def) override {
        Object object;
        object.label = def.label;
        object.is_small = def.is_small;
        object.kilograms = def.kilograms;
        object.moments = to_bullet(def.moments);
        object.settled = to_bullet(def.motion.pose);
        give_shape(def, object);
        object.body = std::make_unique<btRigidBody>(def.kilograms, nullptr, object.shape.get(), to_bullet(def.moments));
        object.body->setDamping(0, def_.spin_damping);
        object.body->setActivationState(DISABLE_DEACTIVATION);  // `update_sleep` decides instead.
        const btScalar thinnest = std::min({def.half_size.x, def.half_size.y, def.half_size.z});
        object.body->setCcdMotionThreshold(thinnest);
        object.body->setCcdSweptSphereRadius(thinnest / 2);
        place(*object.body, def.motion);
        if (def.is_small) return insert(std::move(object), small_group, fixed_group | large_group);
        return insert(std::move(object), large_group, fixed_group | large_group | small_group);
    }

    void remove(Handle object) override {
        wake_carried(objects_, objects_.at(object));
        dynamics_.removeRigidBody(&find(object));
        objects_.erase(object);
    }

    Motion motion(Handle body) const override {
        const btRigidBody& found = find(body);
        const btQuaternion turn = found.getOrientation();
        return {.pose = {from_bullet(found.getCenterOfMassPosition()), {turn.x(), turn.y(), turn.z(), turn.w()}},
                .velocity = from_bullet(found.getLinearVelocity()),
                .spin = from_bullet(found.getAngularVelocity())};
    }

    void set_motion(Handle body, const Motion& motion) override {
        bullet::wake(objects_.at(body));
        objects_.at(body).restless = 0;
        place(find(body), motion);
        dynamics_.updateSingleAabb(&find(body));
    }

    void put_to_sleep(Handle body) override { bullet::put_to_sleep(objects_.at(body)); }
    bool is_asleep(Handle body) const override { return !find(body).isActive(); }

    void wake(const Box& region) override {
        struct Waker final : btBroadphaseAabbCallback {
            bool process(const btBroadphaseProxy* proxy) override {
                bullet::wake(object_of(static_cast<btCollisionObject*>(proxy->m_clientObject)));
                return true;
            }
        } waker;
        broad_phase_.aabbTest(to_bullet(region.min), to_bullet(region.max), waker);
    }

    void step(float seconds, std::vector<Contact>& contacts) override {
        if (seconds == 0) return;
        btScalar fastest = 0;
        btScalar awake = 1;
        for (const auto& [handle, object] : objects_) {
            if (!object.body->isActive()) continue;
            ++awake;
            if (!object.is_small) fastest = std::max(fastest, object.body->getLinearVelocity().length());
        }
        const btScalar wanted = std::min(std::ceil(fastest * seconds / stride), std::floor(max_body_steps / awake));
        const btScalar substeps = std::clamp(wanted, btScalar{1}, max_substeps);
        for (int substep = 0; substep < static_cast<int>(substeps); ++substep) {
            dynamics_.advance(seconds / substeps, def_.parting_speed, contacts);
        }
        update_sleep(objects_, dispatcher_, seconds);
    }

private:
    btRigidBody& find(Handle handle) const { return *objects_.at(handle).body; }

    static void place(btRigidBody& body, const Motion& motion) {
        body.setLinearVelocity(to_bullet(motion.velocity));
        body.setAngularVelocity(to_bullet(motion.spin));
        body.setCenterOfMassTransform(to_bullet(motion.pose));
    }

    Handle add_static(Object object, const btVector3& position) {
        object.body = std::make_unique<btRigidBody>(0, nullptr, object.shape.get());
        object.body->setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
        return insert(std::move(object), fixed_group, large_group | small_group);
    }

    Handle insert(Object object, int group, int meets) {
        const Handle handle{++handles_given_};
        Object& kept = objects_.emplace(handle, std::move(object)).first->second;
        kept.handle = handle;
        btVector3 low;
        btVector3 high;
        kept.shape->getAabb(btTransform::getIdentity(), low, high);
        kept.middle = (low + high) / 2;
        kept.half_size = (high - low) / 2;
        kept.body->setUserPointer(&kept);
        // Bullet multiplies the figures of the two sides.
        kept.body->setFriction(std::sqrt(def_.friction));
        kept.body->setRestitution(std::sqrt(def_.restitution));
        dynamics_.addRigidBody(kept.body.get(), group, meets);
        return handle;
    }

    EngineDef def_;
    std::uint32_t handles_given_ = 0;
    Objects objects_;  ///< Before `dynamics_`, whose destructor still uses them.
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    Dynamics dynamics_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<Engine> make_bullet_engine(const EngineDef& def) {
    return std::make_unique<BulletEngine>(def);
}

}  // namespace sunder::physics
