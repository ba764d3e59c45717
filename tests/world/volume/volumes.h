#pragma once

#include "base/trigonometry.h"
#include "geometry/contour/bit_grid.h"
#include "support/grounds.h"
#include "world/worlds.h"

namespace sunder::testing {

inline constexpr PartId first_part{1};

inline World world_of_dirt(const Box& box, float cell = 0.25f, const WorldDef& def = {}) {
    return world_with({.shape = grounds::terrain({.box = box, .cell = cell}), .material = dirt}, def);
}

inline double ball_volume(double radius) {
    return 4 * pi * radius * radius * radius / 3;
}

inline void append(Mesh& all, const MeshView& mesh) {
    for (const u32 index : mesh.indices) all.indices.push_back(index + count_of(all.positions));
    all.positions.append(mesh.positions);
}

/// What a game draws of `ground`, tile by tile.
inline Mesh joined_tiles(const World& world) {
    Mesh all;
    for (const MeshId id : world.meshes(ground)) append(all, world.mesh(id));
    return all;
}

inline double hull_volume(const Colliders& colliders) {
    double volume = 0;
    for (u32 index = 0; index < colliders.hulls.size(); ++index) {
        const HullView hull = colliders.hull(index);
        const std::vector<u32> indices(hull.indices.begin(), hull.indices.end());
        volume += measure::volume({hull.points, indices});
    }
    return volume;
}

}  // namespace sunder::testing
