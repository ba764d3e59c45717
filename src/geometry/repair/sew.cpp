#include <algorithm>

#include "geometry/repair/box_index.h"
#include "geometry/repair/edge_table.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

constexpr u32 search_steps = 128;

/// Edges that all lie along one line could split each other quadratically.
constexpr u32 most_splits_an_edge = 4;

/// A point at which a half-edge is to be split.
struct Split {
    u32 half_edge;
    u32 point;
    double along;  ///< From 0 to 1.
};

/// Where the line through two points passes a third.
struct Approach {
    double along;
    bool is_near;
};

Approach approach(DVec3 from, DVec3 to, DVec3 point, double tolerance) {
    const DVec3 line = to - from;
    const double along = dot(point - from, line) / length_squared(line);
    return {along, length_squared(from + line * along - point) <= tolerance * tolerance};
}

Box box_at(const Soup& soup, u32 point) {
    return {soup.points[point], soup.points[point]};
}

/// Whether the edge from `end` to `far` follows the line of `edge`, as the other lip of a crack does. Only the longer
/// of the two has a direction that can be trusted.
bool runs_along(const Soup& soup, DirectedEdge edge, u32 end, u32 far, double tolerance) {
    const auto is_on = [&](u32 from, u32 to, u32 point) {
        return approach(soup.at(from), soup.at(to), soup.at(point), 2 * tolerance).is_near;
    };
    return is_on(edge.from, edge.to, far) || (is_on(end, far, edge.from) && is_on(end, far, edge.to));
}

Buffer<Split> find_splits(const Soup& soup, std::span<const Face> faces, double tolerance) {
    Buffer<u32> open;
    Buffer<DirectedEdge> lips;  // Each open edge, seen from each of its ends.
    Buffer<BoxIndex::Item> items;
    EdgeTable(soup, faces).for_each([&](Edge edge) {
        if (edge.size() != 1) return;
        open.push_back(edge[0].half_edge());
        const DirectedEdge ends = ends_of(faces, open.back());
        for (const DirectedEdge lip : {ends, DirectedEdge{ends.to, ends.from}}) {
            items.push_back({box_at(soup, lip.from), count_of(lips)});
            lips.push_back(lip);
        }
    });
    const BoxIndex tree(std::move(items));
    Budget budget(open.size(), search_steps);
    Buffer<Split> splits;
    for (const u32 half_edge : open) {
        if (splits.size() > most_splits_an_edge * open.size()) break;
        const DirectedEdge edge = ends_of(faces, half_edge);
        const Triangle& own = faces[half_edge / 3].points;
        const Ray ray(soup.at(edge.from), soup.at(edge.to) - soup.at(edge.from));
        const auto is_near = [&](const Box& box) { return ray.meets(box, 1, tolerance); };
        tree.search(budget, is_near, [&](u32 index) {
            const auto [end, far] = lips[index];
            if (end == own[0] || end == own[1] || end == own[2]) return;
            const Approach nearest = approach(soup.at(edge.from), soup.at(edge.to), soup.at(end), tolerance);
            if (!nearest.is_near || nearest.along <= 0 || nearest.along >= 1) return;
            if (runs_along(soup, edge, end, far, tolerance)) splits.push_back({half_edge, end, nearest.along});
        });
    }
    std::sort(splits.begin(), splits.end(), [](const Split& a, const Split& b) {
        if (a.half_edge != b.half_edge) return a.half_edge < b.half_edge;
        return a.along != b.along ? a.along < b.along : a.point < b.point;
    });
    const auto is_same = [](const Split& a, const Split& b) {
        return a.half_edge == b.half_edge && a.point == b.point;
    };
    splits.resize(static_cast<std::size_t>(std::unique(splits.begin(), splits.end(), is_same) - splits.begin()));
    return splits;
}

/// Cuts `face` at `share` of the way along the edge that leaves `corner`. It keeps the first part, and the second is
/// returned with its corners in the same places.
Face split_face(Soup& soup, Face& face, u32 corner, u32 point, float share) {
    const u32 next = next_corner(corner);
    const auto split_vertices = [&](Triangle& first, Triangle& second) {
        first[next] = second[corner] = blend(soup, {first[corner], first[next], first[corner]}, {share, 0});
    };
    Face rest = face;
    face.points[next] = rest.points[corner] = point;
    split_vertices(face.vertices, rest.vertices);
    if (face.back != none) {
        rest.back = count_of(soup.backs);
        soup.backs.push_back(soup.backs[face.back]);
        split_vertices(soup.backs[face.back].vertices, soup.backs[rest.back].vertices);
    }
    return rest;
}

}  // namespace

u32 join_open_points(const Soup& soup, std::span<Face> faces, double tolerance) {
    Buffer<bool> is_loose(soup.points.size(), false);
    EdgeTable(soup, faces).for_each([&](Edge edge) {
        if (edge.size() % 2 == 0) return;
        const DirectedEdge ends = ends_of(faces, edge[0].half_edge());
        is_loose[ends.from] = is_loose[ends.to] = true;
    });
    Buffer<BoxIndex::Item> items;
    Buffer<u32> targets;
    for (u32 point = 0; point < soup.points.size(); ++point) {
        targets.push_back(point);
        if (is_loose[point]) items.push_back({box_at(soup, point), point});
    }
    Budget budget(items.size(), search_steps);
    const BoxIndex tree(std::move(items));

    // A point that has gathered others never moves, so nothing travels farther than the tolerance.
    u32 moved = 0;
    for (u32 point = 0; point < soup.points.size(); ++point) {
        if (!std::exchange(is_loose[point], false)) continue;
        tree.search_box(budget, padded(box_at(soup, point), static_cast<float>(tolerance)), [&](u32 other) {
            if (!is_loose[other] || length_squared(soup.at(other) - soup.at(point)) > tolerance * tolerance) return;
            is_loose[other] = false;
            targets[other] = point;
            ++moved;
        });
    }
    for (Face& face : faces) {
        for (u32& point : face.points) point = targets[point];
    }
    return moved;
}

u32 split_t_junctions(Soup& soup, Buffer<Face>& faces, double tolerance) {
    const Buffer<Split> splits = find_splits(soup, faces, tolerance);
    Triangle holders{};  // For each edge of the face being split, the part that holds what remains of it.
    Split last{none, none, 0};
    for (const Split& split : splits) {
        const u32 face = split.half_edge / 3;
        const u32 corner = split.half_edge % 3;
        if (last.half_edge / 3 != face) holders = {face, face, face};
        const double done = last.half_edge == split.half_edge ? last.along : 0;
        const auto share = static_cast<float>((split.along - done) / (1 - done));
        const u32 holder = holders[corner];
        faces.push_back(split_face(soup, faces[holder], corner, split.point, share));
        if (holders[next_corner(corner)] == holder) holders[next_corner(corner)] = count_of(faces) - 1;
        holders[corner] = count_of(faces) - 1;
        last = split;
    }
    return count_of(splits);
}

}  // namespace sunder::mending
