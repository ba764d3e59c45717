#pragma once

#include "geometry/fracture/assembly.h"
#include "geometry/solid/face_look.h"
#include "sunder/fracture.h"

namespace sunder {

/// Lays UVs on the cut faces of one fragment at a time, by a flat projection in the mesh's frame. Where bodies overlap,
/// their cut faces coincide and get the same UVs, so they look like one.
class InteriorMapper {
public:
    /// `def.uv_density`, lowered as far as the largest cut face needs to fit `def.atlas`.
    float fitting_density(const Assembly& assembly, const InteriorDef& def);

    void begin(const PlacedFragment& placed, const InteriorDef& def);

    /// The map of one of the fragment's cut faces. Its `per_u` points along `tangent`.
    UvMap map_of(const Flat& flat, Vec3 tangent) const {
        UvMap map = in_metres(flat.normal, tangent);
        if (def_.atlas) center_in_atlas(flat, map);
        return {map.origin, map.per_u * def_.uv_density, map.per_v * def_.uv_density, map.at_origin};
    }

private:
    /// What the flats on one face of the cell cover, in metres along its U and V.
    struct Extent {
        Vec3 normal;
        Vec2 low, high;
    };

    /// As in glTF, V runs down the image, against the bitangent.
    static UvMap in_metres(Vec3 normal, Vec3 tangent) { return {{}, tangent, cross(tangent, normal), {}}; }

    void center_in_atlas(const Flat& flat, UvMap& map) const;
    u32 extent_of(const Flat& flat) const;

    InteriorDef def_;
    Buffer<Extent> extents_;
};

}  // namespace sunder
