#include "call.h"

// What a world tells of itself: its parts, meshes and colliders, and queries.

using namespace sunder;
using namespace sunder::c;

namespace {

constexpr double most_cells_read = 1 << 28;

// Clang 14 gives a function the wrong WebAssembly signature if its address is taken before its result is instantiated.
static_assert(std::is_copy_constructible_v<std::optional<IslandInfo>>);

constexpr auto colliders_of = [](World& world, auto id) -> const Colliders& { return world.colliders(id); };

}  // namespace

sunder_status sunder_world_get_part(sunder_world world, sunder_part_id part, const sunder_part_info** found) {
    // Given &World::part, Clang 14 for WebAssembly declares it with the wrong signature.
    return Call(__func__).ask(
        found, [&](World& self) { return self.part(PartId{part}); }, world);
}

sunder_status sunder_world_get_part_shape(sunder_world world, sunder_part_id part, sunder_shape* out) {
    Call call(__func__);
    const auto work = [&](World& self) {
        const std::optional<PartInfo> info = self.part(PartId{part});
        return call.require(info.has_value(), "there is no such part") ? hold<Shape>(info->def.shape) : nullptr;
    };
    return call.create(out, work, world);
}

sunder_status sunder_world_get_island(sunder_world world, sunder_island_id island, const sunder_island_info** found) {
    return Call(__func__).ask(found, &World::island, world, IslandId{island});
}

sunder_status sunder_world_get_piece(sunder_world world, sunder_piece_id piece, const sunder_piece_info** found) {
    return Call(__func__).ask(found, &World::piece, world, piece);
}

sunder_status sunder_world_get_anchor(sunder_world world, sunder_anchor_id anchor, const sunder_box** found) {
    return Call(__func__).ask(found, &World::anchor, world, AnchorId{anchor});
}

sunder_status sunder_world_get_parts(sunder_world world, sunder_part_id_span* out) {
    return Call(__func__).ask(out, &World::parts, world);
}

sunder_status sunder_world_get_anchors(sunder_world world, sunder_anchor_id_span* out) {
    return Call(__func__).ask(out, &World::anchors, world);
}

sunder_status sunder_world_get_bodies(sunder_world world, sunder_island_id_span* out) {
    return Call(__func__).ask(out, &World::bodies, world);
}

sunder_status sunder_world_get_meshes(sunder_world world, sunder_island_id island, sunder_mesh_id_span* out) {
    return Call(__func__).ask(out, &World::meshes, world, IslandId{island});
}

sunder_status sunder_world_get_pieces(sunder_world world, sunder_part_id part, sunder_piece_info_list* out) {
    return Call(__func__).ask(out, &World::pieces, world, PartId{part});
}

sunder_status sunder_world_get_bonds(sunder_world world, sunder_part_id part, sunder_bond_info_list* out) {
    return Call(__func__).ask(out, &World::bonds, world, PartId{part});
}

sunder_status sunder_world_get_removed_volume(sunder_world world, double* out) {
    return Call(__func__).ask(out, &World::removed_volume, world);
}

sunder_status sunder_world_get_mesh(sunder_world world, sunder_mesh_id id, const sunder_mesh** out) {
    return Call(__func__).ask(out, &World::mesh, world, id);
}

sunder_status sunder_world_get_decorations(sunder_world world, sunder_mesh_id id, const sunder_mesh** out) {
    return Call(__func__).ask(out, &World::decorations, world, id);
}

sunder_status sunder_world_get_transform(sunder_world world, sunder_mesh_id id, sunder_transform* out) {
    return Call(__func__).ask(out, &World::transform, world, id);
}

sunder_status sunder_world_get_part_mesh(sunder_world world, sunder_part_id part, const sunder_part_mesh** out) {
    return Call(__func__).ask(out, &World::part_mesh, world, PartId{part});
}

sunder_status sunder_world_get_mesh_colliders(sunder_world world, sunder_mesh_id id, const sunder_colliders** out) {
    return Call(__func__).ask(out, colliders_of, world, id);
}

sunder_status sunder_world_get_body_colliders(sunder_world world, sunder_island_id body, const sunder_colliders** out) {
    return Call(__func__).ask(out, colliders_of, world, IslandId{body});
}

sunder_status sunder_world_get_outlines(sunder_world world, sunder_mesh_id id, float tolerance,
                                        const sunder_polygons** out) {
    return Call(__func__).ask(out, &World::outlines, world, id, tolerance);
}

sunder_status sunder_world_get_convex_polygons(sunder_world world, sunder_mesh_id id, float tolerance,
                                               uint32_t max_corners, const sunder_polygons** out) {
    return Call(__func__).ask(out, &World::convex_polygons, world, id, tolerance, max_corners);
}

sunder_status sunder_world_get_cell_layout(sunder_world world, sunder_part_id part, const sunder_cell_layout** found) {
    return Call(__func__).ask(found, &World::cell_layout, world, PartId{part});
}

sunder_status sunder_world_get_terrain_mesh(sunder_world world, sunder_part_id part, sunder_terrain_block block,
                                            const sunder_mesh** out) {
    return Call(__func__).ask(out, &World::terrain_mesh, world, PartId{part}, block);
}

sunder_status sunder_world_read_cells(sunder_world world, sunder_part_id part, sunder_island_id island,
                                      sunder_int3 first, sunder_int3 size, sunder_bytes* out) {
    Call call(__func__);
    const double count = static_cast<double>(size.x) * size.y * size.z;
    call.require(std::min({size.x, size.y, size.z}) >= 0, "the size is negative");
    if (count > most_cells_read) call.fail(SUNDER_STATUS_OVER_LIMIT, "the block has over 2^28 cells");
    const auto work = [&](World& self, Int3 from, Int3 extent) {
        Buffer<std::uint8_t> cells(static_cast<std::size_t>(count), 0);
        self.read_cells(PartId{part}, IslandId{island}, from, extent, cells);
        return cells;
    };
    return call.ask(out, work, world, first, size);
}

sunder_status sunder_world_unload(sunder_world world, sunder_part_id part, sunder_box region) {
    return Call(__func__).run(&World::unload, world, PartId{part}, region);
}

sunder_status sunder_world_reload(sunder_world world, sunder_part_id part, sunder_box region) {
    return Call(__func__).run(&World::reload, world, PartId{part}, region);
}

sunder_status sunder_world_cast_ray(sunder_world world, sunder_dvec3 from, sunder_dvec3 direction, double range,
                                    const sunder_ray_hit** found) {
    return Call(__func__).ask(found, &World::cast_ray, world, from, direction, range);
}

sunder_status sunder_world_overlap_sphere(sunder_world world, sunder_dvec3 center, double radius,
                                          sunder_piece_id_span* out) {
    return Call(__func__).ask(out, &World::overlap_sphere, world, center, radius);
}

sunder_status sunder_world_overlap_box(sunder_world world, sunder_dvec3 center, sunder_dvec3 half_size,
                                       sunder_piece_id_span* out) {
    return Call(__func__).ask(out, &World::overlap_box, world, center, half_size);
}

sunder_status sunder_world_penetrate(sunder_world world, const sunder_bullet* bullet, sunder_passage_list* out) {
    return Call(__func__).ask(out, &World::penetrate, world, bullet);
}

sunder_status sunder_world_get_cover(sunder_world world, sunder_dvec3 source, sunder_dvec3 point, double radius,
                                     float* out) {
    return Call(__func__).ask(out, &World::cover, world, source, point, radius);
}

sunder_status sunder_world_has_line_of_sight(sunder_world world, sunder_dvec3 from, sunder_dvec3 to, bool* out) {
    return Call(__func__).ask(out, &World::has_line_of_sight, world, from, to);
}

sunder_status sunder_world_attach(sunder_world world, sunder_dvec3 at, double search, sunder_attachment_id* out) {
    return Call(__func__).ask(out, &World::attach, world, at, search);
}

sunder_status sunder_world_detach(sunder_world world, sunder_attachment_id attachment) {
    return Call(__func__).run(&World::detach, world, AttachmentId{attachment});
}

sunder_status sunder_world_get_attached_piece(sunder_world world, sunder_attachment_id attachment,
                                              const sunder_piece_info** found) {
    return Call(__func__).ask(found, &World::attached_piece, world, AttachmentId{attachment});
}

sunder_status sunder_world_add_barrier(sunder_world world, const sunder_barrier_def* def, sunder_barrier_id* out) {
    return Call(__func__).add(out, &World::add_barrier, world, def);
}

sunder_status sunder_world_remove_barrier(sunder_world world, sunder_barrier_id barrier) {
    return Call(__func__).run([](World& own, BarrierId id) { own.remove(id); }, world, BarrierId{barrier});
}

sunder_status sunder_world_get_barrier(sunder_world world, sunder_barrier_id barrier,
                                       const sunder_barrier_info** found) {
    return Call(__func__).ask(found, &World::barrier, world, BarrierId{barrier});
}

sunder_status sunder_world_get_openings(sunder_world world, sunder_barrier_id barrier, sunder_opening_list* out) {
    return Call(__func__).ask(out, &World::openings, world, BarrierId{barrier});
}

sunder_status sunder_world_get_occluders(sunder_world world, sunder_barrier_id barrier,
                                         const sunder_occluder_query* query, sunder_barrier_rectangle_list* out) {
    return Call(__func__).ask(out, &World::occluders, world, BarrierId{barrier}, query);
}

sunder_status sunder_world_get_sound_transmission(sunder_world world, sunder_barrier_id barrier, float hertz,
                                                  float* out) {
    return Call(__func__).ask(out, &World::sound_transmission, world, BarrierId{barrier}, hertz);
}
