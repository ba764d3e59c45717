#pragma once

#include "world/worlds.h"

namespace sunder::testing {

inline constexpr Box slab{{0, 0, 0}, {4, 3, 0.5f}};
inline constexpr MeshId standing{PartId{1}, ground};

inline World world_with_slab(const WorldDef& def = {}) {
    return world_with({.shape = sites::solid(slab, "slab"), .material = concrete}, def);
}

inline Carve box_between(DVec3 low, DVec3 high) {
    return {.at = (low + high) * 0.5, .half_size = (high - low) * 0.5};
}

/// Every mesh must be closed and have the volume of its island. Returns the sum of those.
inline double closed_volume(const World& world) {
    std::vector<IslandId> islands(world.bodies().begin(), world.bodies().end());
    islands.push_back(ground);
    double sum = 0;
    for (const IslandId island : islands) {
        double volume = 0;
        for (const PartId part : world.parts()) {
            const MeshView mesh = world.mesh({part, island});
            EXPECT_EQ(measure::open_edges(mesh), 0U);
            volume += measure::volume(mesh);
        }
        EXPECT_NEAR(volume, world.island(island)->mass.volume, 1e-5);
        sum += volume;
    }
    return sum;
}

inline double area_of_material(const MeshView& mesh, MaterialId material) {
    double area = 0;
    for (u32 triangle = 0; triangle < mesh.materials.size(); ++triangle) {
        if (mesh.materials[triangle] == material)
            area += measure::area({mesh.positions, mesh.indices.subspan(std::size_t{3} * triangle, 3)});
    }
    return area;
}

inline std::size_t standing_triangles(const World& world) {
    return world.mesh(standing).materials.size();
}

}  // namespace sunder::testing
