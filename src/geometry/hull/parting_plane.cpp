#include "geometry/hull/parting_plane.h"

namespace sunder {
namespace {

constexpr u32 sample_count = 64;
constexpr u32 most_faces_tried = 16;

/// Fractions of the surface's size: how far in front counts, and how far a cut along a face stays clear of it.
constexpr float least_rise = 0.02f;
constexpr float clearance = 0.002f;

/// Points of the surface with their normals, in a frame in which its size is 1.
struct Samples {
    std::array<PointBlock, sample_count / lanes> points;
    std::array<Vec3, sample_count> normals;

    Vec3 point(u32 i) const { return points[i / lanes].get(i % lanes); }
};

Samples sample_by_area(const Surface& surface, Vec3 center, float scale, Buffer<float>& sums) {
    const auto corner = [&](u32 triangle, u32 k) {
        return (surface.points[surface.triangles[triangle][k]] - center) * scale;
    };
    const auto area_of = [&](u32 triangle) {
        return cross(corner(triangle, 1) - corner(triangle, 0), corner(triangle, 2) - corner(triangle, 0));
    };
    sums.resize(surface.triangles.size());
    float total = 0;
    for (u32 triangle = 0; triangle < sums.size(); ++triangle) sums[triangle] = total += length(area_of(triangle));

    Samples samples;
    u32 triangle = 0;
    for (u32 i = 0; i < sample_count; ++i) {
        const float place = (static_cast<float>(i) + 0.5f) * total / sample_count;
        while (triangle + 1 < sums.size() && sums[triangle] < place) ++triangle;

        // A large triangle gets several samples, which lean toward each of its corners in turn.
        const Vec3 sum = corner(triangle, 0) + corner(triangle, 1) + corner(triangle, 2);
        samples.points[i / lanes].set(i % lanes, sum * 0.2f + corner(triangle, i % 3) * 0.4f);
        samples.normals[i] = normalized(area_of(triangle), Vec3{0, 1, 0});
    }
    return samples;
}

class PlaneContest {
public:
    PlaneContest(const Kernels& kernels, const Samples& samples, const FloatPlane& fallback)
        : kernels_(kernels), samples_(samples), best_(fallback) {
        for (u32 i = 0; i < sample_count; ++i) {
            const u64 in_front = above({samples.normals[i], dot(samples.normals[i], samples.point(i))}, least_rise);
            hollows_[hollow_count_] = {in_front, i};
            hollow_count_ += in_front != 0 ? 1 : 0;
        }
    }

    FloatPlane winner() {
        Vec3 sum{};
        const u32 stride = hollow_count_ / most_faces_tried + 1;
        for (u32 i = 0; i < hollow_count_; ++i) {
            sum += samples_.point(hollows_[i].sample);
            if (i % stride == 0) try_planes_at(hollows_[i].sample);
        }
        if (hollow_count_ == 0) return best_;
        const Vec3 middle = sum * (1 / static_cast<float>(hollow_count_));
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) enter({axis, dot(axis, middle)});
        return best_;
    }

private:
    struct Hollow {
        u64 in_front;
        u32 sample;
    };

    u64 above(const FloatPlane& plane, float margin) const {
        return kernels_.sides(samples_.points.data(), sample_count, plane, margin).surely_outside;
    }

    // Along the face, which suits a corner, and between it and what it looks at, which suits a bowl.
    void try_planes_at(u32 sample) {
        const Vec3 point = samples_.point(sample);
        const Vec3 normal = samples_.normals[sample];
        enter({normal, dot(normal, point) + clearance});
        const Vec3 facing = samples_.point(kernels_.farthest(samples_.points.data(), sample_count / lanes, normal));
        const Vec3 toward = normalized(facing - point, normal);
        enter({toward, dot(toward, point + facing) / 2});
    }

    void enter(const FloatPlane& plane) {
        const u64 upper = above(plane, 0);
        int score = 0;
        for (u32 i = 0; i < hollow_count_; ++i) {
            const u64 other_side = upper ^ (0 - (upper >> hollows_[i].sample & 1));
            score += std::popcount(hollows_[i].in_front & other_side);
        }
        if (score <= best_score_) return;
        best_score_ = score;
        best_ = plane;
    }

    const Kernels& kernels_;
    const Samples& samples_;
    std::array<Hollow, sample_count> hollows_{};  ///< The samples that have others in front of them.
    u32 hollow_count_ = 0;
    FloatPlane best_;
    int best_score_ = 0;
};

}  // namespace

Plane choose_parting_plane(const Kernels& kernels, const Surface& surface, Buffer<float>& scratch) {
    const DVec3 size = size_of(surface.bounds);
    const Vec3 center = to_float(center_of(surface.bounds));
    const auto scale = static_cast<float>(1 / largest(size));
    const Samples samples = sample_by_area(surface, center, scale, scratch);

    const FloatPlane halving{unit_axis<float>(largest_axis(size)), 0};
    const FloatPlane plane = PlaneContest(kernels, samples, halving).winner();
    const DVec3 normal = to_double(plane.normal);
    return {normal, double{plane.offset} / scale + dot(normal, to_double(center))};
}

}  // namespace sunder
