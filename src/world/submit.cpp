#include "base/find_by_id.h"
#include "sunder/surface.h"
#include "world/damage/aim.h"
#include "world/world_data.h"

// The functions of World that make commands.

namespace sunder {
namespace {

using Type = Command::Type;

JobBoard::Owner owner_of(PlanId plan) {
    return ~u64{static_cast<u32>(plan)};
}

/// Queues a command that `write` has filled in.
template <class Write>
Status edit(WorldData& world, Type type, Write write) {
    const WorldScope scope(world.def);
    Command& command = world.queue.draft();
    command.type = type;
    write(command);
    return enqueue(world);
}

/// For a command that has nothing in it to refuse.
template <class Id>
void edit_by_id(WorldData& world, Type type, Id id, u64 who = 0) {
    static_cast<void>(edit(world, type, [&](Command& command) {
        command.id = static_cast<u32>(id);
        command.a.number = static_cast<u32>(world.state.bodies.next_id());
        command.cause.who = who;
    }));
}

Status edit_bond(WorldData& world, Type type, PieceId a, PieceId b, float amount, u64 who = 0, Vec3 at = {}) {
    return edit(world, type, [&](Command& command) {
        command.a = a;
        command.b = b;
        command.amount = amount;
        command.cause.who = who;
        command.box = {at, at};
    });
}

/// Returns the new id, or 0.
template <class Write>
u32 add(WorldData& world, Type type, u32& issued, Write write) {
    const Status status = edit(world, type, [&](Command& command) {
        command.id = issued + 1;
        write(command);
    });
    return status ? ++issued : 0;
}

template <class Damage>
Status submit_damage(WorldData& world, const Damage& damage) {
    const WorldScope scope(world.def);
    const Status status = aim(world.state, damage, world.queue.draft());
    return status ? enqueue(world) : status;
}

}  // namespace

PartId World::add_part(const PartDef& def) {
    return PartId{add(*data_, Type::add_part, data_->issued.parts, [&](Command& command) { command.part = def; })};
}

AnchorId World::add_anchor(const Box& box) {
    return AnchorId{add(*data_, Type::add_anchor, data_->issued.anchors, [&](Command& command) { command.box = box; })};
}

ZoneId World::add_zone(const Box& box, float damage_scale) {
    return ZoneId{add(*data_, Type::add_zone, data_->issued.zones, [&](Command& command) {
        command.box = box;
        command.amount = damage_scale;
    })};
}

void World::add_shape(const Shape& shape) {
    const WorldScope scope(data_->def);
    if (!shape.empty()) data_->shapes.add(shape);
}

void World::remove(PartId part) {
    edit_by_id(*data_, Type::remove_part, part);
}

void World::remove(AnchorId anchor) {
    edit_by_id(*data_, Type::remove_anchor, anchor);
}

void World::remove(ZoneId zone) {
    edit_by_id(*data_, Type::remove_zone, zone);
}

void World::remove(IslandId body, u64 who) {
    edit_by_id(*data_, Type::remove_body, body, who);
}

void World::remove(PieceId piece, u64 who) {
    static_cast<void>(edit_bond(*data_, Type::remove_piece, piece, {}, 0, who));
}

Status World::add_bond(PieceId a, PieceId b, DVec3 at, float area) {
    return edit_bond(*data_, Type::add_bond, a, b, area, 0, to_float(at));
}

void World::break_bond(PieceId a, PieceId b, u64 who) {
    static_cast<void>(edit_bond(*data_, Type::break_bond, a, b, 0, who));
}

void World::reset(PartId part) {
    edit_by_id(*data_, Type::reset_part, part);
}

void World::reset() {
    edit_by_id(*data_, Type::reset_all, 0);
}

Status World::set_damage_scale(PartId part, float scale) {
    return edit(*data_, Type::scale_part, [&](Command& command) {
        command.id = static_cast<u32>(part);
        command.amount = scale;
    });
}

Status World::set_damage_scale(PieceId a, PieceId b, float scale) {
    return edit_bond(*data_, Type::scale_bond, a, b, scale);
}

void World::set_immunity(PartId part, Tags immune_to) {
    static_cast<void>(edit(*data_, Type::set_immunity, [&](Command& command) {
        command.id = static_cast<u32>(part);
        command.cause.tags = immune_to;
    }));
}

Status World::submit(const Bullet& bullet) {
    return submit_damage(*data_, bullet);
}

Status World::submit(const Blast& blast) {
    return submit_damage(*data_, blast);
}

Status World::submit(const Impact& impact) {
    return submit_damage(*data_, impact);
}

Status World::submit(const Slice& slice) {
    return submit_damage(*data_, slice);
}

Status World::submit(const Carve& carve) {
    return submit_damage(*data_, carve);
}

Status World::submit(const ConvexCarve& carve) {
    return submit_damage(*data_, carve);
}

Status World::submit(const Fill& fill) {
    return submit_damage(*data_, fill);
}

Status World::submit(const Cutout& cutout) {
    return submit_damage(*data_, cutout);
}

PartId create_surface(World& world, const SurfaceDef& def) {
    Shape shape;
    return make_shape(def, shape)
               ? world.add_part({.shape = shape, .material = def.material, .placement = def.placement})
               : PartId{};
}

PlanId World::plan(const Blast& blast) {
    WorldData& world = *data_;
    const WorldScope scope(world.def);
    Command& command = world.queue.draft();
    if (!aim(world.state, blast, command) || !check(command)) return {};
    const PlanId id{++world.plans_made};
    world.plans.push_back({id, blast});
    world.jobs.request(world.state, world.guesser.plan(world.state, command), owner_of(id), false, world.guessed_jobs);
    return id;
}

Status World::commit(PlanId plan) {
    const Plan* found = find_by_id(data_->plans, plan);
    if (found == nullptr) return {};

    const Status status = submit(found->blast);
    if (status) data_->jobs.transfer(owner_of(plan), data_->queue.last_sequence());
    cancel(plan);
    return status;
}

void World::cancel(PlanId plan) {
    const WorldScope scope(data_->def);
    data_->plans.erase_if([&](const Plan& own) { return own.id == plan; });
    data_->jobs.drop(owner_of(plan));
}

}  // namespace sunder
