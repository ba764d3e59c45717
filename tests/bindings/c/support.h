#pragma once

#include <gtest/gtest.h>

#include "sunder_c.h"

#define OK(call) EXPECT_EQ(call, SUNDER_STATUS_OK) << sunder_last_error()

namespace c_tests {

inline constexpr sunder_transform unmoved{{0, 0, 0}, {0, 0, 0, 1}};
inline constexpr sunder_box floor_box{{-10, -1, -10}, {10, 0, 10}};
inline constexpr sunder_vec2 wall_corners[] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
inline constexpr sunder_vec2_span wall_ring{wall_corners, 4};

inline constexpr sunder_vec3 cube_corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                               {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
inline constexpr uint32_t cube_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                            2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

inline sunder_mesh cube() {
    SUNDER_DECLARE(sunder_mesh, mesh);
    mesh.positions = {cube_corners, 8};
    mesh.indices = {cube_indices, 36};
    return mesh;
}

/// Calls the `destroy` of each handle that it has been given when the test ends.
class CApi : public testing::Test {
protected:
    template <class Handle>
    Handle own(Handle handle, sunder_status (*destroy)(Handle)) {
        endings_.emplace_back([=] { OK(destroy(handle)); });
        return handle;
    }

    void TearDown() override {
        for (const auto& ending : endings_) ending();
    }

    sunder_world make_world(const sunder_world_def* def = nullptr) {
        sunder_world world;
        OK(sunder_world_create(def, &world));
        return own(world, sunder_world_destroy);
    }

    sunder_workspace make_workspace(const sunder_workspace_def* def = nullptr) {
        sunder_workspace workspace;
        OK(sunder_workspace_create(def, &workspace));
        return own(workspace, sunder_workspace_destroy);
    }

    sunder_prepared_mesh prepare_cube() {
        const sunder_mesh mesh = cube();
        sunder_prepared_mesh prepared;
        OK(sunder_prepared_mesh_create(&mesh, nullptr, &prepared));
        return own(prepared, sunder_prepared_mesh_destroy);
    }

    /// 4 m by 3 m, and 12 mm thick.
    sunder_shape make_wall(const sunder_custom_cutter* cutter = nullptr) {
        SUNDER_DECLARE(sunder_surface_def, def);
        def.name = "wall";
        def.outline = {&wall_ring, 1};
        def.cutter = cutter;
        sunder_shape shape;
        OK(sunder_shape_create_surface(&def, &shape));
        return own(shape, sunder_shape_destroy);
    }

    static sunder_part_id stand(sunder_world world, sunder_shape shape,
                                const sunder_material* material = sunder_preset_material(SUNDER_PRESET_DRYWALL)) {
        SUNDER_DECLARE(sunder_part_def, def);
        def.shape = shape;
        def.material = material;
        sunder_part_id part = 0;
        OK(sunder_world_add_anchor(world, floor_box, nullptr));
        OK(sunder_world_add_part(world, &def, &part));
        step(world);
        return part;
    }

    static sunder_bullet bullet_at(double x, double y) {
        SUNDER_DECLARE(sunder_bullet, bullet);
        bullet.at = {x, y, 5};
        bullet.direction = {0, 0, -1};
        bullet.energy = 1800;
        return bullet;
    }

    static void step(sunder_world world) { OK(sunder_world_step(world, SUNDER_UNLIMITED, nullptr)); }

    static uint64_t hash_of(sunder_world world) {
        uint64_t hash = 0;
        OK(sunder_world_get_hash(world, &hash));
        return hash;
    }

    static double removed_volume(sunder_world world) {
        double volume = 0;
        OK(sunder_world_get_removed_volume(world, &volume));
        return volume;
    }

private:
    std::vector<std::function<void()>> endings_;
};

}  // namespace c_tests
