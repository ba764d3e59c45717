#include "adapters/recast/obstacles.h"

#include <algorithm>
#include <set>

namespace sunder::recast {

namespace {

Vec3 lowest(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

Vec3 highest(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

Soup soup_of(const Box& box) {
    Soup soup{
        {},
        {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6},
        box};
    for (int corner = 0; corner < 8; ++corner) {
        const auto side = [&](int bit) { return (corner & bit) != 0 ? box.max : box.min; };
        soup.points.push_back({side(1).x, side(2).y, side(4).z});
    }
    return soup;
}

/// Twice the area of a triangle seen from above, which is positive if it looks up.
float plan_area(Vec3 a, Vec3 b, Vec3 c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

}  // namespace

std::optional<Box> intersection(const Box& a, const Box& b) {
    const Box both{highest(a.min, b.min), lowest(a.max, b.max)};
    if (both.min.x > both.max.x || both.min.y > both.max.y || both.min.z > both.max.z) return {};
    return both;
}

bool Obstacles::is_tiled(PartId part) const {
    const std::optional<PartInfo> info = world_.part(part);
    return info && info->has_tiled_colliders;
}

void Obstacles::fetch(MeshId id, std::vector<Box>& changed) {
    if (const auto old = meshes_.extract(id)) changed.push_back(old.mapped().bounds);
    const Colliders& colliders = world_.colliders(id);
    if (colliders.triangle_indices.empty()) return;
    Soup& soup = meshes_[id];
    soup.points.assign(colliders.points.begin(), colliders.points.end());
    soup.indices.assign(colliders.triangle_indices.begin(), colliders.triangle_indices.end());
    soup.bounds = {soup.points.front(), soup.points.front()};
    for (const Vec3 point : soup.points)
        soup.bounds = {lowest(soup.bounds.min, point), highest(soup.bounds.max, point)};
    changed.push_back(soup.bounds);
}

void Obstacles::fetch_anchors(std::vector<Box>& changed) {
    std::erase_if(anchors_, [&](const auto& entry) {
        if (world_.anchor(entry.first)) return false;
        changed.push_back(entry.second.bounds);
        return true;
    });
    for (const AnchorId id : world_.anchors()) {
        if (anchors_.contains(id)) continue;
        changed.push_back(anchors_.emplace(id, soup_of(world_.anchor(id).value_or(Box{}))).first->second.bounds);
    }
}

void Obstacles::fetch_all() {
    meshes_.clear();
    anchors_.clear();
    std::set<MeshId> ids;
    for (const MeshId id : world_.meshes(ground)) ids.insert(is_tiled(id.part) ? id : MeshId{id.part, ground});
    std::vector<Box> changed;
    for (const MeshId id : ids) fetch(id, changed);
    fetch_anchors(changed);
}

std::vector<Box> Obstacles::follow_step() {
    const Events& events = world_.events();
    std::vector<Box> fetched, changed;
    for (const MeshChanged& mesh : events.meshes_changed) {
        if (mesh.id.island == ground && (is_tiled(mesh.id.part) || meshes_.contains(mesh.id))) fetch(mesh.id, fetched);
    }
    for (const PartId part : events.colliders_changed) {
        if (!is_tiled(part)) fetch({part, ground}, fetched);
    }

    // A long wall is fetched whole, but only the stretch that was hit is different. A bullet hole is not fetched at
    // all.
    for (const Box& hit : events.bounds_changed) {
        for (const Box& mesh : fetched) {
            if (const std::optional<Box> both = intersection(hit, mesh)) changed.push_back(*both);
        }
    }
    fetch_anchors(changed);
    return changed;
}

std::vector<const Soup*> Obstacles::within(const Box& region) const {
    std::vector<const Soup*> found;
    const auto search = [&](const auto& soups) {
        for (const auto& [id, soup] : soups) {
            if (intersection(soup.bounds, region)) found.push_back(&soup);
        }
    };
    search(anchors_);
    search(meshes_);
    return found;
}

std::optional<float> Obstacles::floor_under(Vec3 point, float depth) const {
    std::optional<float> floor;
    for (const Soup* soup : within({{point.x, point.y - depth, point.z}, point})) {
        for (std::size_t first = 0; first < soup->indices.size(); first += 3) {
            const auto corner = [&](int index) { return soup->points[soup->indices[first + index]]; };
            const Vec3 a = corner(0), b = corner(1), c = corner(2);
            const float of_a = plan_area(point, b, c), of_b = plan_area(a, point, c), of_c = plan_area(a, b, point);
            if (std::min({of_a, of_b, of_c}) < 0 || of_a + of_b + of_c <= 0) continue;
            const float height = (of_a * a.y + of_b * b.y + of_c * c.y) / (of_a + of_b + of_c);
            if (height <= point.y && height >= floor.value_or(point.y - depth)) floor = height;
        }
    }
    return floor;
}

}  // namespace sunder::recast
