#pragma once

#include "net/input_list.h"
#include "net/server/auditor.h"
#include "net/server/broadcast.h"
#include "net/server/past.h"

namespace sunder {

struct ServerData final : Allocated, Witness {
    ServerData(WorldData& own_world, const ServerDef& own_def);
    ServerData(const ServerData&) = delete;
    ServerData& operator=(const ServerData&) = delete;
    ~ServerData();

    void before_commit(const CommandQueue::Entry& entry, const DamagePlan* plan) override;
    void after_commit(const Command& command) override;
    bool before_move(const Body& body, const Motion& motion) override;
    void after_load() override;

    net::Connection* find(PeerId peer) const;

    /// A request that waits in the world's queue.
    struct Ticket {
        PeerId peer;
        net::Session session;
        u64 sequence;
    };

    struct Farewell {
        PeerId peer;
        net::Session session;
        Parting parting;
    };

    struct WaitingInput {
        u64 tick;
        PeerId from;
        Buffer<u8> bytes;
    };

    WorldData& world;
    const ServerDef def;
    Buffer<char> level;
    net::Census census{world, def};
    net::Past past;
    net::Auditor auditor{world, def.tick_rate};
    net::Connections connections;  ///< By their peers.
    net::Broadcast broadcast{world, connections};

    net::Session last_session = 0;
    Buffer<Farewell> farewells;  ///< These two are for the next packets.
    Buffer<PeerId> openings;
    Buffer<Farewell> departed;  ///< The latest, in case their farewells were lost.
    u32 ticks_since_snapshot = none / 2;
    u64 tick_at_send = 0;
    net::PacketList packets;

    bool is_serving = false;  ///< The referee may be at work, and no connection may go.
    Buffer<Ticket> tickets;
    Vector<WaitingInput> waiting_inputs;
    net::InputList inputs;
    ServerEvents events, next_events;

    // Scratch.
    Buffer<u8> message;
    Buffer<PeerId> peers, listed_peers;
    Buffer<net::PartHash> hashes;
    Buffer<net::Report> reports;
    Command request;

    /// Starts `message`.
    BitCoder begin(net::ToClient kind) {
        BitCoder coder = BitCoder::writing(message);
        net::code_kind(coder, kind);
        return coder;
    }
};

namespace net {

// In sessions.cpp.

void receive(ServerData& server, PeerId from, std::span<const u8> packet);
void send(ServerData& server);

/// Drops the connections that have a `parting`.
void drop_parted(ServerData& server);

// In requests.cpp.

/// Takes the messages of a client that is playing.
void serve(ServerData& server, Connection& client);
void post_ruling(ServerData& server, Connection& client, Ruling ruling);

// In ownership.cpp.

Status set_owner(ServerData& server, IslandId body, PeerId peer);

/// Takes a body back from its owner, if it has one. The body may have gone.
void release(ServerData& server, IslandId body);

/// Moves the bodies that a client owns to where it says, within the limits.
void follow_owner(ServerData& server, Connection& client);

}  // namespace net
}  // namespace sunder
