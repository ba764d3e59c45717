#include "adapters/jolt/jolt_engine.h"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <bit>
#include <mutex>

namespace sunder::physics {
namespace {

constexpr JPH::ObjectLayer fixed_layer = 0, large_layer = 1, small_layer = 2, layer_count = 3;
constexpr JPH::uint max_objects = 65536, max_pairs = 65536, max_contacts = 20480, scratch_bytes = 32 << 20;

// Jolt's defaults of 5 cm and 2 cm suit crates, and would swallow a shard.
constexpr float rounding = 0.002f, slop = 0.002f;

// With one, a falling heap presses thin hulls through a mesh, which has no inside to push them out of.
constexpr int substeps = 2;

// A heap sleeps only as a whole, and jammed shards rattle for ever. So once nothing has been added, thrown or woken for
// these seconds, more and more movement passes for rest, up to this many times as much.
constexpr float patience = 3, most_weariness = 8;

template <class T>
JPH::Vec3 to_jolt(const Vector3<T>& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

JPH::Quat to_jolt(const Rotation& rotation) {
    const JPH::Vec4 parts(to_jolt(DVec3{rotation.x, rotation.y, rotation.z}), static_cast<float>(rotation.w));
    return JPH::Quat(parts).Normalized();
}

JPH::BodyID to_jolt(Handle handle) {
    return JPH::BodyID(static_cast<JPH::uint32>(handle));
}

/// Positions have a type of their own in a double-precision build of Jolt.
template <class Vector>
DVec3 from_jolt(const Vector& vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

/// Null on failure.
JPH::ShapeRefC create(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    return result.IsValid() ? result.Get().GetPtr() : nullptr;
}

JPH::ShapeRefC make_box(JPH::Vec3 half_size) {
    return create(JPH::BoxShapeSettings(half_size, std::min(rounding, half_size.ReduceMin() / 2)));
}

/// Leaves out hulls that are too thin for Jolt, and gives null if all are.
JPH::ShapeRefC make_hulls(const BodyDef& def) {
    JPH::StaticCompoundShapeSettings compound;
    for (const Range& range : def.hulls) {
        JPH::ConvexHullShapeSettings hull;
        hull.mMaxConvexRadius = rounding;
        for (const Vec3& point : def.points.subspan(range.first, range.count)) hull.mPoints.push_back(to_jolt(point));
        if (const auto shape = create(hull)) compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), shape);
    }
    const JPH::ShapeRefC shape = create(compound);
    if (shape == nullptr) return nullptr;
    // Hulls only approximate the matter, so their centre is not its centroid.
    return create(JPH::OffsetCenterOfMassShapeSettings(-shape->GetCenterOfMass(), shape));
}

struct Layers {
    JPH::BroadPhaseLayerInterfaceTable trees{layer_count, layer_count};
    JPH::ObjectLayerPairFilterTable pairs{layer_count};

    Layers() {
        for (const JPH::ObjectLayer layer : {fixed_layer, large_layer, small_layer}) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            pairs.EnableCollision(large_layer, layer);
        }
        pairs.EnableCollision(small_layer, fixed_layer);
    }
};

class JoltEngine final : public Engine, private JPH::ContactListener {
public:
    explicit JoltEngine(const EngineDef& def) : def_(def) {
        system_.Init(max_objects, 0, max_pairs, max_contacts, layers_.trees, tree_filter_, layers_.pairs);
        system_.SetGravity(to_jolt(def.gravity));
        system_.SetContactListener(this);
    }

    std::optional<Handle> add_static_box(Label label, const Box& box) override {
        const JPH::Vec3 low = to_jolt(box.min);
        const JPH::Vec3 high = to_jolt(box.max);
        return add_static(label, make_box((high - low) / 2), (low + high) / 2);
    }

    std::optional<Handle> add_static_mesh(Label label, const MeshView& mesh) override {
        JPH::MeshShapeSettings settings;
        for (const Vec3& point : mesh.positions) settings.mTriangleVertices.emplace_back(point.x, point.y, point.z);
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            settings.mIndexedTriangles.emplace_back(mesh.indices[first], mesh.indices[first + 1],
                                                    mesh.indices[first + 2], 0);
        }
        settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
        settings.Sanitize();
        return add_static(label, create(settings), JPH::Vec3::sZero());
    }

    std::optional<Handle> add_body(const BodyDef& def) override {
        JPH::ShapeRefC shape = def.hulls.empty() ? nullptr : make_hulls(def);
        if (shape == nullptr) shape = make_box(to_jolt(def.half_size));
        if (shape == nullptr) return std::nullopt;

        JPH::BodyCreationSettings settings(shape, JPH::RVec3(to_jolt(def.motion.pose.position)),
                                           to_jolt(def.motion.pose.rotation), JPH::EMotionType::Dynamic,
                                           def.is_small ? small_layer : large_layer);
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mLinearDamping = 0;
        settings.mAngularDamping = def_.spin_damping;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.mMass = def.kilograms;
        settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sIdentity();
        JPH::Body* body = create_body(def.label, settings);
        if (body == nullptr) return std::nullopt;

        // Through the settings, an inertia as small as a shard's would be taken for none and replaced.
        body->GetMotionProperties()->SetInverseInertia(to_jolt(def.moments).Reciprocal(), JPH::Quat::sIdentity());
        body->SetLinearVelocityClamped(to_jolt(def.motion.velocity));
        body->SetAngularVelocityClamped(to_jolt(def.motion.spin));
        return insert(*body, JPH::EActivation::Activate);
    }

    void remove(Handle object) override {
        bodies().RemoveBody(to_jolt(object));
        bodies().DestroyBody(to_jolt(object));
    }

    Motion motion(Handle body) const override {
        const JPH::Body& found = *system_.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(body));
        const JPH::Quat turn = found.GetRotation();
        return {.pose = {from_jolt(found.GetPosition()), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}},
                .velocity = from_jolt(found.GetLinearVelocity()),
                .spin = from_jolt(found.GetAngularVelocity())};
    }

    void set_motion(Handle body, const Motion& motion) override {
        undisturbed_ = 0;
        bodies().SetPositionAndRotation(to_jolt(body), JPH::RVec3(to_jolt(motion.pose.position)),
                                        to_jolt(motion.pose.rotation), JPH::EActivation::Activate);
        bodies().SetLinearAndAngularVelocity(to_jolt(body), to_jolt(motion.velocity), to_jolt(motion.spin));
    }

    void put_to_sleep(Handle body) override { bodies().DeactivateBody(to_jolt(body)); }
    bool is_asleep(Handle body) const override { return !system_.GetBodyInterfaceNoLock().IsActive(to_jolt(body)); }

    void wake(const Box& region) override {
        undisturbed_ = 0;
        bodies().ActivateBodiesInAABox(JPH::AABox(to_jolt(region.min), to_jolt(region.max)), {}, {});
    }

    void step(float seconds, std::vector<Contact>& contacts) override {
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = slop;
        // Each position step undoes a fraction of an overlap, of which it sees no more than this.
        settings.mMaxPenetrationDistance = def_.parting_speed * (seconds / substeps) /
                                           (settings.mBaumgarte * static_cast<float>(settings.mNumPositionSteps));
        // Jolt counts only the last substep toward sleep.
        settings.mTimeBeforeSleep /= substeps;
        undisturbed_ += seconds;
        const float weariness = std::clamp(1 + 3 * (undisturbed_ - patience), 1.0f, most_weariness);
        settings.mPointVelocitySleepThreshold *= substeps * weariness;
        system_.SetPhysicsSettings(settings);
        contacts_ = &contacts;
        system_.Update(seconds, substeps, &scratch_, &jobs_);
        contacts_ = nullptr;
    }

private:
    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

    JPH::Body* create_body(Label label, JPH::BodyCreationSettings& settings) {
        settings.mUserData = std::bit_cast<JPH::uint64>(label);
        settings.mFriction = def_.friction;
        settings.mRestitution = def_.restitution;
        return bodies().CreateBody(settings);
    }

    Handle insert(const JPH::Body& body, JPH::EActivation activation) {
        undisturbed_ = 0;
        bodies().AddBody(body.GetID(), activation);
        return Handle{body.GetID().GetIndexAndSequenceNumber()};
    }

    std::optional<Handle> add_static(Label label, const JPH::ShapeRefC& shape, JPH::Vec3 position) {
        if (shape == nullptr) return std::nullopt;
        JPH::BodyCreationSettings settings(shape, JPH::RVec3(position), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Static, fixed_layer);
        const JPH::Body* body = create_body(label, settings);
        if (body == nullptr) return std::nullopt;
        return insert(*body, JPH::EActivation::DontActivate);
    }

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings&) override {
        for (JPH::uint point = 0; point < manifold.mRelativeContactPointsOn1.size(); ++point) {
            contacts_->push_back({std::bit_cast<Label>(a.GetUserData()), std::bit_cast<Label>(b.GetUserData()),
                                  from_jolt(manifold.GetWorldSpaceContactPointOn1(point)),
                                  from_jolt(manifold.mWorldSpaceNormal)});
        }
    }

    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(a, b, manifold, settings);
    }

    EngineDef def_;
    float undisturbed_ = 0;  ///< Seconds.
    Layers layers_;
    JPH::ObjectVsBroadPhaseLayerFilterTable tree_filter_{layers_.trees, layer_count, layers_.pairs, layer_count};
    JPH::TempAllocatorImplWithMallocFallback scratch_{scratch_bytes};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};  ///< So contacts come unlocked and in a fixed order.
    JPH::PhysicsSystem system_;
    std::vector<Contact>* contacts_ = nullptr;  ///< During a step.
};

void register_jolt() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

}  // namespace

std::unique_ptr<Engine> make_jolt_engine(const EngineDef& def) {
    static std::once_flag registered;
    std::call_once(registered, register_jolt);
    return std::make_unique<JoltEngine>(def);
}

}  // namespace sunder::physics
