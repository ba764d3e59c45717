#pragma once

#include <array>
#include <optional>

#include "base/box.h"
#include "base/range.h"
#include "base/simd/kernels.h"

namespace sunder {

struct ConvexHull {
    Hull ranges;
    Box bounds;
    double volume;
};

struct HullStore {
    Buffer<Vec3> points;
    Buffer<u8> indices;

    void clear() {
        points.clear();
        indices.clear();
    }

    HullView view(const Hull& hull) const {
        return {part_of(points, hull.points), part_of(indices, {3 * hull.triangles.first, 3 * hull.triangles.count})};
    }
};

/// Whether a physics engine might take a convex body of this volume and these bounds for a plane or a line.
bool is_flat(double volume, const Box& bounds);

/// Builds convex hulls greedily, always adding the point that lies farthest outside, so that one cut short by the
/// vertex limit is still a close fit from inside. It keeps its memory between calls.
///
/// Points are rounded to 16 bits an axis. On those, side tests in doubles are exact, so the hull is exactly convex.
class HullBuilder {
public:
    /// Adds the hull to `store`, unless it would be flat.
    std::optional<ConvexHull> build(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices,
                                    HullStore& store);

    /// The hull of flat `points`, made just thick enough not to be.
    ConvexHull build_thickened(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices,
                               HullStore& store);

private:
    struct Face {
        DVec3 normal;
        double offset;
        std::array<u8, 3> vertices;
        bool removed;
        u32 apex;  ///< The point farthest above it.
    };

    struct Edge {
        u8 from, to;
    };

    void quantise(std::span<const Vec3> points);
    bool grow(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices);
    bool start_tetrahedron();
    void add_apex(u32 face);
    void add_face(u8 a, u8 b, u8 c);
    DVec3 farthest(DVec3 direction) const;
    DVec3 point(u32 index) const { return to_double(blocks_[index / lanes].get(index % lanes)); }
    u16& face_along(u32 from, u32 to) { return edge_faces_[from * stride_ + to]; }
    ConvexHull write(HullStore& store);

    const Kernels* kernels_ = nullptr;
    DVec3 step_{};
    DVec3 center_{};  ///< In steps.
    double tolerance_ = 0;
    u32 stride_ = 0;

    Buffer<PointBlock> blocks_;
    Buffer<DVec3> vertices_;
    Buffer<Face> faces_;
    Buffer<float> heights_;  ///< Of each face's apex.
    Buffer<u16> edge_faces_;
    Buffer<u16> free_faces_;
    Buffer<Edge> horizon_;
    Buffer<Vec3> thickened_;
};

}  // namespace sunder
