#pragma once

#include "geometry/repair/soup.h"

namespace sunder::mending {

/// Makes normals with creases. The faces at a point gather in groups, each within the crease angle of its group's
/// mean, and a group's normal is that mean by area.
class Smoother {
public:
    explicit Smoother(float crease_cosine) : squared_cosine_(double{crease_cosine} * crease_cosine * (1 - 1e-9)) {}

    /// Adds a face with the area vector `vector` at one of `point_count` points, and returns its group there.
    u32 add(u32 point, DVec3 vector, u32 point_count) {
        if (newest_.empty()) {
            newest_.assign(point_count, none);
            groups_.reserve(point_count + point_count / 4);
        }
        const double least = squared_cosine_ * length_squared(vector);
        u32 group = newest_[point];
        for (u32 step = 0; group != none && step < groups_compared; ++step, group = groups_[group].older) {
            DVec3& sum = groups_[group].sum;
            const double along = dot(sum, vector);
            if (along < 0 || along * along < least * length_squared(sum)) continue;
            sum += vector;
            return group;
        }
        groups_.push_back({vector, std::exchange(newest_[point], count_of(groups_))});
        return newest_[point];
    }

    Vec3 normal(u32 group) const { return to_float(normalized(groups_[group].sum, {0, 1, 0})); }

private:
    static constexpr u32 groups_compared = 16;

    struct Group {
        DVec3 sum;
        u32 older;
    };

    double squared_cosine_;
    Buffer<u32> newest_;  ///< For each point, the head of a list of its groups.
    Buffer<Group> groups_;
};

/// `vector` at unit length. One that already is keeps its bits, so that repairing twice changes nothing.
inline Vec3 unit_length(Vec3 vector) {
    const DVec3 wide = to_double(vector);
    return (std::abs(length_squared(wide) - 1) < 1e-6 ? vector : to_float(normalized(wide))) + Vec3{};
}

/// How the first UV set lies on a face.
struct UvFrame {
    Vec3 tangent;   ///< Toward rising u, and longer on larger faces. Zero where the UVs have no area.
    bool mirrored;  ///< Its tangents have w = -1. As in glTF, the bitangent points toward falling v.
};

/// `scale` brings the mesh to about unit size.
inline UvFrame uv_frame(const Soup& soup, const Face& face, float scale) {
    const auto uv = [&](u32 corner) {
        const Vec2 value = attribute_of(soup.input.uvs[0], soup.blends.uvs[0], face.vertices[corner]);
        return DVec2{value.x, value.y};
    };
    const DVec2 first = uv(1) - uv(0);
    const DVec2 second = uv(2) - uv(0);
    const double turn = cross(first, second);
    if (turn == 0) return {{}, false};
    const DVec3 corner = soup.at(face.points[0]);
    const DVec3 along = (soup.at(face.points[1]) - corner) * second.y - (soup.at(face.points[2]) - corner) * first.y;
    // Dividing by the UVs' own size keeps sums of tangents within the range of floats.
    const double size = std::abs(first.y) + std::abs(second.y);
    return {to_float(along * ((turn > 0 ? scale : -scale) / size)), turn > 0};
}

/// The unit vector at right angles to `normal` that is nearest to `tangent`, or any if there is no nearest.
inline Vec3 tangent_to(Vec3 normal, Vec3 tangent) {
    const Vec3 flat = tangent - normal * dot(normal, tangent);
    const float squared = length_squared(flat);
    const bool has_direction = squared > 1e-30f && squared > 1e-4f * length_squared(tangent);
    return (has_direction ? flat * (1 / std::sqrt(squared)) : perpendicular(normal)) + Vec3{};
}

}  // namespace sunder::mending
