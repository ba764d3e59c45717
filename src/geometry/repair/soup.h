#pragma once

#include <span>

#include "base/box.h"
#include "base/range.h"
#include "geometry/mesh/triangle.h"
#include "sunder/mesh.h"

/// The stages of `repair`, and the data that they hand to each other.
namespace sunder::mending {

enum class FaceKind : u8 {
    single,   ///< From the input.
    doubled,  ///< From the input, which also had a copy of it.
    copy,     ///< Such a copy, about to be dropped.
    back,     ///< The far side of a thickened sheet.
    filler,   ///< A patch or a rim, which the normals and tangents of its vertices do not describe.
};

struct Face {
    Triangle points;
    Triangle vertices;
    u32 back;  ///< In Soup::backs, if the input showed this face from both sides.
    MaterialId material;
    FaceKind kind;
    bool turned;  ///< Its vertices were made for the other winding.
};

inline bool is_from_input(const Face& face) {
    return face.kind == FaceKind::single || face.kind == FaceKind::doubled;
}

/// The look of a face from behind, in the order of the face's own corners.
struct Side {
    Triangle vertices;
    MaterialId material;
};

/// What faces refer to.
struct Soup {
    MeshView input;
    Mesh blends;  ///< Attributes of new vertices, which are numbered after the input's. It has no positions.
    u32 vertex_count = 0;
    Buffer<Vec3> points;  ///< Relative to `origin`.
    Buffer<Side> backs;
    Vec3 origin{};
    double diagonal = 0;
    bool all_points_used = false;  ///< False where that is not known.

    DVec3 at(u32 point) const { return to_double(points[point]); }
};

/// A run of faces, and its measures.
struct Shell {
    u32 first, count;
    double volume;  ///< Signed, and meaningful only if the faces are closed.
    double area;
    Box bounds;
    bool is_sheet;
};

struct Shells {
    Buffer<Face> faces;
    Buffer<Shell> list;

    std::span<Face> faces_of(const Shell& shell) { return {faces.data() + shell.first, shell.count}; }
    std::span<const Face> faces_of(const Shell& shell) const { return {faces.data() + shell.first, shell.count}; }
};

/// The indices that have each label.
inline Groups grouped(std::span<const u32> labels, u32 label_count) {
    Groups groups;
    groups.build(count_of(labels), label_count, [labels](u32 index) { return labels[index]; });
    return groups;
}

/// A bound on searches that a tangled mesh could make quadratic. It counts work, so every machine stops alike.
class Budget {
public:
    /// Allows `steps_each` for each of `items`, and enough besides that small meshes never run out.
    Budget(std::size_t items, u32 steps_each) : left_(static_cast<i64>(items) * steps_each + (i64{1} << 22)) {}

    bool spend(u32 steps) { return (left_ -= steps) > 0; }
    bool is_spent() const { return left_ <= 0; }

private:
    i64 left_;
};

inline u32 next_corner(u32 corner) {
    return corner == 2 ? 0 : corner + 1;
}

inline u32 previous_corner(u32 corner) {
    return corner == 0 ? 2 : corner - 1;
}

inline bool repeats_a_point(const Triangle& points) {
    return points[0] == points[1] || points[1] == points[2] || points[2] == points[0];
}

/// Along the normal, and twice as long as the area.
inline DVec3 area_vector(const Soup& soup, const Triangle& points) {
    const DVec3 a = soup.at(points[0]);
    return cross(soup.at(points[1]) - a, soup.at(points[2]) - a);
}

inline double area_of(const Soup& soup, const Triangle& points) {
    return length(area_vector(soup, points)) / 2;
}

inline DVec3 centroid_of(const Soup& soup, const Triangle& points) {
    return (soup.at(points[0]) + soup.at(points[1]) + soup.at(points[2])) * (1.0 / 3);
}

/// The signed volume of the tetrahedron between a triangle and `apex`.
inline double cone_volume(const Soup& soup, const Triangle& points, DVec3 apex) {
    return dot(area_vector(soup, points), soup.at(points[0]) - apex) / 6;
}

inline Box bounds_of_triangle(const Soup& soup, const Triangle& points) {
    return bounds_of(soup.points[points[0]], soup.points[points[1]], soup.points[points[2]]);
}

/// One attribute of a vertex, from the input's array or that of the blends.
template <class T>
T attribute_of(std::span<const T> input, const Buffer<T>& blends, u32 vertex) {
    return vertex < input.size() ? input[vertex] : blends[vertex - input.size()];
}

/// The spacing of the input's floats within `box`, rounded up: smaller distances there are noise.
double grain_at(const Soup& soup, const Box& box);

/// The unit normal, or zero for a triangle so thin that rounding chose its direction.
DVec3 normal_of(const Soup& soup, const Triangle& points);

/// Whether two neighbours with these normals lie back to back.
inline bool is_fold(DVec3 a, DVec3 b) {
    return dot(a, b) < -0.9;
}

/// Measures the faces from `first` up to `end`.
Shell measure(const Soup& soup, std::span<const Face> faces, u32 first, u32 end);

/// Whether a closed shell is on average no thicker than rounding could make it.
bool is_flat(const Soup& soup, const Shell& shell);

/// Reverses a face. One that has a back takes on the look of that side.
void turn(Soup& soup, Face& face);

/// Adds a vertex between three others. `weights` are those of the second and the third.
u32 blend(Soup& soup, const Triangle& vertices, Vec2 weights);

/// Removes the faces for which `is_unwanted` holds, keeping the order of the rest, and returns how many they were.
template <class Predicate>
u32 drop_faces(Buffer<Face>& faces, Predicate is_unwanted) {
    u32 kept = 0;
    for (const Face& face : faces) {
        if (!is_unwanted(face)) faces[kept++] = face;
    }
    const u32 dropped = count_of(faces) - kept;
    faces.resize(kept);
    return dropped;
}

}  // namespace sunder::mending
