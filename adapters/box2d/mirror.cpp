#include "adapters/box2d/mirror.h"

#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <utility>

namespace sunder::box2d {
namespace {

/// False if it is too thin to matter. `b2PolygonShape::Set` would assert on that.
bool make_polygon(std::span<const Vec2> corners, b2Vec2 origin, b2PolygonShape& out) {
    const auto are_apart = [](b2Vec2 a, b2Vec2 b) { return b2Distance(a, b) > b2_linearSlop / 8; };
    int count = 0;
    for (const Vec2 corner : corners) {
        const b2Vec2 point = b2Vec2(corner.x, corner.y) - origin;
        if (count == 0 || (are_apart(point, out.m_vertices[count - 1]) && are_apart(point, out.m_vertices[0])))
            out.m_vertices[count++] = point;
    }
    if (count < 3) return false;
    float area = 0;
    out.m_count = count;
    out.m_centroid.SetZero();
    for (int index = 0; index < count; ++index) {
        const b2Vec2 edge = out.m_vertices[(index + 1) % count] - out.m_vertices[index];
        area += b2Cross(out.m_vertices[index] - out.m_vertices[0], edge) / 2;
        out.m_normals[index] = b2Cross(edge, 1 / edge.Length());
        out.m_centroid += 1 / static_cast<float>(count) * out.m_vertices[index];
    }
    return area > b2_linearSlop * b2_linearSlop / 64;
}

b2Vec2 flattened(Vec3 point) {
    return {point.x, point.y};
}

b2Vec2 turned(b2Vec2 offset, double angle) {
    return b2Mul(b2Rot(static_cast<float>(angle)), offset);
}

class Waker final : public b2QueryCallback {
    bool ReportFixture(b2Fixture* fixture) override {
        fixture->GetBody()->SetAwake(true);
        return true;
    }
};

}  // namespace

void Mirror::clear() {
    for (const auto& [id, anchor] : std::exchange(anchors_, {})) destroy(anchor.own);
    for (const auto& [id, own] : std::exchange(tiles_, {})) destroy(own);
    for (const auto& [id, body] : std::exchange(bodies_, {})) destroy(body.own);
}

void Mirror::rebuild() {
    clear();
    match_anchors();
    for (const MeshId id : world_.meshes(ground)) add_tile(id);
    for (const IslandId id : world_.bodies()) {
        if (const std::optional<IslandInfo> island = world_.island(id)) add_body(*island);
    }
}

void Mirror::apply(const Events& events) {
    match_anchors();
    for (const MeshChanged& changed : events.meshes_changed) {
        if (changed.id.island != ground) continue;
        if (const auto old = tiles_.extract(changed.id)) destroy(old.mapped());
        if (!changed.removed) add_tile(changed.id);
    }
    for (const Box& region : events.bounds_changed) wake(region);
    for (const IslandId id : events.islands_removed) forget(id);
    for (const IslandChanged& changed : events.islands_changed) {
        const auto found = bodies_.find(changed.id);
        const std::optional<IslandInfo> island = world_.island(changed.id);
        if (found == bodies_.end() || !island) continue;
        shape_body(*island, found->second);
        if (changed.who != 0) found->second.who = changed.who;
    }
    for (const IslandFreed& freed : events.islands_freed) add_body(freed, freed.kick, freed.who);
}

// A fragment that is wedged in its hole would rattle for ever, and keep all that touches it awake.
void Mirror::calm_jammed(float seconds) {
    constexpr float watch = 2, leeway = 0.05f, fastest = 1;
    watched_seconds_ += seconds;
    for (auto& [id, body] : bodies_) {
        b2Body& own = *body.own;
        const float travel = b2Distance(own.GetWorldCenter(), body.watched_place) +
                             std::abs(own.GetAngle() - body.watched_angle) * body.size / 2;
        body.is_jammed = body.is_jammed && own.IsAwake() && travel < leeway;
        if (watched_seconds_ < watch) continue;
        if (body.is_jammed && own.GetLinearVelocity().Length() < fastest) own.SetAwake(false);
        body.watched_place = own.GetWorldCenter();
        body.watched_angle = own.GetAngle();
        body.is_jammed = true;
    }
    if (watched_seconds_ >= watch) watched_seconds_ = 0;
}

void Mirror::report(float seconds) {
    calm_jammed(seconds);
    for (auto& [id, body] : bodies_) {
        const b2Body& own = *body.own;
        body.age += seconds;
        if (!std::exchange(body.was_awake, own.IsAwake()) && !own.IsAwake()) continue;
        const flat::Pose pose{from_box2d(own.GetWorldPoint(-body.origin)), own.GetAngle()};
        flat::set_motion(world_, id, {pose, from_box2d(own.GetLinearVelocity()), own.GetAngularVelocity()});
    }
}

void Mirror::follow(IslandId id, bool sleeps) {
    const auto found = bodies_.find(id);
    const std::optional<IslandInfo> island = world_.island(id);
    if (found == bodies_.end() || !island) return;
    const flat::Motion motion = flat::body_of(*island).motion;
    b2Body& own = *found->second.own;
    own.SetTransform(to_box2d(motion.pose.position) + turned(found->second.origin, motion.pose.angle),
                     static_cast<float>(motion.pose.angle));
    own.SetLinearVelocity(to_box2d(motion.velocity));
    own.SetAngularVelocity(static_cast<float>(motion.spin));
    own.SetAwake(!sleeps);
}

void Mirror::forget(IslandId id) {
    if (const auto entry = bodies_.extract(id)) destroy(entry.mapped().own);
}

std::optional<IslandId> Mirror::island_of(const b2Body* own) const {
    const auto found = islands_.find(own);
    return found != islands_.end() ? std::optional(found->second) : std::nullopt;
}

const Mirror::Body* Mirror::find(const b2Body* own) const {
    const auto found = bodies_.find(island_of(own).value_or(ground));
    return found != bodies_.end() ? &found->second : nullptr;
}

// Anchors have no events, and after a load an id may name another box.
void Mirror::match_anchors() {
    std::erase_if(anchors_, [&](const auto& entry) {
        const std::optional<Box> box = world_.anchor(entry.first);
        if (box && box->min == entry.second.box.min && box->max == entry.second.box.max) return false;
        destroy(entry.second.own);
        return true;
    });
    for (const AnchorId id : world_.anchors()) {
        const std::optional<Box> box = anchors_.contains(id) ? std::nullopt : world_.anchor(id);
        if (!box) continue;
        const b2BodyDef def;
        anchors_[id] = {physics_.CreateBody(&def), *box};
        add_box(*box, b2Vec2_zero, *anchors_[id].own);
        wake(*box);
    }
}

void Mirror::add_tile(MeshId id) {
    add_fixtures(id, b2Vec2_zero, *(tiles_[id] = create({}, ground)));
}

void Mirror::add_body(const IslandInfo& island, DVec3 kick, std::uint64_t who) {
    forget(island.id);  // A load brings back ids that are in use.
    const flat::Body flat = flat::body_of(island);
    Body& body = bodies_[island.id];
    body.origin = to_box2d(flat.centroid);
    body.who = who;
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = to_box2d(flat.motion.pose.position) + turned(body.origin, flat.motion.pose.angle);
    def.angle = static_cast<float>(flat.motion.pose.angle);
    def.angularDamping = def_.spin_damping;
    body.own = create(def, island.id);
    shape_body(island, body);
    body.own->SetLinearVelocity(body.own->GetLinearVelocity() + to_box2d({kick.x, kick.y}));
}

void Mirror::shape_body(const IslandInfo& island, Body& body) {
    b2Body& own = *body.own;
    while (own.GetFixtureList() != nullptr) own.DestroyFixture(own.GetFixtureList());
    for (const MeshId id : world_.meshes(island.id)) add_fixtures(id, body.origin, own);
    if (own.GetFixtureList() == nullptr) add_box(island.bounds, body.origin, own);
    const b2Vec2 size = flattened(island.bounds.max) - flattened(island.bounds.min);
    body.size = std::max(size.x, size.y);
    body.volume = island.mass.volume;

    // Box2D takes the inertia about the body's origin, and some of it must survive the move back to the centroid.
    const flat::Body flat = flat::body_of(island);
    b2MassData mass{static_cast<float>(flat.kilograms), to_box2d(flat.centroid) - body.origin, 0};
    const float shift = mass.mass * mass.center.LengthSquared();
    mass.I = shift + std::max(static_cast<float>(flat.inertia), 1e-5f * shift);
    own.SetMassData(&mass);
    own.SetLinearVelocity(to_box2d(flat.motion.velocity));
    own.SetAngularVelocity(static_cast<float>(flat.motion.spin));
    own.SetAwake(true);
}

void Mirror::add_fixtures(MeshId id, b2Vec2 origin, b2Body& own) {
    const Polygons& polygons = world_.convex_polygons(id, def_.tolerance, b2_maxPolygonVertices);
    for (const Range ring : polygons.rings) {
        b2PolygonShape shape;
        if (make_polygon({polygons.points.data() + ring.first, ring.count}, origin, shape)) add_fixture(shape, own);
    }
}

void Mirror::add_box(const Box& box, b2Vec2 origin, b2Body& own) const {
    const b2Vec2 half = b2Max(0.5f * (flattened(box.max) - flattened(box.min)), {b2_linearSlop, b2_linearSlop});
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y, 0.5f * (flattened(box.min) + flattened(box.max)) - origin, 0);
    add_fixture(shape, own);
}

void Mirror::add_fixture(const b2Shape& shape, b2Body& own) const {
    b2FixtureDef def;
    def.shape = &shape;
    def.friction = def_.friction;
    def.restitution = def_.restitution;
    def.filter = def_.filter;
    own.CreateFixture(&def);
}

b2Body* Mirror::create(const b2BodyDef& def, IslandId island) {
    b2Body* own = physics_.CreateBody(&def);
    islands_[own] = island;
    return own;
}

// Box2D itself wakes whatever touches it.
void Mirror::destroy(b2Body* own) {
    islands_.erase(own);
    physics_.DestroyBody(own);
}

void Mirror::wake(const Box& region) {
    Waker waker;
    physics_.QueryAABB(&waker, {flattened(region.min), flattened(region.max)});
}

}  // namespace sunder::box2d
