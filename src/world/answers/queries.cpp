#include <algorithm>
#include <tuple>

#include "world/damage/aim.h"
#include "world/world_data.h"

// The functions of World that ask about space.

namespace sunder {
namespace {

/// Calls `visit(node, pose)` for each piece that may overlap a region of world space, with the pose of its island.
template <class Visit>
void for_each_piece_near(WorldData& world, const Region& region, Visit visit) {
    for_each_island_near(world.state, region, [&](IslandId island, const Frame& pose) {
        for (const u32 node :
             world.answers.finder.in_island(world.state, island, island == ground ? region : region.undone(pose))) {
            visit(node, pose);
        }
    });
}

bool is_within(WorldData& world, u32 node, DVec3 point, double radius) {
    return length(world.state.nearest(node, point, world.answers.room) - point) <= radius + 1e-9;
}

template <class Test>
std::span<const PieceId> overlaps(WorldData& world, const Region& region, Test test) {
    Buffer<PieceId>& found = world.answers.overlaps;
    found.clear();
    for_each_piece_near(world, region, [&](u32 node, const Frame& pose) {
        if (test(node, pose)) found.push_back(world.state.graph.node(node).id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

}  // namespace

std::optional<RayHit> World::cast_ray(DVec3 from, DVec3 direction, double range) const {
    const WorldScope scope(data_->def);
    const Ray ray{from, normalized(direction)};
    if (!is_finite(from) || !is_finite(ray.direction) || ray.direction == DVec3{} || !(range >= 0)) return std::nullopt;
    range = lesser(range, 4 * limits::world_coordinate);
    std::optional<RayHit> hit;
    const State& state = data_->state;

    // The nearest come first, so that those behind the hit are never traced.
    Buffer<PieceAhead>& ahead = data_->answers.ahead;
    ahead.clear();
    for_each_piece_near(*data_, Region::along(ray, range), [&](u32 slot, const Frame& pose) {
        ahead.push_back({line_through(padded(state.bounds_of(slot), state.contact_gap), ray.undone(pose)).x, slot});
    });
    std::sort(ahead.begin(), ahead.end(),
              [](PieceAhead a, PieceAhead b) { return std::tie(a.distance, a.node) < std::tie(b.distance, b.node); });
    for (const auto [distance, slot] : ahead) {
        if (hit && distance > range) break;
        const Graph::Node& node = state.graph.node(slot);
        const Frame& pose = state.bodies.frame_of(node.island);
        const std::span<const RaySpan> spans = state.trace(slot, ray.undone(pose), data_->answers.room);
        if (spans.empty() || spans[0].entry > range || (hit && spans[0].entry == range && hit->piece < node.id))
            continue;
        range = spans[0].entry;
        const DVec3 normal = pose.turn(state.part(node.id.part).frame.turn(spans[0].normal));
        hit = {node.id, node.island, range, from + ray.direction * range, normal};
    }
    return hit;
}

std::span<const PieceId> World::overlap_sphere(DVec3 center, double radius) const {
    const WorldScope scope(data_->def);
    return overlaps(*data_, Region::around(center, radius),
                    [&](u32 node, const Frame& pose) { return is_within(*data_, node, pose.undo(center), radius); });
}

std::span<const PieceId> World::overlap_box(DVec3 center, DVec3 half_size) const {
    const WorldScope scope(data_->def);
    const Box box{to_float(center - half_size), to_float(center + half_size)};
    return overlaps(*data_, Region::of_box(box), [&](u32 node, const Frame& pose) {
        const PlacedSurface own = data_->state.surface_of(node, data_->answers.room);
        return reaches_into({own.surface, pose.after(own.frame)}, box) || is_within(*data_, node, pose.undo(center), 0);
    });
}

std::span<const Passage> World::penetrate(const Bullet& bullet) const {
    const WorldScope scope(data_->def);
    Answers& answers = data_->answers;
    answers.bullet.targets.clear();
    if (!aim(data_->state, bullet, answers.bullet) || !check(answers.bullet)) return {};
    return answers.planner.trace(data_->state, answers.bullet);
}

// The rays go to the middle of the disc that the ball shows to the source, and to two rings that share the rest evenly.
float World::cover(DVec3 source, DVec3 point, double radius) const {
    const WorldScope scope(data_->def);
    const DVec3 toward = normalized(point - source, DVec3{1, 0, 0});
    const DVec3 right = perpendicular(toward) * radius;
    const DVec3 up = cross(toward, right);
    u32 rays = 0;
    u32 hidden = 0;
    const auto cast_to = [&](DVec2 spot) {
        const DVec3 offset = point + right * spot.x + up * spot.y - source;
        ++rays;
        hidden += cast_ray(source, offset, length(offset)) ? 1 : 0;
    };
    cast_to({0, 0});
    for (DVec2 spot : {DVec2{0.34, 0.34}, DVec2{0.77, 0.32}, DVec2{0.32, 0.77}}) {
        for (u32 quarter = 0; quarter < 4; ++quarter) cast_to(spot = {-spot.y, spot.x});
    }
    return static_cast<float>(hidden) / static_cast<float>(rays);
}

}  // namespace sunder
