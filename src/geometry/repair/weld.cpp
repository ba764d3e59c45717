#include "base/index_table.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

/// A point with more distinct vertices than this may keep some equal ones, which costs only memory.
constexpr u32 vertices_compared = 16;

/// Bounds this many times their size from zero are moved toward it.
constexpr double far_ratio = 4;

class Welder {
public:
    struct Welded {
        u32 point, vertex;
    };

    Welder(const MeshView& mesh, Buffer<Vec3>& points)
        : mesh_(mesh), points_(points), welded_(mesh.positions.size(), {none, none}) {
        table_.reset(count_of(mesh.positions));
        older_.resize(mesh.positions.size());
        const std::size_t likely_points = lesser(mesh.positions.size(), mesh.indices.size() / 3 + 8);
        newest_.reserve(likely_points);
        points_.reserve(likely_points);
    }

    Welded weld(u32 vertex) {
        if (welded_[vertex].point == none) {
            const u32 point = point_at(mesh_.positions[vertex] + Vec3{});
            welded_[vertex] = {point, first_equal(point, vertex)};
        }
        return welded_[vertex];
    }

private:
    u32 point_at(Vec3 position) {
        u32& point = table_.find(hash_of(position), [&](u32 other) { return points_[other] == position; });
        if (point == none) {
            point = count_of(points_);
            points_.push_back(position);
            newest_.push_back(none);
        }
        return point;
    }

    u32 first_equal(u32 point, u32 vertex) {
        u32 other = newest_[point];
        for (u32 step = 0; other != none && step < vertices_compared; ++step, other = older_[other]) {
            if (look_alike(vertex, other)) return other;
        }
        older_[vertex] = newest_[point];
        newest_[point] = vertex;
        return vertex;
    }

    bool look_alike(u32 a, u32 b) const {
        const auto differ = [&](auto values) { return !values.empty() && values[a] != values[b]; };
        if (differ(mesh_.normals) || differ(mesh_.tangents) || differ(mesh_.colors)) return false;
        bool alike = true;
        for (const std::span<const Vec2> set : mesh_.uvs) alike = alike && !differ(set);
        return alike;
    }

    const MeshView& mesh_;
    Buffer<Vec3>& points_;
    IndexTable table_;
    Buffer<Welded> welded_;
    Buffer<u32> newest_;  ///< For each point, the head of a list of its distinct vertices.
    Buffer<u32> older_;
};

void make_faces(const MeshView& mesh, Buffer<Vec3>& points, Buffer<Face>& faces) {
    Welder welder(mesh, points);
    const u32 count = count_of(mesh.indices) / 3;
    faces.resize(count);
    u32 kept = 0;
    for (u32 triangle = 0; triangle < count; ++triangle) {
        Face& face = faces[kept];
        for (u32 corner = 0; corner < 3; ++corner) {
            const Welder::Welded welded = welder.weld(mesh.indices[3 * triangle + corner]);
            face.points[corner] = welded.point;
            face.vertices[corner] = welded.vertex;
        }
        face.back = none;
        face.material = mesh.materials.empty() ? MaterialId{0} : mesh.materials[triangle];
        face.kind = FaceKind::single;
        face.turned = false;
        if (!repeats_a_point(face.points)) ++kept;
    }
    faces.resize(kept);
}

/// On an axis that is moved, every coordinate is within a factor of two of the centre, so subtracting is exact
/// (Sterbenz's lemma).
Vec3 choose_origin(const Box& bounds) {
    const DVec3 center = center_of(bounds);
    const double far = far_ratio * largest(size_of(bounds));
    const auto shift = [far](double middle) { return std::abs(middle) > far ? static_cast<float>(middle) : 0.0f; };
    return {shift(center.x), shift(center.y), shift(center.z)};
}

}  // namespace

Status weld(const MeshView& mesh, Soup& soup, Buffer<Face>& faces) {
    soup.input = mesh;
    soup.vertex_count = count_of(mesh.positions);
    make_faces(mesh, soup.points, faces);
    if (faces.empty()) return {Error::empty, "the mesh has no triangle with area"};

    soup.all_points_used = 3 * faces.size() == mesh.indices.size();
    const Box bounds = soup.all_points_used ? bounds_of(soup.points) : measure(soup, faces, 0, count_of(faces)).bounds;
    if (largest(max(abs(bounds.min), abs(bounds.max))) > limits::largest_coordinate) {
        return {Error::over_limit, "a coordinate is larger than 1e15"};
    }
    if (largest(size_of(bounds)) < limits::smallest_size) return {Error::over_limit, "the mesh is smaller than 1e-15"};

    soup.diagonal = length(size_of(bounds));
    soup.origin = choose_origin(bounds);
    if (soup.origin != Vec3{}) {
        for (Vec3& point : soup.points) point -= soup.origin;
    }
    return {};
}

}  // namespace sunder::mending
