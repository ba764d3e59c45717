#pragma once

#include <map>

#include "base/bytes.h"
#include "worlds.h"

namespace sunder::testing {

inline std::vector<IslandId> all_islands(const World& world) {
    std::vector<IslandId> islands(world.bodies().begin(), world.bodies().end());
    islands.push_back(ground);
    return islands;
}

/// Of the triangles of a mesh and its decorations, in any order.
inline u64 look_of(const World& world, MeshId id) {
    u64 sum = 0;
    for (const MeshView& mesh : {world.mesh(id), world.decorations(id)}) {
        for (const u32 index : mesh.indices) sum += hash_fields(mesh.positions[index]);
    }
    return sum;
}

/// A game that knows a world by its events alone.
struct Listener {
    /// Call it after each step.
    void expect_to_keep_up(const World& world) {
        const Events copy = world.events();
        for (const IslandId id : copy.islands_removed) EXPECT_EQ(bodies.erase(id), 1U);
        for (const IslandChanged& changed : copy.islands_changed)
            bodies.at(changed.id) = world.island(changed.id)->mass.volume;
        for (const IslandFreed& freed : copy.islands_freed)
            EXPECT_TRUE(bodies.emplace(freed.id, freed.mass.volume).second);
        for (const auto& [id, removed] : copy.meshes_changed) {
            if (removed) {
                EXPECT_EQ(meshes.erase(id), 1U);
            } else {
                meshes[id] = look_of(world, id);
            }
        }

        std::map<IslandId, double> true_bodies;
        std::map<MeshId, u64> true_meshes;
        for (const IslandId island : all_islands(world)) {
            if (island != ground) true_bodies[island] = world.island(island)->mass.volume;
            for (const MeshId id : world.meshes(island)) true_meshes[id] = look_of(world, id);
        }
        EXPECT_TRUE(bodies == true_bodies);
        EXPECT_TRUE(meshes == true_meshes);
    }

    std::map<IslandId, double> bodies;
    std::map<MeshId, u64> meshes;
};

}  // namespace sunder::testing
