#include "matter/tiled_matter.h"

#include "matter/material_fields.h"

namespace sunder {

u64 Cut::hash() const {
    FieldHasher add;
    add(type, at, direction, sweep, radius, half_size, keeps_matter, power, core, chunks, norm, substance, struck,
        seed);
    add(tags, cutter, scars, lace_radius, lace_corners, least_size, max_depth);
    for (const Frame& frame : {tool, placement}) add(frame.x, frame.y, frame.origin);
    for (const Vec2 point : ring_points) add(point);
    for (const u32 end : ring_ends) add(end);
    for (const Vec4 plane : planes) add(plane);
    for (const Box& box : shelters) add(box);
    return add.value();
}

Cut CutLists::keep(Cut cut) {
    const auto copy = [](auto& own, auto& given) {
        own.assign(given);
        given = own;
    };
    copy(ring_points_, cut.ring_points);
    copy(ring_ends_, cut.ring_ends);
    copy(planes_, cut.planes);
    copy(shelters_, cut.shelters);
    return cut;
}

}  // namespace sunder
