#include "sunder/limits.h"
#include "world/world_data.h"

// The way into the queue.

namespace sunder {
namespace {

using Type = Command::Type;

/// What has been written since the last call of CommandQueue::draft.
Command& draft_of(WorldData& world) {
    return world.queue[world.queue.size()].command;
}

bool builds(Type type) {
    return type == Type::add_part || type == Type::add_anchor;
}

Urgency urgency_of(const Command& command) {
    if ((command.cause.tags & (tags::contact | tags::stress)) != 0 && command.type != Type::set_immunity)
        return Urgency::background;
    if (command.type == Type::bullet) return Urgency::bullet;
    return command.is_damage() || command.type == Type::remove_body ? Urgency::usual : Urgency::fixed;
}

void push(WorldData& world, u64 due_tick, u32 ticket, Urgency urgency = Urgency::fixed) {
    const Type type = draft_of(world).type;
    if (world.needs_settling && !builds(type) && type != Type::settle) {
        Command later = std::move(draft_of(world));
        end_building(world);
        world.queue.draft() = std::move(later);
    }

    if (type == Type::add_part) world.shapes.add(draft_of(world).part.shape);
    world.queue.push(due_tick, due_tick != 0 ? due_tick : world.tick + 1, ticket, urgency);
    world.needs_settling = builds(type);
}

}  // namespace

void end_building(WorldData& world) {
    if (!world.needs_settling) return;
    world.queue.draft();
    push(world, 0, 0);
}

Status check_leads(const WorldData& world) {
    if (world.is_follower) return {Error::mismatch, "a client's world takes commands from its server alone"};
    return {};
}

Status check_room(const WorldData& world, std::size_t commands) {
    const State& state = world.state;
    if (world.reserve.is_short()) return {Error::out_of_memory, "the world is short of memory"};
    if (world.queue.size() + commands > limits::waiting_commands)
        return {Error::over_limit, "250,000 commands are waiting"};
    if (state.bodies.next_id() >= IslandId{limits::ids})
        return {Error::over_limit, "the world has used up the ids of its bodies"};
    if (state.has(world.fullest_part) && state.part(world.fullest_part).matter->numbers_used() >= limits::ids)
        return {Error::over_limit, "a part has used up the numbers of its pieces, and must be reset or removed"};
    return {};
}

// Whatever makes room is always taken.
Status enqueue(WorldData& world, u64 due_tick, u32 ticket) {
    if (const Status status = check_leads(world); !status) return status;
    const Command& command = draft_of(world);
    Status status = check(command);
    if (status && (command.is_damage() || command.type == Type::add_part)) status = check_room(world);
    if (status)
        push(world, due_tick, ticket, world.def.order == Order::by_urgency ? urgency_of(command) : Urgency::fixed);
    return status;
}

void enqueue_checked(WorldData& world, u64 due_tick, u32 ticket) {
    const Command& command = draft_of(world);
    const auto issue = [&](u32& issued) { issued += command.id == issued + 1 ? 1 : 0; };
    if (command.type == Type::add_part) issue(world.issued.parts);
    if (command.type == Type::add_anchor) issue(world.issued.anchors);
    if (command.type == Type::add_zone) issue(world.issued.zones);
    push(world, due_tick, ticket);
}

}  // namespace sunder
