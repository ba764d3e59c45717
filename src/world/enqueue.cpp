#include "world/world_data.h"

// The way into the queue.

namespace sunder {
namespace {

using Type = Command::Type;

bool builds(Type type) {
    return type == Type::add_part || type == Type::add_anchor;
}

void push(WorldData& world, u64 due_tick, u32 ticket) {
    const Type type = world.queue[world.queue.size()].command.type;
    if (world.needs_settling && !builds(type) && type != Type::settle) {
        Command later = std::move(world.queue[world.queue.size()].command);
        end_building(world);
        world.queue.draft() = std::move(later);
    }

    const Command& command = world.queue.push(due_tick, ticket).command;
    world.needs_settling = builds(type);
    if (type == Type::add_part) world.shapes.add(command.part.shape);
    record(world, command, due_tick != 0 ? due_tick : world.tick + 1);
}

}  // namespace

void end_building(WorldData& world) {
    if (!world.needs_settling) return;
    world.queue.draft();
    push(world, 0, 0);
}

Status enqueue(WorldData& world, u64 due_tick, u32 ticket) {
    if (world.is_follower) return {Error::mismatch, "a client's world takes commands from its server alone"};
    const Status status = check(world.queue[world.queue.size()].command);
    if (status) push(world, due_tick, ticket);
    return status;
}

void enqueue_foreign(WorldData& world, u64 due_tick, u32 ticket) {
    const Command& command = world.queue[world.queue.size()].command;
    const auto issue = [&](u32& issued) { issued += command.id == issued + 1 ? 1 : 0; };
    if (command.type == Type::add_part) issue(world.issued.parts);
    if (command.type == Type::add_anchor) issue(world.issued.anchors);
    if (command.type == Type::add_zone) issue(world.issued.zones);
    push(world, due_tick, ticket);
}

}  // namespace sunder
