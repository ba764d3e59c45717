#include "geometry/polygon/triangulate.h"

#include <algorithm>

#include "base/bucket_sort.h"

namespace sunder {
namespace {

double manhattan(DVec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

/// Grows with the clockwise angle from `from` to `to`, from above 0 to 4 for a whole turn.
double clockwise_measure(DVec2 from, DVec2 to) {
    const double along = dot(from, to);
    const double across = cross(to, from);
    const double cosine_like = along / greater(std::abs(along) + std::abs(across), 1e-300);
    return across > 0 ? 1 - cosine_like : 3 + cosine_like;
}

}  // namespace

void Triangulator::fill(std::span<const DVec2> points, std::span<const DirectedEdge> edges, Buffer<Triangle>& out) {
    out_ = &out;
    link_corners(points, edges);
    loop_count_ = corners_.empty() ? 0 : 1;
    if (corners_.empty() || fill_if_convex()) return;
    const u32 vanished = drop_repeated_corners();
    sort_events();
    label_loops();
    loop_count_ += vanished;
    links_.clear();
    regions_.clear();
    active_.clear();
    for (const Event& event : events_) {
        const bool is_retraced = corners_[event.corner].next == corners_[event.corner].previous;
        if (!is_retraced) sweep(event.corner);
    }
}

void Triangulator::link_corners(std::span<const DVec2> points, std::span<const DirectedEdge> edges) {
    // Only the entries that the edges name are reset, so a small face in a large set of points stays cheap.
    leaving_.resize(points.size());
    for (const DirectedEdge edge : edges) leaving_[edge.from] = none;

    corners_.clear();
    double reach = 0;
    for (const DirectedEdge edge : edges) {
        if (edge.from == edge.to) continue;
        // For now `next` holds the edge's end point, and `loop` the next corner that leaves the same point.
        const DVec2 position = points[edge.from];
        corners_.push_back({position, edge.from, none, edge.to, leaving_[edge.from], 0, none});
        leaving_[edge.from] = count_of(corners_) - 1;
        reach = greater(reach, manhattan(position));
    }
    noise_ = power_of_two_above(greater(reach, 1e-200)) * 0x1p-33;
    const double shifter = noise_ * 0x1.8p52;

    for (u32 corner = 0; corner < corners_.size(); ++corner) {
        corners_[corner].position = (corners_[corner].position + DVec2{shifter, shifter}) - DVec2{shifter, shifter};
        u32& next = leaving_[corners_[corner].next];
        assert(next != none && "the edges must enter each point as often as they leave it");
        corners_[corner].next = next;
        corners_[next].previous = corner;
        next = corners_[next].loop;
    }
}

bool Triangulator::fill_if_convex() {
    u32 length = 0;
    u32 valleys = 0;
    u32 corner = 0;
    do {
        const Corner& here = corners_[corner];
        if (!turns_left(here.previous, corner, here.next)) return false;
        const double y = here.position.y;
        valleys += y < corners_[here.previous].position.y && y <= corners_[here.next].position.y ? 1 : 0;
        corner = here.next;
        ++length;
    } while (corner != 0);
    if (length != corners_.size() || valleys != 1) return false;

    for (corner = corners_[0].next; corners_[corner].next != 0; corner = corners_[corner].next) {
        emit(0, corner, corners_[corner].next);
    }
    return true;
}

// An edge of no length has no direction, so it would make a guess of every decision at its ends. Returns the number
// of loops that had no other edges.
u32 Triangulator::drop_repeated_corners() {
    u32 vanished = 0;
    for (u32 corner = 0; corner < corners_.size(); ++corner) {
        Corner& here = corners_[corner];
        while (here.next != none && manhattan(corners_[here.next].position - here.position) <= noise_) {
            const u32 dropped = here.next;
            const u32 beyond = corners_[dropped].next;
            emit(corner, dropped, beyond);
            here.next = beyond;
            corners_[beyond].previous = corner;
            corners_[dropped].next = none;
            vanished += dropped == corner ? 1 : 0;
        }
    }
    return vanished;
}

void Triangulator::sort_events() {
    events_.clear();
    for (u32 corner = 0; corner < corners_.size(); ++corner) {
        if (corners_[corner].next != none) events_.push_back({corners_[corner].position, corner});
    }
    const auto height_of = [per_noise = 1 / noise_](const Event& event) {
        return static_cast<u64>(static_cast<i64>(event.position.y * per_noise) + (i64{1} << 34));
    };
    bucket_sort(events_, spare_events_, counts_, height_of, [](const Event& a, const Event& b) {
        if (a.position.y != b.position.y) return a.position.y < b.position.y;
        return a.position.x != b.position.x ? a.position.x < b.position.x : a.corner < b.corner;
    });
    u32 first = 0;
    for (u32 rank = 0; rank < events_.size(); ++rank) {
        corners_[events_[rank].corner].rank = rank;
        if (rank + 1 < events_.size() && events_[rank + 1].position == events_[first].position) continue;
        if (rank > first) untangle({&events_[first], rank + 1 - first});
        first = rank + 1;
    }
}

// Where loops touch, pairs the edges so that each corner is one wedge of matter with no other edge in it.
void Triangulator::untangle(std::span<Event> events) {
    constexpr u32 most = 64;
    if (events.size() > most) return;
    const DVec2 here = events[0].position;
    for (const Event& event : events) {
        const Corner& corner = corners_[event.corner];
        if (corners_[corner.next].position == here || corners_[corner.previous].position == here) return;
    }
    const auto source = [&](u32 corner) { return corners_[corners_[corner].previous].position; };
    const auto target = [&](u32 corner) { return corners_[corners_[corner].next].position; };

    // An edge and its reverse pair up first. At both ends that leaves them a loop of their own, which fills nothing.
    std::array<u32, most> rest;
    u32 count = 0;
    for (const Event& event : events) {
        for (const Event& other : events) {
            if (source(event.corner) == target(event.corner)) break;
            const bool is_taken = source(other.corner) == target(other.corner);
            if (!is_taken && source(event.corner) == target(other.corner)) swap_exits(event.corner, other.corner);
        }
    }
    for (const Event& event : events) {
        if (source(event.corner) != target(event.corner)) rest[count++] = event.corner;
    }
    for (u32 i = 0; i + 1 < count; ++i) {
        const auto angle = [&](u32 j) { return clockwise_measure(source(rest[i]) - here, target(rest[j]) - here); };
        u32 best = i;
        for (u32 j = i + 1; j < count; ++j) best = angle(j) < angle(best) ? j : best;
        if (best != i) swap_exits(rest[i], rest[best]);
    }
}

// If the corners are different points in one place, two triangles of no area make up for the changed edges.
void Triangulator::swap_exits(u32 a, u32 b) {
    emit(a, b, corners_[b].next);
    emit(b, a, corners_[a].next);
    std::swap(corners_[a].next, corners_[b].next);
    corners_[corners_[a].next].previous = a;
    corners_[corners_[b].next].previous = b;
}

void Triangulator::label_loops() {
    for (Corner& corner : corners_) corner.loop = none;
    loop_count_ = 0;
    for (const Event& event : events_) {
        loop_count_ += corners_[event.corner].loop == none ? 1 : 0;
        for (u32 corner = event.corner; corners_[corner].loop == none; corner = corners_[corner].next) {
            corners_[corner].loop = event.corner;
        }
    }
}

void Triangulator::sweep(u32 corner) {
    Corner& here = corners_[corner];
    Corner& previous = corners_[here.previous];
    const bool arrives_from_below = previous.rank < here.rank;
    const bool leaves_downward = corners_[here.next].rank < here.rank;
    if (arrives_from_below && leaves_downward) {
        finish(corner);
    } else if (arrives_from_below) {
        here.region = previous.region;
        regions_[here.region].right_edge = corner;
        extend_right(regions_[here.region], corner);
    } else if (leaves_downward) {
        previous.region = here.region;
        regions_[here.region].left_edge = here.previous;
        extend_left(regions_[here.region], corner);
    } else {
        start(corner);
    }
}

// Both edges lead up: the bottom of a new region, or of a notch that splits one.
void Triangulator::start(u32 corner) {
    const u32 previous = corners_[corner].previous;
    const u32 next = corners_[corner].next;
    const DVec2 in = corners_[corner].position - corners_[previous].position;
    const DVec2 out = corners_[next].position - corners_[corner].position;
    const double doubt = noise_ * (manhattan(in) + manhattan(out));

    // A needle is too sharp to tell which it is, and goes by whether it is clearly in matter.
    const double turn = cross(in, out);
    const bool is_needle = std::abs(turn) <= doubt && dot(in, out) < 0;
    const u32 outer = is_needle ? region_around(corner, noise_) : turn < 0 ? region_around(corner, -16 * noise_) : none;
    if (outer == none) {
        const u32 link = add_link(corner, none, none);
        add_region({previous, corner, link, link, link, 0});
        return;
    }

    const Region whole = regions_[outer];
    const Link top = links_[whole.top];
    const u32 twin = add_link(top.corner, none, top.right);
    if (top.right != none) links_[top.right].left = twin;
    links_[whole.top].right = none;

    const u32 right = add_region({previous, whole.right_edge, twin, top.right != none ? whole.right : twin, twin, 0});
    extend_left(regions_[right], corner);
    regions_[outer].right_edge = corner;
    regions_[outer].right = whole.top;
    corners_[corner].region = outer;
    extend_right(regions_[outer], corner);
}

// Both edges lead down: the top of a region, or of the gap between two.
void Triangulator::finish(u32 corner) {
    const u32 left_index = corners_[corners_[corner].previous].region;
    const u32 right_index = corners_[corner].region;
    Region& left = regions_[left_index];
    Region& right = regions_[right_index];
    if (left_index == right_index) {
        for (u32 link = left.left; link != left.right; link = links_[link].right) {
            emit(corner, links_[link].corner, links_[links_[link].right].corner);
        }
    } else {
        extend_right(left, corner);
        extend_left(right, corner);
        const u32 beyond = links_[right.left].right;
        links_[left.right].right = beyond;
        links_[beyond].left = left.right;
        left.right = right.right;
        left.right_edge = right.right_edge;
        corners_[left.right_edge].region = left_index;
    }
    remove_region(right_index);
}

// Where loops overlap, several regions hold the corner; one that is bounded by its own loop is the right one.
u32 Triangulator::region_around(u32 corner, double least_depth) const {
    const Corner& here = corners_[corner];
    u32 best = none;
    for (const u32 index : active_) {
        const Region& region = regions_[index];
        const double depth =
            lesser(depth_behind(region.left_edge, here.position), depth_behind(region.right_edge, here.position));
        const bool is_own =
            corners_[region.left_edge].loop == here.loop || corners_[region.right_edge].loop == here.loop;
        if (is_own && depth > noise_) return index;
        if (depth <= least_depth) continue;
        least_depth = depth;
        best = index;
    }
    return best;
}

double Triangulator::depth_behind(u32 edge, DVec2 position) const {
    const DVec2 from = corners_[edge].position;
    const DVec2 along = corners_[corners_[edge].next].position - from;
    return cross(along, position - from) / greater(manhattan(along), 1e-300);
}

u32 Triangulator::add_region(Region region) {
    const u32 index = count_of(regions_);
    region.slot = count_of(active_);
    regions_.push_back(region);
    active_.push_back(index);
    corners_[region.left_edge].region = index;
    corners_[region.right_edge].region = index;
    return index;
}

void Triangulator::remove_region(u32 region) {
    const u32 slot = regions_[region].slot;
    active_[slot] = active_.back();
    regions_[active_[slot]].slot = slot;
    active_.pop_back();
}

u32 Triangulator::add_link(u32 corner, u32 left, u32 right) {
    links_.push_back({corner, left, right});
    return count_of(links_) - 1;
}

// A new corner sees the whole chain up to its top, and beyond that as far as the chain turns toward it.
void Triangulator::extend_left(Region& region, u32 corner) {
    u32 link = region.left;
    for (bool past_top = false; link != region.right; link = links_[link].right) {
        past_top = past_top || link == region.top;
        const u32 near = links_[link].corner;
        const u32 far = links_[links_[link].right].corner;
        if (past_top && !turns_left(corner, near, far)) break;
        emit(corner, near, far);
    }
    region.top = add_link(corner, none, link);
    region.left = region.top;
    links_[link].left = region.top;
}

void Triangulator::extend_right(Region& region, u32 corner) {
    u32 link = region.right;
    for (bool past_top = false; link != region.left; link = links_[link].left) {
        past_top = past_top || link == region.top;
        const u32 near = links_[link].corner;
        const u32 far = links_[links_[link].left].corner;
        if (past_top && !turns_left(far, near, corner)) break;
        emit(far, near, corner);
    }
    region.top = add_link(corner, link, none);
    region.right = region.top;
    links_[link].right = region.top;
}

void Triangulator::emit(u32 a, u32 b, u32 c) {
    const Triangle triangle{corners_[a].point, corners_[b].point, corners_[c].point};
    if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
        out_->push_back(triangle);
    }
}

// Nearly straight on is not a turn, so that the corners along a straight side get no triangles of no area. Nearly
// straight back is one: leaving it on the chain would fold the next fan over.
bool Triangulator::turns_left(u32 a, u32 b, u32 c) const {
    const DVec2 in = corners_[b].position - corners_[a].position;
    const DVec2 out = corners_[c].position - corners_[b].position;
    return cross(in, out) > greater(dot(in, out) * 0x1p-17, 0.0);
}

}  // namespace sunder
