#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

constexpr double most_cells_read = 1 << 28;

constexpr auto remove_thing = [](World& world, auto... arguments) { world.remove(arguments...); };
constexpr auto reset_parts = [](World& world, auto... part) { world.reset(part...); };
constexpr auto scale_damage = [](World& world, auto... arguments) { return world.set_damage_scale(arguments...); };
constexpr auto colliders_of = [](World& world, auto id) -> const Colliders& { return world.colliders(id); };
constexpr auto hash_of = [](World& world, auto... part) { return world.hash(part...); };

}  // namespace

sunder_status sunder_world_create(const sunder_world_def* def, sunder_world* out) {
    return Call(__func__).create(
        out, [](const WorldDef& native) { return hold<Stage>(native); }, def);
}

sunder_status sunder_world_destroy(sunder_world world) {
    return Call(__func__).destroy(world);
}

sunder_status sunder_world_add_part(sunder_world world, const sunder_part_def* def, sunder_part_id* out) {
    return Call(__func__).add(out, &World::add_part, world, def);
}

sunder_status sunder_world_add_anchor(sunder_world world, sunder_box box, sunder_anchor_id* out) {
    return Call(__func__).add(out, &World::add_anchor, world, box);
}

sunder_status sunder_world_remove_part(sunder_world world, sunder_part_id part) {
    return Call(__func__).run(remove_thing, world, PartId{part});
}

sunder_status sunder_world_remove_anchor(sunder_world world, sunder_anchor_id anchor) {
    return Call(__func__).run(remove_thing, world, AnchorId{anchor});
}

sunder_status sunder_world_remove_body(sunder_world world, sunder_island_id body, uint64_t who) {
    return Call(__func__).run(remove_thing, world, IslandId{body}, who);
}

sunder_status sunder_world_remove_piece(sunder_world world, sunder_piece_id piece, uint64_t who) {
    return Call(__func__).run(remove_thing, world, piece, who);
}

sunder_status sunder_world_add_bond(sunder_world world, sunder_piece_id a, sunder_piece_id b, sunder_dvec3 at,
                                    float area) {
    return Call(__func__).run(&World::add_bond, world, a, b, at, area);
}

sunder_status sunder_world_break_bond(sunder_world world, sunder_piece_id a, sunder_piece_id b, uint64_t who) {
    return Call(__func__).run(&World::break_bond, world, a, b, who);
}

sunder_status sunder_world_reset_part(sunder_world world, sunder_part_id part) {
    return Call(__func__).run(reset_parts, world, PartId{part});
}

sunder_status sunder_world_reset(sunder_world world) {
    return Call(__func__).run(reset_parts, world);
}

sunder_status sunder_world_set_damage_scale(sunder_world world, sunder_part_id part, float scale) {
    return Call(__func__).run(scale_damage, world, PartId{part}, scale);
}

sunder_status sunder_world_set_bond_damage_scale(sunder_world world, sunder_piece_id a, sunder_piece_id b,
                                                 float scale) {
    return Call(__func__).run(scale_damage, world, a, b, scale);
}

sunder_status sunder_world_set_immunity(sunder_world world, sunder_part_id part, sunder_tags immune_to) {
    return Call(__func__).run(&World::set_immunity, world, PartId{part}, immune_to);
}

sunder_status sunder_world_add_zone(sunder_world world, sunder_box box, float damage_scale, sunder_zone_id* out) {
    return Call(__func__).add(out, &World::add_zone, world, box, damage_scale);
}

sunder_status sunder_world_remove_zone(sunder_world world, sunder_zone_id zone) {
    return Call(__func__).run(remove_thing, world, ZoneId{zone});
}

sunder_status sunder_world_submit_bullet(sunder_world world, const sunder_bullet* bullet) {
    return Call(__func__).run(submit_damage, world, bullet);
}

sunder_status sunder_world_submit_blast(sunder_world world, const sunder_blast* blast) {
    return Call(__func__).run(submit_damage, world, blast);
}

sunder_status sunder_world_submit_impact(sunder_world world, const sunder_impact* impact) {
    return Call(__func__).run(submit_damage, world, impact);
}

sunder_status sunder_world_submit_slice(sunder_world world, const sunder_slice* slice) {
    return Call(__func__).run(submit_damage, world, slice);
}

sunder_status sunder_world_submit_carve(sunder_world world, const sunder_carve* carve) {
    return Call(__func__).run(submit_damage, world, carve);
}

sunder_status sunder_world_submit_convex_carve(sunder_world world, const sunder_convex_carve* carve) {
    return Call(__func__).run(submit_damage, world, carve);
}

sunder_status sunder_world_submit_cutout(sunder_world world, const sunder_cutout* cutout) {
    return Call(__func__).run(submit_damage, world, cutout);
}

sunder_status sunder_world_submit_fill(sunder_world world, const sunder_fill* fill) {
    return Call(__func__).run(submit_damage, world, fill);
}

sunder_status sunder_world_plan(sunder_world world, const sunder_blast* blast, sunder_plan_id* out) {
    return Call(__func__).add(out, &World::plan, world, blast);
}

sunder_status sunder_world_commit(sunder_world world, sunder_plan_id plan) {
    return Call(__func__).run(&World::commit, world, PlanId{plan});
}

sunder_status sunder_world_cancel(sunder_world world, sunder_plan_id plan) {
    return Call(__func__).run(&World::cancel, world, PlanId{plan});
}

sunder_status sunder_world_step(sunder_world world, double budget, const sunder_step_stats** out) {
    Call call(__func__);
    const auto work = [&](Stage& self) {
        if (!self.is_driven) return self.step(budget);
        call.fail(SUNDER_STATUS_REFUSED, "a world with a server or a client is stepped through that");
        return StepStats{};
    };
    return call.ask(out, work, world);
}

sunder_status sunder_world_is_idle(sunder_world world, bool* out) {
    return Call(__func__).ask(out, &World::is_idle, world);
}

sunder_status sunder_world_get_tick(sunder_world world, uint64_t* out) {
    return Call(__func__).ask(out, &World::tick, world);
}

sunder_status sunder_world_get_events(sunder_world world, const sunder_events** out) {
    return Call(__func__).ask(out, &World::events, world);
}

sunder_status sunder_world_set_motion(sunder_world world, sunder_island_id body, sunder_motion motion) {
    return Call(__func__).run(&World::set_motion, world, IslandId{body}, motion);
}

sunder_status sunder_world_set_loads(sunder_world world, uint64_t source, sunder_load_span loads) {
    Call call(__func__);
    return call.run(&World::set_loads, world, source, call.span<Load>(loads));
}

sunder_status sunder_world_get_stress(sunder_world world, const sunder_stress_def** out) {
    return Call(__func__).ask(out, &World::stress, world);
}

sunder_status sunder_world_set_stress_role(sunder_world world, sunder_stress_role role) {
    return Call(__func__).run(&World::set_stress_role, world, StressRole{role});
}

sunder_status sunder_world_is_stress_settled(sunder_world world, bool* out) {
    return Call(__func__).ask(out, &World::is_stress_settled, world);
}

sunder_status sunder_world_get_stresses(sunder_world world, sunder_island_id island, sunder_bond_stress_list* out) {
    return Call(__func__).ask(out, &World::stresses, world, IslandId{island});
}

sunder_status sunder_world_get_reactions(sunder_world world, sunder_reaction_list* out) {
    return Call(__func__).ask(out, &World::reactions, world);
}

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
    return Call(__func__).run(remove_thing, world, BarrierId{barrier});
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

sunder_status sunder_world_add_shape(sunder_world world, sunder_shape shape) {
    return Call(__func__).run(&World::add_shape, world, shape);
}

sunder_status sunder_world_get_hash(sunder_world world, uint64_t* out) {
    return Call(__func__).ask(out, hash_of, world);
}

sunder_status sunder_world_get_part_hash(sunder_world world, sunder_part_id part, uint64_t* out) {
    return Call(__func__).ask(out, hash_of, world, PartId{part});
}

sunder_status sunder_world_save(sunder_world world, sunder_bytes* out) {
    Call call(__func__);
    const auto work = [&](World& self) {
        Buffer<std::uint8_t> bytes;
        call.check(self.save(bytes));
        return bytes;
    };
    return call.ask(out, work, world);
}

sunder_status sunder_world_load(sunder_world world, sunder_bytes snapshot, sunder_part_id_span* out) {
    Call call(__func__);
    const auto work = [&](World& self, std::span<const std::uint8_t> bytes) {
        Buffer<PartId> parts;
        call.check(self.load(bytes, &parts));
        return parts;
    };
    return call.ask(out, work, world, snapshot);
}

sunder_status sunder_world_start_log(sunder_world world) {
    return Call(__func__).run(&World::start_log, world);
}

sunder_status sunder_world_write_log(sunder_world world, sunder_bytes* out) {
    Call call(__func__);
    const auto work = [](World& self) {
        Buffer<std::uint8_t> bytes;
        self.write_log(bytes);
        return bytes;
    };
    return call.ask(out, work, world);
}

sunder_status sunder_world_stop_log(sunder_world world) {
    return Call(__func__).run(&World::stop_log, world);
}

sunder_status sunder_world_replay(sunder_world world, sunder_bytes log) {
    return Call(__func__).run(&World::replay, world, log);
}
