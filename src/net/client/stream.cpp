#include "net/client/client_data.h"
#include "world/damage/aim.h"
#include "world/saving/repair.h"
#include "world/saving/snapshot.h"
#include "world/saving/state_hash.h"

// What a client does with the server's messages.

namespace sunder::net {
namespace {

/// With more repairs than this in a short time, the difference is spreading faster than they mend it.
constexpr double most_distrust = 4;

/// Leaves the client parted if they differ.
void compare_with_welcome(ClientData& client, BitCoder& coder) {
    Welcome welcome;
    code_welcome(coder, welcome);
    if (!coder.ok()) return;
    client.level = welcome.level;
    if (client.def.only_asks) return client.part(Parting::left);
    const StressDef& stress = client.world.def.stress;
    if (welcome.grades_bonds != (stress.mode == StressMode::as_authored) ||
        (welcome.grades_bonds && welcome.gravity != stress.gravity))
        return client.part(Parting::other_stress);
    for (const ShapeName& name : welcome.shapes) {
        const Shape shape = client.world.shapes.find(name);
        if (shape.empty() || shape.hash() != name.hash)
            return client.part(Parting::other_assets, false, {name.name.data(), name.name.size()});
    }
    client.follower.tick_rate = welcome.tick_rate;
    client.visit->is_welcomed = true;
    client.begin(ToServer::ready);
    client.visit->link.outbox.post(client.message);
}

void load(ClientData& client, std::span<const u8> snapshot) {
    Buffer<PartId> reset;
    const Status status = load_snapshot(client.world, snapshot, &reset);
    if (status.error == Error::mismatch || !reset.empty()) return client.part(Parting::other_assets);
    if (!status) return client.part(Parting::malformed);
    client.phase = Client::Phase::playing;
    client.next_events.has_loaded = true;
}

void rule(ClientData& client, u32 request, bool is_approved) {
    client.visit->open_requests.erase_if([&](u32 own) { return own == request; });
    client.next_events.verdicts.push_back({request, is_approved});
}

void read_ruling(ClientData& client, BitCoder& coder) {
    Visit& visit = *client.visit;
    Ruling ruling;
    code_ruling(coder, ruling, client.requests - visit.first_request);
    ruling.request += visit.first_request;
    const Buffer<u32>& open = visit.open_requests;
    if (!coder.require(std::find(open.begin(), open.end(), ruling.request) != open.end())) return;
    if (ruling.is_approved && ruling.command != none) {
        coder.require(visit.approvals.size() < limits::waiting_requests);
        return visit.approvals.push_back(ruling);
    }
    client.world.overlay.drop(ruling.request);
    rule(client, ruling.request, ruling.is_approved);
}

void read_commands(ClientData& client, BitCoder& coder) {
    Visit& visit = *client.visit;
    const Ruling* approval = visit.approvals.begin();
    for (u32 index = 0; coder.flag(false); ++index) {
        Command& command = client.world.queue.draft();
        if (!visit.commands.read(coder, client.world.shapes, command)) return;
        const bool is_own = approval != visit.approvals.end() && approval->command == index;
        const u32 ticket = is_own ? approval++->request : 0;
        if (command.type == Command::Type::blast && !command.targets.empty() && command.targets[0].island == ground)
            client.next_events.blasts.push_back(blast_of(command));
        enqueue_checked(client.world, 0, ticket);
        if (is_own) rule(client, ticket, true);
    }
    coder.require(approval == visit.approvals.end());
    visit.approvals.clear();
}

void read_frame(ClientData& client, BitCoder& coder) {
    Visit& visit = *client.visit;
    FrameHead head;
    code_frame_head(coder, head, visit.frame_tick);
    if (!coder.require(std::exchange(visit.has_frames, true) || head.starts_over)) return;
    if (head.starts_over) visit.commands = {};
    visit.frame_tick = head.tick;
    read_commands(client, coder);
    for (Input input{}; coder.flag(false);) {
        code_input(coder, input, input.from);
        client.inputs.add(input);
    }
    code_reports(coder, client.reports, head.tick, none);
    if (coder.ok()) client.follower.add(client.reports);
}

void ask_for_repair(ClientData& client) {
    Visit& visit = *client.visit;
    if (visit.differing.empty() || visit.awaits_repair) return;
    if (++visit.distrust > most_distrust) return client.part(Parting::restarted);
    visit.awaits_repair = true;
    BitCoder coder = client.begin(ToServer::repair);
    code_parts(coder, visit.differing);
    visit.link.outbox.post(client.message);
}

void check(ClientData& client, BitCoder& coder) {
    code_hashes(coder, client.hashes);
    if (!coder.ok()) return;
    client.world.overlay.lift();
    Buffer<PartId>& differing = client.visit->differing;
    for (const auto [part, hash] : client.hashes) {
        if (static_cast<u32>(audit_hash(client.world.state, part)) == hash) continue;
        if (std::find(differing.begin(), differing.end(), part) == differing.end()) differing.push_back(part);
    }
    if (differing.size() > most_parts_a_repair) return client.part(Parting::restarted);
    ask_for_repair(client);
}

void repair(ClientData& client, std::span<const u8> bytes) {
    Visit& visit = *client.visit;
    Buffer<PartId> parts;
    if (!apply_repair(client.world, bytes, parts)) return client.part(Parting::restarted);
    client.follower.apply_again();
    client.next_events.repaired.append(parts);
    visit.differing.erase_if([&](PartId part) { return std::find(parts.begin(), parts.end(), part) != parts.end(); });
    visit.awaits_repair = false;
    ask_for_repair(client);
}

void read_owner(ClientData& client, BitCoder& coder) {
    const IslandId body = code_body(coder, {});
    const bool is_own = coder.flag(false);
    const u64 tick = code_tick(coder, 0, client.visit->clock.latest());
    Buffer<IslandId>& owned = client.visit->owned;
    owned.erase_if([&](IslandId own) { return own == body; });
    if (!coder.require(owned.size() < limits::owned_bodies && body != ground && body < Bodies::id_ceiling)) return;
    if (is_own) owned.push_back(body);
    std::sort(owned.begin(), owned.end());
    client.follower.set_owned(body, is_own, tick);
    client.next_events.owners_changed.push_back({body, is_own});
}

/// Whether a message of this kind can come now.
bool is_expected(const ClientData& client, ToClient kind) {
    if (client.phase == Client::Phase::playing) return kind <= ToClient::owner || kind == ToClient::repair;
    return kind == (client.visit->is_welcomed ? ToClient::snapshot : ToClient::welcome);
}

// Checks and repairs are about the state that all before them has led to. They and refusals may take predictions back,
// which only a step shows again.
bool has_to_wait(ClientData& client, ToClient kind, Taking taking) {
    const bool for_step = taking == Taking::for_step;
    if (taking == Taking::all) return false;
    if (kind == ToClient::frame) return !for_step || next_frame(client).value_or(0) > client.world.tick + 1;
    if (!for_step && client.world.overlay.size() > 0) return true;
    return (kind == ToClient::check || kind == ToClient::repair) && client.world.queue.size() > 0;
}

void read_message(ClientData& client, ToClient kind, std::span<const u8> message, BitCoder& coder) {
    if (kind == ToClient::frame) read_frame(client, coder);
    if (kind == ToClient::verdict) read_ruling(client, coder);
    if (kind == ToClient::check) check(client, coder);
    if (kind == ToClient::owner) read_owner(client, coder);
    if (kind < ToClient::welcome) return;

    // The rest have bulk after one byte of kind.
    const std::span<const u8> bulk = coder.bytes({}, message.size() - 1);
    if (kind == ToClient::snapshot) load(client, bulk);
    if (kind == ToClient::repair) repair(client, bulk);
    if (kind == ToClient::welcome) compare_with_welcome(client, coder = BitCoder::reading(bulk));
}

}  // namespace

std::optional<u64> next_frame(ClientData& client) {
    const std::optional<std::span<const u8>> message = client.visit->link.inbox.front();
    BitCoder coder = BitCoder::reading(message.value_or(std::span<const u8>()));
    if (code_kind<ToClient>(coder) != ToClient::frame) return std::nullopt;
    FrameHead head;
    code_frame_head(coder, head, client.visit->frame_tick);
    return coder.ok() ? std::optional(head.tick) : std::nullopt;
}

void take_messages(ClientData& client, Taking taking) {
    while (client.visit != nullptr) {
        Inbox& inbox = client.visit->link.inbox;
        const std::optional<std::span<const u8>> message = inbox.front();
        if (inbox.is_broken()) return client.part(Parting::malformed);
        if (!message) return;
        BitCoder coder = BitCoder::reading(*message);
        const auto kind = code_kind<ToClient>(coder);
        if (!coder.ok() || !is_expected(client, kind)) return client.part(Parting::malformed);
        if (has_to_wait(client, kind, taking)) return;
        if (taking == Taking::all && (kind == ToClient::check || kind == ToClient::repair))
            finish_commands(client.world);
        read_message(client, kind, *message, coder);
        if (client.visit == nullptr) return;
        if (const CommandCodec& codec = client.visit->commands; codec.lacks_shape())
            return client.part(Parting::other_assets, false, {codec.shape().name.data(), codec.shape().name.size()});
        if (!coder.ok() || !coder.at_end()) return client.part(Parting::malformed);
        inbox.pop();
    }
}

}  // namespace sunder::net
