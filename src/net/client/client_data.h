#pragma once

#include "net/client/clock.h"
#include "net/client/follower.h"
#include "net/command_codec.h"
#include "net/input_list.h"
#include "net/link.h"
#include "net/messages.h"
#include "net/packet_list.h"
#include "net/report_history.h"
#include "sunder/client.h"

namespace sunder {
namespace net {

/// All that starts anew when a client joins again.
struct Visit : Allocated {
    /// Bytes: no snapshot is longer.
    static constexpr u64 longest_message = 1 << 30;

    explicit Visit(Session own_session) : session(own_session) {}

    const Session session;
    Link link{longest_message, longest_message + stream_window};
    u64 last_heard = 0;
    Clock clock;
    ReportHistory history;
    bool is_welcomed = false;

    CommandCodec commands;
    u64 frame_tick = 0;
    bool has_frames = false;
    Buffer<Ruling> approvals;  ///< Of commands in the next frame.

    CommandCodec request_codec;
    u32 first_request = 0;  ///< The client's own numbers are this much above those that are sent.
    Buffer<u32> open_requests;
    Buffer<IslandId> owned;

    Buffer<PartId> differing;
    bool awaits_repair = false;
    double distrust = 0;  ///< Repairs of late.
};

}  // namespace net

struct ClientData final : Allocated, Witness {
    ClientData(WorldData& own_world, const ClientDef& own_def);
    ClientData(const ClientData&) = delete;
    ClientData& operator=(const ClientData&) = delete;
    ~ClientData();

    bool before_move(const Body& body, const Motion& motion) override {
        return follower.note_move(body.info.id, motion);
    }

    /// Ends the visit, and tells the server so unless `is_told`. With Parting::restarted it greets again.
    void part(Parting why, bool is_told = false, std::string_view detail = {});

    WorldData& world;
    const ClientDef def;
    const StressRole own_role = world.def.stress.role;  ///< The world's, before it had a client.
    Client::Phase phase = Client::Phase::greeting;
    Parting parting = Parting::left;
    Buffer<char> reason, level;
    u32 greeting_ticks = 0;
    std::unique_ptr<net::Visit> visit;
    net::Follower follower{world};
    u32 requests = 0;
    std::optional<DVec3> view;

    Buffer<u8> farewell;
    u32 farewells_left = 0;
    net::PacketList packets;
    net::InputList inputs;
    ClientEvents events, next_events;

    // Scratch.
    Buffer<u8> message;
    Buffer<net::Report> reports;
    Buffer<net::PartHash> hashes;
    Command request;

    /// Starts `message`.
    BitCoder begin(net::ToServer kind) {
        BitCoder coder = BitCoder::writing(message);
        net::code_kind(coder, kind);
        return coder;
    }
};

namespace net {

// In stream.cpp.

enum class Taking : u8 { between_steps, for_step, all };

/// Takes the server's messages in order, as far as their time has come. Frames are not taken between steps.
void take_messages(ClientData& client, Taking taking);

/// The tick of the next message, if that is a frame.
std::optional<u64> next_frame(ClientData& client);

}  // namespace net
}  // namespace sunder
