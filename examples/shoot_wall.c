// The C API: blow a hole in a wall, and list what a renderer and a physics engine would be told.

#include <stdio.h>
#include <stdlib.h>

#include "sunder_c.h"

static void check(sunder_status status) {
    if (status == SUNDER_STATUS_OK) return;
    fprintf(stderr, "%s\n", sunder_last_error());
    exit(1);
}

int main(void) {
    const sunder_vec2 corners[] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    const sunder_vec2_span ring = {corners, 4};
    SUNDER_DECLARE(sunder_surface_def, sheet);
    sheet.outline = (sunder_ring_span){&ring, 1};
    SUNDER_DECLARE(sunder_part_def, wall);
    wall.material = sunder_preset_material(SUNDER_PRESET_DRYWALL);
    check(sunder_shape_create_surface(&sheet, &wall.shape));

    sunder_world world;
    check(sunder_world_create(NULL, &world));
    check(sunder_world_add_anchor(world, (sunder_box){{-10, -1, -10}, {10, 0, 10}}, NULL));
    check(sunder_world_add_part(world, &wall, NULL));
    check(sunder_shape_destroy(wall.shape));  // The world keeps it.

    SUNDER_DECLARE(sunder_blast, blast);
    blast.at = (sunder_dvec3){3, 1, 0.1};
    blast.radius = 0.5f;
    blast.energy = 2e5f;
    check(sunder_world_submit_blast(world, &blast));
    check(sunder_world_step(world, SUNDER_UNLIMITED, NULL));

    const sunder_events* events;
    check(sunder_world_get_events(world, &events));
    for (uint32_t i = 0; i < events->meshes_changed.count; ++i) {
        const sunder_mesh* mesh;
        check(sunder_world_get_mesh(world, events->meshes_changed.data[i]->id, &mesh));
        printf("mesh: %u triangles\n", (unsigned)mesh->indices.count / 3);
    }
    for (uint32_t i = 0; i < events->islands_freed.count; ++i) {
        const sunder_island_freed* freed = events->islands_freed.data[i];
        printf("body %u: %.2f kg\n", (unsigned)freed->id, freed->mass.kilograms);
    }
    check(sunder_world_destroy(world));
    return 0;
}
