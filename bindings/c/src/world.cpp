#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

constexpr auto remove_thing = [](World& world, auto... arguments) { world.remove(arguments...); };
constexpr auto reset_parts = [](World& world, auto... part) { world.reset(part...); };
constexpr auto scale_damage = [](World& world, auto... arguments) { return world.set_damage_scale(arguments...); };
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
