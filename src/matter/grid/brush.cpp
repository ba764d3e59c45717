#include "matter/grid/brush.h"

#include <algorithm>

#include "geometry/carve/convex_tool.h"

namespace sunder::cells {
namespace {

Frame tool_along(DVec3 at, DVec3 direction) {
    Frame tool;
    tool.origin = at;
    tool.turns = direction != DVec3{};
    if (!tool.turns) return tool;
    tool.x = normalized(direction, DVec3{1, 0, 0});
    tool.y = perpendicular(tool.x);
    tool.z = cross(tool.x, tool.y);
    return tool;
}

double distance_to_box(DVec3 point, DVec3 half_size) {
    const DVec3 beyond = abs(point) - half_size;
    return length(max(beyond, {})) + lesser(largest(beyond), 0.0);
}

double squared_distance_to(DVec2 from, DVec2 to, DVec2 point) {
    const DVec2 along = to - from;
    const double share = dot(point - from, along) / greater(dot(along, along), 1e-300);
    const DVec2 away = point - from - along * std::clamp(share, 0.0, 1.0);
    return dot(away, away);
}

}  // namespace

Reach::Reach(const Form& form, const Cut& cut)
    : tool(cut.tool), half_size(cut.half_size), radius(cut.radius), is_plane(cut.type == Cut::Type::slice) {
    if (is_plane) tool = tool_along(cut.at, cut.direction);
    if (cut.type == Cut::Type::crater) {
        tool = tool_along(cut.at, cut.sweep);
        half_size = {length(cut.sweep), 0, 0};
    }
    high_ = half_size + DVec3{radius, radius, radius};
    low_ = -high_;
    if (!cut.ring_ends.empty()) {
        Box box = empty_box();
        for (const Vec2 corner : cut.ring_points.first(cut.ring_ends[0])) enclose(box, Vec3{corner.x, corner.y, 0});
        low_ = {box.min.x, box.min.y, -half_size.z};
        high_ = {box.max.x, box.max.y, half_size.z};
    }

    const double band = form.is_field() ? contour::field_band * form.side() : 1e-3 * form.side();
    const DVec3 middle = tool.apply((low_ + high_) * 0.5);
    const DVec3 half = (high_ - low_) * 0.5 - DVec3{1, 1, 1} * (cut.ring_ends.empty() ? radius : 0);
    const DVec3 spread = abs(tool.x) * half.x + abs(tool.y) * half.y + abs(tool.z) * half.z +
                         DVec3{1, 1, 1} * (band + (cut.ring_ends.empty() ? radius : 0));
    sites = {floor_of(form.place_of(middle - spread) - form.site_shift()) + all_axes(1),
             floor_of(form.place_of(middle + spread) - form.site_shift()) + all_axes(1)};
    if (is_plane) sites = {all_axes(-1'000'000), all_axes(1'000'000)};
    margin_ = band + form.apron() * 1.75 * form.side();
    is_fill_ = cut.type == Cut::Type::fill;
    const CellBox bricks = form.bricks_over(sites);
    around_sites_ = form.box_of({form.first_of(bricks.low), form.first_of(bricks.high)});
    around_sites_ = padded(around_sites_, smallest(form.cell) / -4);
}

Region Reach::region() const {
    if (is_plane) return Region::of_plane(tool.origin, tool.x, margin_);
    if (is_fill_ || (tool.x == DVec3{1, 0, 0} && tool.y == DVec3{0, 1, 0})) return Region::of_box(around_sites_);
    const DVec3 margin{margin_, margin_, margin_};
    return Region::of_box(low_ - margin, high_ + margin).undone(tool.inverse());
}

void Brush::set(const Form& form, const Cut& cut) {
    form_ = form;
    cut_ = &cut;
    reach_ = Reach(form, cut);
    origin_ = reach_.tool.undo(form.point_at(form.site_shift()));
    for (u32 axis = 0; axis < 3; ++axis)
        steps_[axis] = reach_.tool.turn_back(times(unit_axis<double>(axis), to_double(form.cell)));
    edges_.clear();
    for (u32 ring = 0, first = 0; ring < cut.ring_ends.size(); first = cut.ring_ends[ring++]) {
        const u32 end = cut.ring_ends[ring];
        for (u32 index = first; index < end; ++index) {
            const Vec2 from = cut.ring_points[index];
            const Vec2 to = cut.ring_points[index + 1 < end ? index + 1 : first];
            edges_.push_back({{from.x, from.y}, {to.x, to.y}, ring});
        }
    }
    windings_.assign(cut.ring_ends.size(), 0);
}

DVec2 Brush::turn_to(const CellBox& sites) {
    const DVec3 half = to_double(sites.high - sites.low - all_axes(1)) * 0.5;
    const DVec3 place = to_double(sites.low) + half;
    const DVec3 middle = origin_ + steps_[0] * place.x + steps_[1] * place.y + steps_[2] * place.z;
    const double radius = 1.01 * length(times(half, to_double(form_.cell))) + 1e-6;
    if (edges_.empty()) {
        const double distance =
            greater(reach_.is_plane ? middle.x : distance_to_box(middle, reach_.half_size) - reach_.radius,
                    carve::height_above(cut_->planes, middle));
        return {distance - radius, distance + radius};
    }
    const double near = radius + contour::field_band * form_.side();
    near_edges_.clear();
    for (const Edge& edge : edges_) {
        if (squared_distance_to(edge.from, edge.to, {middle.x, middle.y}) <= near * near) near_edges_.push_back(edge);
    }
    constexpr double far = 1e30;
    if (!near_edges_.empty() || std::abs(middle.z) + near > reach_.half_size.z) return {-far, far};
    return inside_rings(sites.low, 1) != 0 ? DVec2{-far, -far} : DVec2{far, far};
}

void Brush::find_distances(const Int3& first, i32 count, Distances& out) {
    if (!edges_.empty()) return find_prism_distances(first, count, out);
    const DVec3 start = row_start(first);
    const DVec3 step = steps_[0];
    const DVec3 half_size = reach_.half_size;
    const double radius = reach_.radius;

    // Four at a time, so that it compiles to vector instructions.
    const auto for_each_site = [&](auto distance_of) {
        for (i32 block = 0; block < count; block += 4) {
            constexpr std::array<double, 4> lanes{0, 1, 2, 3};
            const double x = first.x + block;
            for (u32 lane = 0; lane < 4; ++lane) out[block + lane] = distance_of(start + step * (x + lanes[lane]));
        }
    };
    if (reach_.is_plane) {
        for_each_site([](DVec3 point) { return point.x; });
    } else if (!cut_->planes.empty()) {
        for_each_site([&](DVec3 point) {
            return greater(distance_to_box(point, half_size), carve::height_above(cut_->planes, point));
        });
    } else if (half_size == DVec3{}) {
        for_each_site([=](DVec3 point) { return length(point) - radius; });
    } else {
        for_each_site([=](DVec3 point) { return distance_to_box(point, half_size) - radius; });
    }
}

void Brush::find_prism_distances(Int3 first, i32 count, Distances& out) {
    const u64 within = inside_rings(first, count);
    for (i32 i = 0; i < count; ++i) {
        const DVec3 point = row_start(first) + steps_[0] * (first.x + i);
        double least = 1e30;
        for (const Edge& edge : near_edges_)
            least = lesser(least, squared_distance_to(edge.from, edge.to, {point.x, point.y}));
        out[i] = greater(std::sqrt(least) * ((within >> i & 1) != 0 ? -1 : 1), std::abs(point.z) - reach_.half_size.z);
    }
}

u64 Brush::inside(Int3 first, i32 count) {
    u64 bits = 0;
    if (!edges_.empty()) {
        for (i32 i = 0; i < count; ++i)
            bits |= u64{std::abs(row_start(first).z + steps_[0].z * (first.x + i)) <= reach_.half_size.z} << i;
        return bits & inside_rings(first, count);
    }
    Distances distances;
    find_distances(first, count, distances);
    for (i32 i = count; i-- > 0;) bits = 2 * bits + (distances[i] <= 0 ? 1 : 0);
    return bits;
}

// The row is a line in the plane of the rings, and each edge that crosses it changes a winding from there on.
u64 Brush::inside_rings(Int3 first, i32 count) {
    const DVec2 start{row_start(first).x, row_start(first).y};
    const DVec2 step{steps_[0].x, steps_[0].y};
    const bool is_end_on = dot(step, step) < 1e-14 * length_squared(steps_[0]);
    const DVec2 way = is_end_on ? DVec2{1, 0} : step;
    crossings_.clear();
    for (const Edge& edge : edges_) {
        const double from = cross(way, edge.from - start);
        const double to = cross(way, edge.to - start);
        if ((from <= 0) == (to <= 0)) continue;
        const DVec2 low = from <= 0 ? edge.from : edge.to;
        const DVec2 high = from <= 0 ? edge.to : edge.from;
        const DVec2 point = low + (high - low) * (lesser(from, to) / -std::abs(from - to));
        crossings_.push_back({dot(point - start, way) / dot(way, way), edge.ring, from <= 0 ? 1 : -1});
    }

    // Their order among equals changes no sum.
    std::sort(crossings_.begin(), crossings_.end(),
              [](const Crossing& a, const Crossing& b) { return a.along < b.along; });
    u64 bits = 0;
    i32 holes = 0;
    const Crossing* next = crossings_.begin();
    for (i32 i = 0; i < count; ++i) {
        for (; next != crossings_.end() && next->along <= (is_end_on ? 0 : first.x + i); ++next) {
            i32& winding = windings_[next->ring];
            holes += next->ring > 0 ? i32{winding + next->change != 0} - i32{winding != 0} : 0;
            winding += next->change;
        }
        bits |= u64{windings_[0] != 0 && holes == 0} << i;
    }
    for (const Crossing& crossing : crossings_) windings_[crossing.ring] = 0;
    return bits;
}

u64 Brush::sheltered(Int3 first, i32 count) const {
    u64 bits = 0;
    for (const Box& shelter : cut_->shelters) {
        for (i32 i = 0; i < count; ++i) {
            const DVec3 point = form_.point_at(to_double(first + Int3{i, 0, 0}) + form_.site_shift());
            bits |= u64{squared_distance(shelter, cut_->placement.apply(point)) == 0} << i;
        }
    }
    return bits;
}

}  // namespace sunder::cells
