#pragma once

#include "base/transform.h"
#include "geometry/mesh/contact.h"

// Exact questions about the matter inside one closed surface.

namespace sunder {

/// A Surface with the bounds of each run of consecutive triangles, by which most of a large one can be passed over.
struct BoundedSurface : Surface {
    static constexpr u32 run_length = 32;
    std::span<const Box> runs;  ///< Empty if it is a single run.

    std::array<DVec3, 3> corners(const Triangle& t) const {
        return {to_double(points[t[0]]), to_double(points[t[1]]), to_double(points[t[2]])};
    }

    /// Calls `visit` with each triangle of the runs whose bounds pass `test`.
    template <class Test, class Visit>
    void for_each_triangle(Test test, Visit visit) const {
        for (u32 first = 0; first < triangles.size(); first += run_length) {
            if (!test(runs.empty() ? bounds : runs[first / run_length])) continue;
            for (const Triangle& t : triangles.subspan(first, lesser(run_length, count_of(triangles) - first)))
                visit(t);
        }
    }
};

void find_run_bounds(const Surface& surface, Buffer<Box>& runs);

/// A box as a surface, whose points are kept in `corners`.
BoundedSurface surface_of(const Box& box, std::array<Vec3, 8>& corners);

struct Ray {
    DVec3 origin;
    DVec3 direction;  ///< Unit length.

    /// The same ray, seen from inside `frame`.
    Ray undone(const Frame& frame) const { return {frame.undo(origin), frame.turn_back(direction)}; }
};

/// A stretch of a ray that lies in matter.
struct RaySpan {
    double entry, exit;  ///< `entry` is 0 if the ray starts inside.
    DVec3 normal;        ///< At the entry.
};

/// Keeps its memory between calls.
class RayTracer {
public:
    /// The stretches in order. A ray through an edge or a corner gets exactly one of the triangles there.
    std::span<const RaySpan> trace(const BoundedSurface& surface, const Ray& ray);

private:
    struct Crossing {
        double distance;
        u32 number;
        i32 change;  ///< Of the depth of matter.
        DVec3 normal;
    };

    Buffer<Crossing> crossings_;
    Buffer<RaySpan> spans_;
};

/// Where the whole line enters and leaves a box, which it misses if `x > y`.
DVec2 line_through(const Box& box, const Ray& ray);

inline double squared_distance(const Box& box, DVec3 point) {
    return length_squared(max(max(to_double(box.min) - point, point - to_double(box.max)), {}));
}

/// The point of the matter that is nearest to `point`, which is `point` itself inside.
DVec3 nearest_point(const BoundedSurface& surface, DVec3 point, RayTracer& tracer);

}  // namespace sunder
