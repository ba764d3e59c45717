#include "geometry/repair/loops.h"

#include <algorithm>

#include "geometry/repair/box_index.h"
#include "geometry/repair/edge_table.h"

namespace sunder::mending {
namespace {

void add_loop(const Soup& soup, std::span<const Lip> lips, u32 surface, Loops& loops) {
    Loop loop{count_of(loops.lips), count_of(lips), surface, count_of(loops.list), {}, {}, empty_box(), 0};
    for (const Lip lip : lips) {
        loop.center += soup.at(lip.point);
        enclose(loop.bounds, soup.points[lip.point]);
    }
    loop.center = loop.center * (1.0 / loop.count);
    DVec3 previous = soup.at(lips.back().point) - loop.center;
    for (const Lip lip : lips) {
        const DVec3 current = soup.at(lip.point) - loop.center;
        loop.vector += cross(std::exchange(previous, current), current) * 0.5;
    }
    const DVec3 normal = normalized(loop.vector, {0, 0, 1});
    for (const Lip lip : lips) loop.warp = greater(loop.warp, std::abs(dot(soup.at(lip.point) - loop.center, normal)));
    loop.warp /= length(size_of(loop.bounds));
    loops.lips.append(lips);
    loops.list.push_back(loop);
}

class Tracer {
public:
    Tracer(const Soup& soup, const Surfaces& surfaces)
        : soup_(soup), surfaces_(surfaces), leaving_(soup.points.size(), none), places_(soup.points.size(), none) {}

    void trace(std::span<const u32> faces, u32 surface, Loops& loops) {
        steps_.clear();
        for (const u32 face : faces) {
            for (u32 half_edge = 3 * face; half_edge < 3 * face + 3; ++half_edge) {
                if (surfaces_.twins[half_edge] != none) continue;
                const auto [to, from] = ends_of(surfaces_.faces, half_edge);
                steps_.push_back({{from, face}, to, std::exchange(leaving_[from], count_of(steps_))});
            }
        }
        for (const Step& step : steps_) walk(step.lip.point, surface, loops);
    }

private:
    struct Step {
        Lip lip;
        u32 to;
        u32 next_leaving;
    };

    /// As many steps enter a point as leave it, so a walk can only end where it began. Cutting off a loop whenever the
    /// walk meets itself keeps holes that touch at a point apart.
    void walk(u32 point, u32 surface, Loops& loops) {
        while (leaving_[point] != none) {
            const Step& step = steps_[leaving_[point]];
            leaving_[point] = step.next_leaving;
            places_[point] = count_of(path_);
            path_.push_back(step.lip);
            point = step.to;
            const u32 start = places_[point];
            if (start == none) continue;
            const std::span<const Lip> lips = std::span<const Lip>(path_).subspan(start);
            for (const Lip lip : lips) places_[lip.point] = none;
            add_loop(soup_, lips, surface, loops);
            path_.resize(start);
        }
    }

    const Soup& soup_;
    const Surfaces& surfaces_;
    Buffer<u32> leaving_;  ///< For each point, the head of a list of unused steps.
    Buffer<u32> places_;   ///< Of each point on the path.
    Buffer<Step> steps_;
    Buffer<Lip> path_;
};

/// The volume of each surface if its holes were closed by cones, or zero if that leaves it flat.
Buffer<double> rough_volumes(const Soup& soup, const Surfaces& surfaces, const Groups& members, const Loops& loops) {
    const auto apex_of = [&](u32 surface) { return soup.at(surfaces.faces[members[surface][0]].points[0]); };
    Buffer<double> volumes(surfaces.count, 0);
    for (const Loop& loop : loops.list)
        volumes[loop.surface] += dot(loop.vector, loop.center - apex_of(loop.surface)) / 3;
    for (u32 surface = 0; surface < surfaces.count; ++surface) {
        double area = 0;
        for (const u32 face : members[surface]) {
            volumes[surface] += cone_volume(soup, surfaces.faces[face].points, apex_of(surface));
            area += area_of(soup, surfaces.faces[face].points);
        }
        if (std::abs(volumes[surface]) < 1e-3 * area * std::sqrt(area)) volumes[surface] = 0;
    }
    return volumes;
}

bool lies_within(const Soup& soup, const Loops& loops, const Loop& inner, const Loop& outer, Budget& budget) {
    const DVec3 normal = normalized(outer.vector);
    const double margin = plane_warp * length(size_of(outer.bounds));
    if (std::abs(dot(normal, normalized(inner.vector))) < 0.99) return false;
    if (std::abs(dot(inner.center - outer.center, normal)) > margin) return false;
    if (!contains(padded(outer.bounds, static_cast<float>(margin)), inner.bounds)) return false;
    if (!budget.spend(outer.count / 4)) return false;

    // The middle of an edge, since the loops may touch at a point.
    const Projection project(outer);
    const std::span<const Lip> lips = loops.lips_of(inner);
    const DVec2 probe = project((soup.at(lips[0].point) + soup.at(lips[1].point)) * 0.5);
    DVec2 from = project(soup.at(loops.lips_of(outer).back().point)) - probe;
    bool is_inside = false;
    for (const Lip lip : loops.lips_of(outer)) {
        const DVec2 to = project(soup.at(lip.point)) - probe;
        if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) is_inside = !is_inside;
        from = to;
    }
    return is_inside;
}

/// An island runs against the smallest loop around it. It may belong to another surface, if that one is a hollow in
/// the first, as the bore of a pipe is.
void find_islands(const Soup& soup, std::span<const double> volumes, Loops& loops) {
    Buffer<BoxIndex::Item> items;
    for (u32 index = 0; index < loops.list.size(); ++index) {
        const Loop& loop = loops.list[index];
        const auto margin = static_cast<float>(plane_warp * length(size_of(loop.bounds)));
        if (loop.warp < plane_warp && loop.vector != DVec3{}) items.push_back({padded(loop.bounds, margin), index});
    }
    const BoxIndex tree(items);
    Budget budget(loops.lips.size(), 64);
    Buffer<u32> arounds(loops.list.size(), none);
    for (const BoxIndex::Item& item : items) {
        const Loop& inner = loops.list[item.index];
        double least = std::numeric_limits<double>::max();
        const auto may_contain = [&](const Box& box) { return contains(box, inner.bounds); };
        tree.search(budget, may_contain, [&](u32 index) {
            const Loop& outer = loops.list[index];
            const double size = length_squared(outer.vector);
            if (size <= length_squared(inner.vector) || size >= least) return;
            const double inner_volume = volumes[inner.surface];
            const bool is_hollow =
                inner_volume * volumes[outer.surface] < 0 && std::abs(inner_volume) < std::abs(volumes[outer.surface]);
            if ((inner.surface != outer.surface && !is_hollow) || !lies_within(soup, loops, inner, outer, budget))
                return;
            least = size;
            arounds[item.index] = dot(inner.vector, outer.vector) < 0 ? index : none;
        });
    }
    // Going inward, loops are outer ones and islands by turns.
    std::sort(items.begin(), items.end(), [&](const BoxIndex::Item& a, const BoxIndex::Item& b) {
        const double first = length_squared(loops.list[a.index].vector);
        const double second = length_squared(loops.list[b.index].vector);
        return first != second ? first > second : a.index < b.index;
    });
    for (const BoxIndex::Item& item : items) {
        const u32 around = arounds[item.index];
        if (around != none && loops.list[around].outer == around) loops.list[item.index].outer = around;
    }
}

}  // namespace

Loops find_loops(const Soup& soup, const Surfaces& surfaces, const Groups& members) {
    Loops loops;
    Tracer tracer(soup, surfaces);
    for (u32 surface = 0; surface < surfaces.count; ++surface) tracer.trace(members[surface], surface, loops);
    if (loops.list.size() > 1) find_islands(soup, rough_volumes(soup, surfaces, members, loops), loops);
    return loops;
}

}  // namespace sunder::mending
