#pragma once

#include <array>

#include "base/vector.h"
#include "sunder/mesh.h"

namespace sunder {

/// UVs as a linear function of position.
struct UvMap {
    Vec3 origin;
    Vec3 per_u, per_v;
    Vec2 at_origin;

    Vec2 operator()(Vec3 position) const {
        const Vec3 offset = position - origin;
        return {at_origin.x + dot(per_u, offset), at_origin.y + dot(per_v, offset)};
    }
};

/// The attributes of a flat face, anywhere on it.
struct FaceLook {
    Vec3 normal;
    Vec4 tangent;
    Vec4 color;
    MaterialId material;
    std::array<UvMap, limits::uv_sets> uvs;
};

}  // namespace sunder
