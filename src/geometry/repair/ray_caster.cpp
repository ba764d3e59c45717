#include "geometry/repair/ray_caster.h"

namespace sunder::mending {
namespace {

Buffer<BoxIndex::Item> boxes_of(const Soup& soup, std::span<const Face> faces) {
    Buffer<BoxIndex::Item> items;
    items.reserve(faces.size());
    for (u32 face = 0; face < faces.size(); ++face)
        items.push_back({bounds_of_triangle(soup, faces[face].points), face});
    return items;
}

}  // namespace

RayCaster::RayCaster(const Soup& soup, std::span<const Face> faces)
    : soup_(soup), faces_(faces), tree_(boxes_of(soup, faces)) {}

RayCaster::Hit RayCaster::intersect(u32 face, DVec3 origin, DVec3 direction) const {
    const DVec3 a = soup_.at(faces_[face].points[0]) - origin;
    const DVec3 b = soup_.at(faces_[face].points[1]) - origin;
    const DVec3 c = soup_.at(faces_[face].points[2]) - origin;
    // The two faces of an edge get exactly opposite values for it, so no ray slips between them.
    const DVec3 sides{dot(cross(b, c), direction), dot(cross(c, a), direction), dot(cross(a, b), direction)};
    const double total = sum_of(sides);
    if ((smallest(sides) < 0 && largest(sides) > 0) || total == 0) return {};
    const double distance = dot(a * sides.x + b * sides.y + c * sides.z, direction) / total;
    return distance > 0 ? Hit{face, distance, total < 0} : Hit{};
}

i32 RayCaster::winding_number(DVec3 point, Budget& budget) const {
    // A direction that no modelled edge is likely to lie along.
    const DVec3 direction = normalized(DVec3{0.8191725134, 0.3710436067, 0.1497004779});
    const Ray ray(point, direction);
    i32 winding = 0;
    tree_.search(
        budget, [&](const Box& box) { return ray.meets(box, std::numeric_limits<double>::max(), 0); },
        [&](u32 face) {
            const Hit hit = intersect(face, point, direction);
            if (hit.face != none) winding += hit.is_front ? -1 : 1;
        });
    return winding;
}

}  // namespace sunder::mending
