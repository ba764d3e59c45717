#include "geometry/cell/polytope.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr u32 word_bits = 64;

using FaceTriple = std::array<const Polytope::Face*, 3>;

/// Cramer's rule on integers, for planes that nearly share a line.
DVec3 exact_meeting_point(const FaceTriple& faces) {
    const auto column = [&](u32 axis) {
        return IVec3{component(faces[0]->plane.normal, axis), component(faces[1]->plane.normal, axis),
                     component(faces[2]->plane.normal, axis)};
    };
    const IVec3 offsets{faces[0]->plane.offset, faces[1]->plane.offset, faces[2]->plane.offset};
    const DVec3 numerators{exact_determinant(offsets, column(1), column(2)).to_double(),
                           exact_determinant(column(0), offsets, column(2)).to_double(),
                           exact_determinant(column(0), column(1), offsets).to_double()};
    return numerators * (1 / exact_determinant(column(0), column(1), column(2)).to_double());
}

DVec3 meeting_point(const Polytope::Face& a, const Polytope::Face& b, const Polytope::Face& c) {
    const DVec3 bc = cross(b.normal, c.normal);
    const double determinant = dot(a.normal, bc);
    const double sizes = a.normal_squared * b.normal_squared * c.normal_squared;
    if (determinant * determinant <= sizes * 0x1p-28) return exact_meeting_point({&a, &b, &c});
    return (bc * a.offset + cross(a.normal, b.normal * c.offset - c.normal * b.offset)) * (1 / determinant);
}

}  // namespace

void Polytope::reset_to_box(GridPoint low, GridPoint high) {
    faces_.clear();
    for (u32 axis = 0; axis < 3; ++axis) {
        const IVec3 normal = unit_axis<i64>(axis);
        add_face({-normal, -i64{component(low, axis)}}, {FaceSource::Kind::bounds, 0});
        add_face({normal, component(high, axis)}, {FaceSource::Kind::bounds, 0});
    }
    vertices_.resize(8);
    points_.resize(1);
    for (u32 corner = 0; corner < 8; ++corner) {
        const auto face = [&](u32 axis) { return 2 * axis + (corner >> axis & 1); };
        const bool is_mirrored = std::popcount(corner) % 2 == 0;
        vertices_[corner].faces = {face(0), face(is_mirrored ? 1 : 2), face(is_mirrored ? 2 : 1)};
        place(corner);
    }
    for (u32 corner = 0; corner < 8; ++corner) {
        Vertex& vertex = vertices_[corner];
        for (u32 slot = 0; slot < 3; ++slot) {
            const u32 neighbour = corner ^ 1U << vertex.faces[(slot + 2) % 3] / 2;
            const std::array<u32, 3>& faces = vertices_[neighbour].faces;
            const u32 right = vertex.faces[(slot + 1) % 3];
            vertex.twins[slot] = 4 * neighbour + (faces[0] == right ? 0 : faces[1] == right ? 1 : 2);
        }
    }
}

void Polytope::clip(const Kernels& kernels, const GridPlane& plane, FaceSource source) {
    if (begin_clip(kernels, to_float_plane(plane), float_margin)) finish_clip(plane, source);
}

bool Polytope::begin_clip(const Kernels& kernels, const FloatPlane& rough, float margin) {
    const u32 count = count_of(vertices_);
    sides_.clear();
    u64 any = 0;
    for (u32 first = 0; first < count; first += word_bits) {
        const Sides sides = kernels.sides(&points_[first / lanes], lesser(count - first, word_bits), rough, margin);
        sides_.push_back(sides);
        any |= sides.maybe_outside;
    }
    return any != 0;
}

void Polytope::finish_clip(const GridPlane& plane, FaceSource source) {
    const u32 face = add_face(plane, source);
    const u32 removed = find_removed(face);
    const u32 count = count_of(vertices_);
    if (removed == 0) faces_.pop_back();
    if (removed == count) vertices_.clear();
    if (removed == 0 || removed == count) return;

    // The edges that run from a kept vertex to a removed one each get a new vertex.
    cut_edges_.resize(std::size_t{3} * removed);
    u32 created = 0;
    for (u32 i = 0; i < removed; ++i) {
        for (const HalfEdge edge : vertices_[removed_[i]].twins) {
            cut_edges_[created] = edge;
            created += ~sides_[origin(edge) / word_bits].surely_outside >> origin(edge) % word_bits & 1;
        }
    }

    // They take the places of the removed vertices first.
    u32 total = count;
    removed_.resize(greater(removed, created));
    for (u32 i = removed; i < created; ++i) removed_[i] = total++;
    vertices_.resize(total);
    while (points_.size() < blocks_for(total)) points_.push_back({});

    for (u32 i = 0; i < created; ++i) {
        const HalfEdge edge = cut_edges_[i];
        const u32 index = removed_[i];
        Vertex& vertex = vertices_[index];
        const u32 right = face_of(turned(edge));
        vertex.faces = {right, face_of(edge), face};
        vertex.twins[0] = edge;
        vertices_[origin(edge)].twins[edge % 4] = 4 * index;
        faces_[right].newest_vertex = index;
        place(index);
    }
    for (u32 i = 0; i < created; ++i) {
        Vertex& vertex = vertices_[removed_[i]];
        const u32 following = faces_[vertex.faces[1]].newest_vertex;
        vertex.twins[1] = 4 * following + 2;
        vertices_[following].twins[2] = 4 * removed_[i] + 1;
    }
    for (u32 i = removed; i > created; --i) remove_vertex(removed_[i - 1]);
}

bool Polytope::is_parted_by(const Kernels& kernels, const FloatPlane& plane) const {
    const u32 count = count_of(vertices_);
    bool above = false;
    bool below = false;
    for (u32 first = 0; first < count; first += word_bits) {
        const u32 some = lesser(count - first, word_bits);
        const Sides sides = kernels.sides(&points_[first / lanes], some, plane, float_margin);
        above = above || sides.surely_outside != 0;
        below = below || sides.maybe_outside != low_bits(some);
    }
    return above && below;
}

void Polytope::find_face_edges(Buffer<HalfEdge>& edges) const {
    edges.assign(faces_.size(), none);
    for (u32 index = 0; index < vertices_.size(); ++index) {
        for (u32 slot = 0; slot < 3; ++slot) edges[vertices_[index].faces[slot]] = 4 * index + slot;
    }
}

u32 Polytope::add_face(const GridPlane& plane, FaceSource source) {
    const DVec3 normal = to_double(plane.normal);
    *faces_.grow(1) = {plane, normal, static_cast<double>(plane.offset), length_squared(normal), source, none};
    return count_of(faces_) - 1;
}

// Settles the vertices that floats left in doubt, and lists all that are outside in rising order.
u32 Polytope::find_removed(u32 face) {
    removed_.clear();
    for (u32 word = 0; word < sides_.size(); ++word) {
        Sides& sides = sides_[word];
        for (u64 doubtful = sides.maybe_outside & ~sides.surely_outside; doubtful != 0;) {
            const u32 bit = pop_lowest_bit(doubtful);
            if (is_outside(vertices_[word * word_bits + bit], faces_[face])) sides.surely_outside |= u64{1} << bit;
        }
        for (u64 outside = sides.surely_outside; outside != 0;) {
            removed_.push_back(word * word_bits + pop_lowest_bit(outside));
        }
    }
    return count_of(removed_);
}

bool Polytope::is_outside(const Vertex& vertex, const Face& face) const {
    const double height = dot(face.normal, vertex.position) - face.offset;
    if (std::abs(height) > sum_of(abs(face.normal)) * 0x1p-4) return height > 0;

    // With D the determinant of the vertex's normals, which is negative because its faces run clockwise, and Dᵢ the
    // same with normal i replaced by the new one: height × D = Σ offsetᵢ Dᵢ - offset × D.
    const auto plane = [&](u32 slot) -> const GridPlane& { return faces_[vertex.faces[slot % 3]].plane; };
    WideInt sum = -exact_determinant(plane(0).normal, plane(1).normal, plane(2).normal) * face.plane.offset;
    bool outside_in_a_tie = true;
    u32 tie_broken_by = none;
    for (u32 slot = 0; slot < 3; ++slot) {
        const WideInt replaced = exact_determinant(plane(slot + 1).normal, plane(slot + 2).normal, face.plane.normal);
        sum = sum + replaced * plane(slot).offset;
        if (replaced.sign() == 0 || vertex.faces[slot] > tie_broken_by) continue;
        tie_broken_by = vertex.faces[slot];
        outside_in_a_tie = replaced.sign() > 0;
    }
    return sum.sign() != 0 ? sum.sign() < 0 : outside_in_a_tie;
}

inline void Polytope::place(u32 index) {
    Vertex& vertex = vertices_[index];
    vertex.position = meeting_point(faces_[vertex.faces[0]], faces_[vertex.faces[1]], faces_[vertex.faces[2]]);
    vertex.settled = false;
    points_[index / lanes].set(index % lanes, to_float(vertex.position));
}

// The last vertex moves into the gap.
void Polytope::remove_vertex(u32 index) {
    const u32 last = count_of(vertices_) - 1;
    if (index != last) {
        vertices_[index] = vertices_[last];
        points_[index / lanes].set(index % lanes, points_[last / lanes].get(last % lanes));
        for (u32 slot = 0; slot < 3; ++slot) {
            const HalfEdge edge = vertices_[index].twins[slot];
            vertices_[origin(edge)].twins[edge % 4] = 4 * index + slot;
        }
    }
    vertices_.pop_back();
}

}  // namespace sunder
