#include "net/server/broadcast.h"

#include "world/damage/resolve.h"

namespace sunder::net {

namespace {

/// Most contacts in a collapse are no more than a cue for sound.
bool is_harmless_contact(const Command& command, const DamagePlan& plan) {
    const auto is_harmless = [&](const Harm& harm) { return harm.damage == 0 && plan.wounds[harm.wound].radius == 0; };
    return command.type == Command::Type::impact && (command.cause.tags & tags::contact) != 0 && plan.breaks.empty() &&
           plan.incisions.empty() && std::all_of(plan.harms.begin(), plan.harms.end(), is_harmless);
}

}  // namespace

bool Broadcast::has_audience() const {
    return std::any_of(connections_.begin(), connections_.end(), [](const std::unique_ptr<Connection>& connection) {
        return connection->stage == Connection::Stage::playing;
    });
}

void Broadcast::open() {
    if (frame_) return;
    frame_ = BitCoder::writing(bytes_);
    commands_ = 0;
    code_kind(*frame_, ToClient::frame);
    FrameHead head{std::exchange(starts_over_, false), world_.tick};
    if (head.starts_over) codec_ = {};
    code_frame_head(*frame_, head, std::exchange(last_tick_, world_.tick));
}

u32 Broadcast::write(const Command& command) {
    open();
    frame_->flag(true);
    codec_.write(*frame_, command);
    return commands_++;
}

u32 Broadcast::add(const Command& command, const DamagePlan* plan, bool is_awaited) {
    if (!has_audience()) return none;
    if (plan != nullptr) {
        resolve(world_.state, command, *plan, resolved_);
        const bool is_idle = resolved_.targets.empty() || is_harmless_contact(command, *plan);
        return is_awaited || !is_idle ? write(resolved_) : none;
    }
    if (command.type != Command::Type::remove_body) return write(command);
    for_each_removed_body(world_.state, command, [&](IslandId body) {
        write({.type = command.type, .cause = command.cause, .id = static_cast<u32>(body)});
    });
    return none;
}

void Broadcast::close(std::span<const Input> inputs, Buffer<Report>& reports) {
    if (!frame_ && ((inputs.empty() && reports.empty()) || !has_audience())) return;
    open();
    frame_->flag(false);
    PeerId last{};
    for (Input input : inputs) {
        frame_->flag(true);
        code_input(*frame_, input, std::exchange(last, input.from));
    }
    frame_->flag(false);
    code_reports(*frame_, reports, world_.tick, none);
    frame_.reset();
    post(bytes_);
}

void Broadcast::post(std::span<const u8> message) {
    for (const std::unique_ptr<Connection>& connection : connections_) {
        if (connection->stage == Connection::Stage::playing) connection->link.outbox.post(message);
    }
}

void Broadcast::start_over() {
    close();
    starts_over_ = true;
}

}  // namespace sunder::net
