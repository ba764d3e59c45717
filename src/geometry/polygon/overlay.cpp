#include "geometry/polygon/overlay.h"

#include <algorithm>

#include "base/find_by_id.h"

namespace sunder::planar {

void Overlay::add_figure(const Figure& figure) {
    figure.for_each_ring([&](std::span<const Point> ring, u32 label) { rounder_.add_ring(ring, {label}, true); });
}

bool Overlay::run(Rule rule, Figures& out) {
    out.clear();
    if (!rounder_.run()) return false;
    sweep(rule);
    trace(out);
    return true;
}

// A line moves from left to right. The winding above an edge is that below it plus its own.
void Overlay::sweep(Rule rule) {
    const std::span<const Point> vertices = rounder_.vertices();
    const std::span<const SnapRounder::Edge> edges = rounder_.edges();
    arrivals_.assign(vertices.size(), 0);
    for (const SnapRounder::Edge& edge : edges) ++arrivals_[edge.to];
    sides_.resize(2 * edges.size());
    joined_.reset(count_of(edges) + 1);
    gaps_.assign(1, {});
    active_.clear();

    for (u32 vertex = 0, edge = 0; vertex < vertices.size(); ++vertex) {
        const Point here = vertices[vertex];
        const u32 arriving = arrivals_[vertex];
        u32 leaving = 0;
        while (edge + leaving < edges.size() && edges[edge + leaving].from == vertex) ++leaving;
        if (arriving + leaving == 0) continue;

        const auto is_below = [&](const Active& own) { return wide_cross(own.along, here - own.from) > 0; };
        const auto place = static_cast<u32>(first_not(active_, is_below) - active_.data());
        u32 below = place > 0 ? active_[place - 1].gap : 0;
        const u32 above = arriving > 0 ? active_[place + arriving - 1].gap : below;

        spokes_.clear();
        for (u32 index = place + arriving; index-- > place;) {
            if (is_border(active_[index].edge)) spokes_.push_back(2 * active_[index].edge + 1);
        }
        if (leaving != arriving) {
            const std::size_t beyond = active_.size() - place - arriving;
            active_.reserve(active_.size() + leaving);
            std::memmove(active_.data() + place + leaving, active_.data() + place + arriving, beyond * sizeof(Active));
            active_.resize(place + leaving + beyond);
        }
        if (leaving == 0) joined_.join(below, above);
        for (u32 index = 0; index < leaving; ++index, ++edge) {
            const u32 gap = index + 1 == leaving ? above : count_of(gaps_);
            if (gap != above) {
                const Winding winding = gaps_[below].winding + edges[edge].winding;
                const Fill fill = rule(winding);
                gaps_.push_back({winding, fill.label != 0 ? fill : Fill{}});
            }
            active_[place + index] = {here, vertices[edges[edge].to] - here, edge, gap};
            sides_[2 * edge] = {gap, none, false};
            sides_[2 * edge + 1] = {below, none, false};
            const Fill low = gaps_[below].fill;
            const Fill high = gaps_[gap].fill;
            if (low != high) spokes_.push_back(2 * edge);
            if (low.label != 0 && high.label != 0 && low.group == high.group) joined_.join(below, gap);
            below = gap;
        }
        link_around(vertex);
    }
}

// A contour that arrives along a spoke leaves along the next one clockwise, so it keeps to one wedge of matter.
void Overlay::link_around(u32 vertex) {
    if (spokes_.empty()) return;
    const auto tip = [&](u32 side) {
        const SnapRounder::Edge& edge = rounder_.edges()[side / 2];
        return rounder_.vertices()[edge.from + edge.to - vertex];
    };
    const bool is_straight =
        spokes_.size() == 2 && turn(rounder_.vertices()[vertex], tip(spokes_[0]), tip(spokes_[1])) == 0;
    u32 before = spokes_.back();
    for (const u32 spoke : spokes_) {
        Side& arrival = sides_[spoke ^ 1];
        arrival.next = gaps_[arrival.gap].fill.label != 0 ? before : none;
        arrival.goes_straight = is_straight;
        before = spoke;
    }
}

void Overlay::trace(Figures& out) {
    figure_of_.assign(gaps_.size(), none);
    traced_.clear();
    points_.clear();
    for (u32 side = 0; side < sides_.size(); ++side) {
        if (sides_[side].next == none) continue;
        u32& figure = figure_of_[joined_.find(sides_[side].gap)];
        if (figure == none) {
            figure = out.size();
            out.entries.push_back({{}, {}, gaps_[sides_[side].gap].fill.group});
        }
        trace_contour(side, figure);
    }

    by_figure_.build(count_of(traced_), out.size(), [&](u32 contour) { return traced_[contour].figure; });
    for (u32 figure = 0; figure < out.size(); ++figure) {
        const u32 first_point = count_of(out.points);
        const u32 first_contour = count_of(out.contours);
        for (const u32 contour : by_figure_[figure]) {
            out.points.append(part_of(points_, traced_[contour].points));
            out.contours.push_back({count_of(out.points) - first_point, traced_[contour].label});
        }
        out.entries[figure].points = range_since(first_point, out.points);
        out.entries[figure].contours = range_since(first_contour, out.contours);
    }
}

void Overlay::trace_contour(u32 first, u32 figure) {
    const u32 first_point = count_of(points_);
    for (u32 side = first; sides_[side].next != none; side = std::exchange(sides_[side].next, none)) {
        const SnapRounder::Edge& edge = rounder_.edges()[side / 2];
        if (!sides_[side].goes_straight) points_.push_back(rounder_.vertices()[side % 2 == 0 ? edge.to : edge.from]);
    }
    traced_.push_back({figure, gaps_[sides_[first].gap].fill.label, range_since(first_point, points_)});
}

}  // namespace sunder::planar
