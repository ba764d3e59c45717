#include <algorithm>

#include "geometry/mesh/contact.h"
#include "geometry/repair/box_index.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

constexpr u32 search_steps = 512;

/// Faces that cross by fewer spacings of their floats than this only touch, as neighbours do.
constexpr double least_grains = 8;

bool share_an_edge(const Triangle& a, const Triangle& b) {
    const auto is_in_b = [&](u32 point) { return point == b[0] || point == b[1] || point == b[2]; };
    return std::count_if(a.begin(), a.end(), is_in_b) >= 2;
}

bool crosses_itself(const Soup& soup, std::span<const Face> faces, double depth, Budget& budget) {
    Buffer<BoxIndex::Item> items;
    for (u32 face = 0; face < faces.size(); ++face) {
        if (is_from_input(faces[face])) items.push_back({bounds_of_triangle(soup, faces[face].points), face});
    }
    const BoxIndex tree(items);
    const auto surface_of = [&](u32 face) {
        return Surface{soup.points, {&faces[face].points, 1}, bounds_of_triangle(soup, faces[face].points)};
    };
    ContactFinder finder;
    bool crosses = false;
    for (const BoxIndex::Item& item : items) {
        tree.search_box(budget, item.box, [&](u32 other) {
            if (crosses || other <= item.index || share_an_edge(faces[item.index].points, faces[other].points)) return;
            crosses = finder.surfaces_meet(surface_of(item.index), surface_of(other), -depth);
        });
        if (crosses) return true;
    }
    return false;
}

}  // namespace

u32 count_self_crossing(const Soup& soup, const Shells& solids) {
    Budget budget(solids.faces.size(), search_steps);
    u32 count = 0;
    for (const Shell& shell : solids.list) {
        const double depth = least_grains * grain_at(soup, shell.bounds);
        if (crosses_itself(soup, solids.faces_of(shell), depth, budget)) ++count;
    }
    return count;
}

}  // namespace sunder::mending
