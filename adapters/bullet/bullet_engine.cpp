#include "adapters/bullet/bullet_engine.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sunder::physics {
namespace {

constexpr int fixed_group = 1, large_group = 2, small_group = 4;

// Bullet's default of 4 cm suits crates, and would swallow a shard.
constexpr btScalar margin = 0.001f;

// Bullet finds a contact only once bodies overlap, so a step is divided until no large body travels further than this.
constexpr btScalar stride = 0.025f;
constexpr btScalar max_substeps = 4;

template <class T>
btVector3 to_bullet(const Vector3<T>& vector) {
    return {static_cast<btScalar>(vector.x), static_cast<btScalar>(vector.y), static_cast<btScalar>(vector.z)};
}

btTransform to_bullet(const Transform& pose) {
    const btQuaternion turn(static_cast<btScalar>(pose.rotation.x), static_cast<btScalar>(pose.rotation.y),
                            static_cast<btScalar>(pose.rotation.z), static_cast<btScalar>(pose.rotation.w));
    return btTransform(turn, to_bullet(pose.position));
}

DVec3 from_bullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// A Bullet body owns nothing that it points to.
struct Object {
    Label label{};
    bool is_small = false;
    btTransform settled = btTransform::getIdentity();  ///< Where it was `watched` seconds ago.
    float watched = 0;
    std::unique_ptr<btTriangleMesh> triangles;
    std::vector<std::unique_ptr<btCollisionShape>> children;
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> body;
};

/// Bullet judges rest by velocity, so one rattling shard would keep a whole heap awake. This judges it by travel.
void note_movement(Object& object, float seconds) {
    constexpr btScalar noticeable = 0.015f;  // Metres in one window.
    constexpr float window = 0.5f;
    if (!object.body->isActive()) return;
    const btTransform& pose = object.body->getWorldTransform();
    // A crumb that is pinned at one point can spin for ever.
    const btScalar turn = object.is_small ? 0 : pose.getRotation().angleShortestPath(object.settled.getRotation());
    const btScalar travel = pose.getOrigin().distance(object.settled.getOrigin());
    const bool has_moved = travel + turn * object.shape->getAngularMotionDisc() >= noticeable;
    if (has_moved) object.body->activate();
    object.watched += seconds;
    if (!has_moved && object.watched < window) return;
    object.settled = pose;
    object.watched = 0;
}

Label label_of(const btCollisionObject* body) {
    return static_cast<const Object*>(body->getUserPointer())->label;
}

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

/// Against a triangle Bullet finds one point a step, about which a shard spins and falls through. This adds the corners
/// that touch the face, at a fraction of the cost of Bullet's separating-axis test.
class CornersOnTriangle final : public btConvexConvexAlgorithm {
public:
    using btConvexConvexAlgorithm::btConvexConvexAlgorithm;

    struct Maker final : btCollisionAlgorithmCreateFunc {
        btGjkEpaPenetrationDepthSolver depths;

        btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                       const btCollisionObjectWrapper* a,
                                                       const btCollisionObjectWrapper* b) override {
            void* memory = info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(CornersOnTriangle));
            return new (memory) CornersOnTriangle(info.m_manifold, info, a, b, &depths, 0, 0);
        }
    };

    /// `b` is a triangle in world space.
    void processCollision(const btCollisionObjectWrapper* a, const btCollisionObjectWrapper* b,
                          const btDispatcherInfo& info, btManifoldResult* result) override {
        btConvexConvexAlgorithm::processCollision(a, b, info, result);
        const auto* hull = static_cast<const btPolyhedralConvexShape*>(a->getCollisionShape())->getConvexPolyhedron();
        if (hull == nullptr) return;
        const btVector3* face = static_cast<const btTriangleShape*>(b->getCollisionShape())->m_vertices1;
        btVector3 normal = (face[1] - face[0]).cross(face[2] - face[0]);
        if (normal.length2() == 0) return;
        normal.normalize();
        const auto is_over_face = [&](const btVector3& point) {
            const auto is_inside = [&](int from, int to) {
                return normal.triple(face[to] - face[from], point - face[from]) >= 0;
            };
            return is_inside(0, 1) && is_inside(1, 2) && is_inside(2, 0);
        };

        const btVector3 center = a->getWorldTransform() * hull->m_localCenter;
        const btScalar center_height = normal.dot(center - face[0]);
        if (!(center_height > 0)) return;
        for (int index = 0; index < hull->m_vertices.size(); ++index) {
            const btVector3 corner = a->getWorldTransform() * hull->m_vertices[index];
            const btScalar height = normal.dot(corner - face[0]);
            // A corner below the plane may have got there round the side, as over the edge of a table.
            const btVector3 entry = height < 0 ? center.lerp(corner, center_height / (center_height - height)) : corner;
            if (is_over_face(entry)) result->addContactPoint(normal, corner - normal * height, height - 2 * margin);
        }
    }
};

/// Adds a limit to the speed at which overlaps are undone, and reports the contacts that carried a load.
class Dynamics final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void advance(btScalar seconds, btScalar parting_speed, std::vector<Contact>& contacts) {
        deepest_ = parting_speed * seconds / getSolverInfo().m_erp2;
        contacts_ = &contacts;
        stepSimulation(seconds, 0);
        releasePredictiveContacts();  // They would outlive a body that is removed before the next step.
        contacts_ = nullptr;
    }

private:
    template <class Visit>
    void each_awake_manifold(Visit visit) {
        for (int index = 0; index < getDispatcher()->getNumManifolds(); ++index) {
            btPersistentManifold& manifold = *getDispatcher()->getManifoldByIndexInternal(index);
            if (manifold.getNumContacts() == 0) continue;
            if (!manifold.getBody0()->isActive() && !manifold.getBody1()->isActive()) continue;
            visit(manifold,
                  std::span(&manifold.getContactPoint(0), static_cast<std::size_t>(manifold.getNumContacts())));
        }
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
        each_awake_manifold([&](const btPersistentManifold&, std::span<btManifoldPoint> points) {
            for (btManifoldPoint& point : points) point.setDistance(std::max(point.getDistance(), -deepest_));
        });
        btDiscreteDynamicsWorld::solveConstraints(info);
        each_awake_manifold([&](const btPersistentManifold& manifold, std::span<btManifoldPoint> points) {
            const auto is_loaded = [](const btManifoldPoint& point) { return point.getAppliedImpulse() > 0; };
            if (std::none_of(points.begin(), points.end(), is_loaded)) return;
            for (const btManifoldPoint& point : points) {
                contacts_->push_back({label_of(manifold.getBody0()), label_of(manifold.getBody1()),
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
        for (const int shape : {BOX_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE}) {
            dispatcher_.registerCollisionCreateFunc(shape, TRIANGLE_SHAPE_PROXYTYPE, &corners_on_triangle_);
        }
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
        give_shape(def, object);
        object.body = std::make_unique<btRigidBody>(def.kilograms, nullptr, object.shape.get(), to_bullet(def.moments));
        object.body->setDamping(0, def_.spin_damping);
        object.body->setSleepingThresholds(1000, 1000);  // `note_movement` decides instead.
        const btScalar thinnest = std::min({def.half_size.x, def.half_size.y, def.half_size.z});
        object.body->setCcdMotionThreshold(thinnest);
        object.body->setCcdSweptSphereRadius(thinnest / 2);
        place(*object.body, def.motion);
        if (def.is_small) return insert(std::move(object), small_group, fixed_group | large_group);
        return insert(std::move(object), large_group, fixed_group | large_group | small_group);
    }

    void remove(Handle object) override {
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
        place(find(body), motion);
        find(body).activate();
        dynamics_.updateSingleAabb(&find(body));
    }

    bool is_asleep(Handle body) const override { return !find(body).isActive(); }

    void wake(const Box& region) override {
        struct Waker final : btBroadphaseAabbCallback {
            bool process(const btBroadphaseProxy* proxy) override {
                static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
                return true;
            }
        } waker;
        broad_phase_.aabbTest(to_bullet(region.min), to_bullet(region.max), waker);
    }

    void step(float seconds, std::vector<Contact>& contacts) override {
        if (seconds == 0) return;
        btScalar fastest = 0;
        for (const auto& [handle, object] : objects_) {
            if (!object.is_small) fastest = std::max(fastest, object.body->getLinearVelocity().length());
        }
        const btScalar substeps = std::clamp(std::ceil(fastest * seconds / stride), btScalar{1}, max_substeps);
        for (int substep = 0; substep < static_cast<int>(substeps); ++substep) {
            dynamics_.advance(seconds / substeps, def_.parting_speed, contacts);
        }
        for (auto& [handle, object] : objects_) note_movement(object, seconds);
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
        kept.body->setUserPointer(&kept);
        // Bullet multiplies the figures of the two sides.
        kept.body->setFriction(std::sqrt(def_.friction));
        kept.body->setRestitution(std::sqrt(def_.restitution));
        dynamics_.addRigidBody(kept.body.get(), group, meets);
        return handle;
    }

    EngineDef def_;
    std::uint32_t handles_given_ = 0;
    std::map<Handle, Object> objects_;  ///< Before `dynamics_`, whose destructor still uses them.
    CornersOnTriangle::Maker corners_on_triangle_;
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
