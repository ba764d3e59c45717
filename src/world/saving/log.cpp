#include "world/saving/envelope.h"
#include "world/world_data.h"

// The command log. docs/formats.md gives its layout.

namespace sunder {
namespace {

constexpr Format log_format{"SNDL", 1, "it is not a Sunder log", "the log is damaged or cut short",
                            "the log is from a later version of Sunder"};

struct TimedCommand {
    u64 delay = 0;
    Command command;
};

/// The hash leaves out the counters, which a reset does not turn back. A log's commands name what they will count out.
u64 starting_point(const World& world, const State& state) {
    FieldHasher add;
    add(world.hash(), state.bodies.next_id(), state.zones_made);
    if (world.stress().mode == StressMode::as_authored) add(world.stress().gravity);
    for (const Part& part : state.parts) add(part.matter != nullptr ? part.matter->numbers_used() : 0);
    return add.value();
}

Status read_commands(const WorldData& world, ByteReader& reader, Vector<TimedCommand>& commands) {
    for (u32 count = reader.get_count(); count > 0 && reader.ok(); --count) {
        auto& [delay, command] = commands.emplace_back();
        reader(delay, command);
        if (command.type == Command::Type::add_part) {
            const auto name = reader.get<ShapeName>();
            command.part.shape = world.shapes.find(name);
            if (reader.ok() && (command.part.shape.empty() || command.part.shape.hash() != name.hash)) {
                return {Error::mismatch, "the log uses a shape that is missing or has changed"};
            }
        }
        reader.require(delay < u64{1} << 48 && check(command).error == Error::ok);
    }
    return reader.ok() && reader.at_end() ? Status{} : Status{Error::damaged, log_format.damaged};
}

void write_entry(const Log& log, const CommandQueue::Entry& entry, Buffer<u8>& out) {
    ByteWriter writer(out);
    writer(entry.tick - log.first_tick, entry.command);
    if (entry.command.type == Command::Type::add_part) write_name(writer, entry.command.part.shape);
}

/// How many of the waiting commands are in the log.
u32 waiting_in_log(const WorldData& world) {
    return world.log.is_recording ? world.queue.size() : 0;
}

void write_waiting(const WorldData& world, Buffer<u8>& out) {
    for (u32 index = 0; index < waiting_in_log(world); ++index) write_entry(world.log, world.queue[index], out);
}

}  // namespace

void retire_first(WorldData& world) {
    if (world.log.is_recording) {
        write_entry(world.log, world.queue[0], world.log.commands);
        ++world.log.count;
    }
    world.jobs.drop(world.queue[0].sequence);
    world.queue.pop();
}

void stop_log(WorldData& world) {
    write_waiting(world, world.log.commands);
    world.log.count += waiting_in_log(world);
    world.log.is_recording = false;
}

void World::start_log() {
    const WorldScope scope(data_->def);
    finish_commands(*data_);
    data_->log = {true, data_->tick, starting_point(*this, data_->state), 0, {}};
}

void World::stop_log() {
    const WorldScope scope(data_->def);
    sunder::stop_log(*data_);
}

void World::write_log(Buffer<u8>& out) const {
    const WorldScope scope(data_->def);
    begin_envelope(log_format, out);
    ByteWriter writer(out);
    writer(data_->log.first_hash, data_->log.count + waiting_in_log(*data_));
    out.append(data_->log.commands);
    write_waiting(*data_, out);
    end_envelope(out);
}

Status World::replay(std::span<const u8> log) {
    WorldData& world = *data_;
    const WorldScope scope(world.def);
    if (const Status status = check_leads(world); !status) return status;
    if (const Status status = open_envelope(log_format, log); !status) return status;
    ByteReader reader(log);
    const u64 first_hash = reader.get<u64>();
    Vector<TimedCommand> commands;
    if (const Status status = read_commands(world, reader, commands); !status) return status;

    finish_commands(world);
    if (starting_point(*this, world.state) != first_hash)
        return {Error::mismatch, "the log was recorded in another scene, or from another state"};
    if (world.def.stress.role == StressRole::judge) set_stress_role(StressRole::follow);
    for (auto& [delay, command] : commands) {
        world.queue.draft() = std::move(command);
        enqueue_checked(world, world.tick + delay);
    }
    return {};
}

}  // namespace sunder
