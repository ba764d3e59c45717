#include "base/disjoint_sets.h"
#include "base/index_table.h"
#include "geometry/repair/edge_table.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

u64 hash_of(u32 a, u32 b, u32 c) {
    return mix(((u64{a} << 32) | b) + c * golden_ratio_bits);
}

Triangle sorted(const Triangle& points) {
    const auto [a, b, c] = points;
    const u32 low = lesser(lesser(a, b), c);
    const u32 high = greater(greater(a, b), c);
    return {low, a ^ b ^ c ^ low ^ high, high};
}

u32 corner_at(const Face& face, u32 point) {
    return face.points[0] == point ? 0 : face.points[1] == point ? 1 : 2;
}

void give_back(Soup& soup, Face& face, Side side) {
    if (face.back != none) return;
    face.back = count_of(soup.backs);
    soup.backs.push_back(side);
}

void mark_equal_triangles(Soup& soup, std::span<Face> faces) {
    IndexTable table;
    table.reset(count_of(faces));
    for (u32 index = 0; index < faces.size(); ++index) {
        Face& face = faces[index];
        const Triangle key = sorted(face.points);
        const auto is_equal = [&](u32 other) { return sorted(faces[other].points) == key; };
        u32& first = table.find(hash_of(key[0], key[1], key[2]), is_equal);
        if (first == none) first = index;
        if (first == index) continue;
        Face& kept = faces[first];
        kept.kind = FaceKind::doubled;
        face.kind = FaceKind::copy;
        if (face.points[next_corner(corner_at(face, kept.points[0]))] == kept.points[1]) continue;
        Side side{{}, face.material};
        for (u32 corner = 0; corner < 3; ++corner) {
            side.vertices[corner] = face.vertices[corner_at(face, kept.points[corner])];
        }
        give_back(soup, kept, side);
    }
}

/// Faces joined by regular edges that are not folds. The two copies of a polygon are two facets with one border,
/// however each was triangulated.
struct Facet {
    u64 border, reverse_border;  ///< Sums of the hashes of its border's edges, and of their reverses.
    u32 border_count;
    u32 apex;  ///< The lowest point on the border.

    u64 outline() const { return lesser(border, reverse_border); }
};

Buffer<Facet> find_facets(const Soup& soup, std::span<const Face> faces, Buffer<u32>& labels) {
    Buffer<DVec3> normals;
    normals.reserve(faces.size());
    for (const Face& face : faces) normals.push_back(normal_of(soup, face.points));
    DisjointSets sets;
    sets.reset(count_of(faces));
    Buffer<EdgeUse> borders;
    EdgeTable(soup, faces).for_each([&](Edge edge) {
        if (is_regular(edge) && !is_fold(normals[edge[0].face()], normals[edge[1].face()])) {
            sets.join(edge[0].face(), edge[1].face());
        } else {
            borders.append(edge);
        }
    });
    Buffer<Facet> facets(sets.label(labels), {0, 0, 0, none});
    for (const EdgeUse use : borders) {
        const auto [from, to] = ends_of(faces, use.half_edge());
        Facet& facet = facets[labels[use.face()]];
        facet.border += hash_of(from, to, 1);
        facet.reverse_border += hash_of(to, from, 1);
        facet.apex = lesser(facet.apex, from);
        ++facet.border_count;
    }
    return facets;
}

struct Extent {
    DVec3 vector{};
    double area = 0;
    double volume = 0;
    Box bounds = empty_box();
};

Extent extent_of(const Soup& soup, std::span<const Face> faces, std::span<const u32> members, u32 apex) {
    Extent extent;
    for (const u32 member : members) {
        const Triangle& points = faces[member].points;
        extent.vector += area_vector(soup, points) * 0.5;
        extent.area += area_of(soup, points);
        extent.volume += cone_volume(soup, points, soup.at(apex));
        enclose(extent.bounds, bounds_of_triangle(soup, points));
    }
    return extent;
}

/// Two facets with one border may also be the two halves of a solid. They are copies if there is no space between
/// them, or if they are triangulations of one polygon that is nearly plane.
bool coincide(const Soup& soup, const Extent& a, const Extent& b, bool opposed, bool are_polygons) {
    const double between = opposed ? a.volume + b.volume : a.volume - b.volume;
    const auto is_plane = [](const Extent& extent) { return length(extent.vector) > 0.9 * extent.area; };
    if (are_polygons && is_plane(a) && is_plane(b)) return true;
    const double grain = grain_at(soup, a.bounds);
    const bool same_bounds = contains(padded(a.bounds, static_cast<float>(4 * grain)), b.bounds);
    return same_bounds && std::abs(between) <= (a.area + b.area) * grain / 8;
}

/// `vertex_at` is scratch with an entry for each point.
void adopt_backs(Soup& soup, std::span<Face> faces, std::span<const u32> kept, std::span<const u32> copies,
                 Buffer<u32>& vertex_at) {
    for (const std::span<const u32> members : {kept, copies}) {
        for (const u32 member : members) {
            const Face& face = faces[member];
            for (u32 corner = 0; corner < 3; ++corner) vertex_at[face.points[corner]] = face.vertices[corner];
        }
    }
    for (const u32 member : kept) {
        const auto [a, b, c] = faces[member].points;
        give_back(soup, faces[member], {{vertex_at[a], vertex_at[b], vertex_at[c]}, faces[copies[0]].material});
    }
}

void mark_equal_facets(Soup& soup, std::span<Face> faces) {
    Buffer<u32> labels;
    const Buffer<Facet> facets = find_facets(soup, faces, labels);
    const Groups members = grouped(labels, count_of(facets));
    IndexTable table;
    table.reset(count_of(facets));
    Buffer<u8> matches(facets.size(), 0);
    Buffer<u32> vertex_at;
    vertex_at.resize(soup.points.size());
    for (u32 index = 0; index < facets.size(); ++index) {
        const Facet& facet = facets[index];
        if (facet.border_count == 0 || facet.border == facet.reverse_border) continue;
        u32& first = table.find(facet.outline(), [&](u32 other) { return facets[other].outline() == facet.outline(); });
        if (first == none) first = index;
        // Each match reads the first facet again, so their number is bounded.
        if (first == index || matches[first] == 8) continue;
        ++matches[first];

        const std::span<const u32> kept = members[first];
        const std::span<const u32> copies = members[index];
        const bool opposed = facets[first].border != facet.border;
        const bool are_polygons = kept.size() + 2 == facet.border_count && copies.size() == kept.size();
        const Extent kept_extent = extent_of(soup, faces, kept, facet.apex);
        if (!coincide(soup, kept_extent, extent_of(soup, faces, copies, facet.apex), opposed, are_polygons)) continue;
        if (opposed) adopt_backs(soup, faces, kept, copies, vertex_at);
        for (const u32 member : kept) faces[member].kind = FaceKind::doubled;
        for (const u32 member : copies) faces[member].kind = FaceKind::copy;
    }
}

}  // namespace

void mark_doubles(Soup& soup, std::span<Face> faces) {
    mark_equal_triangles(soup, faces);
    mark_equal_facets(soup, faces);
}

}  // namespace sunder::mending
