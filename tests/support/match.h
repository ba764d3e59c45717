#pragma once

#include <functional>
#include <map>
#include <memory>

#include "adapters/simulated_link.h"
#include "sunder/client.h"
#include "sunder/server.h"

// A server and its clients in one process, for tests, benchmarks and fuzzers.

namespace sunder::sites {

class Match final : public Referee {
public:
    struct Player {
        Player(const WorldDef& def, const SimulatedLinkDef& link);

        World world;
        std::optional<Client> client;
        SimulatedLink down, up;
        bool is_frozen = false;  ///< It neither reads nor sends.
        double budget = World::unlimited;
        std::function<void()> before_step, after_step;
        std::function<void(std::vector<std::uint8_t>&)> tamper;  ///< With its packets, both ways.
        std::uint64_t bytes_received = 0, bulk_received = 0;
    };

    /// `build` gives each world its shapes, and the server's its state.
    explicit Match(std::function<void(World&)> build, ServerDef def = {}, const SimulatedLinkDef& link = {},
                   const WorldDef& world_def = {});

    /// Its peer is its place in `players` plus one.
    Player& add_player(const ClientDef& def = {});

    /// Adds so many and waits until they are playing. It ends the program if they never are.
    void join(std::uint32_t count, const ClientDef& def = {});

    void tick(std::uint32_t count = 1);

    /// The second half of a tick: sends what the server has to, and gives each client its turn.
    void deliver(std::span<const Packet> packets);

    /// Ticks until nothing is on its way, and returns whether that took less than `limit`.
    bool drain(std::uint32_t limit = 3600);

    /// Whether every client that is playing has the server's state.
    bool agrees() const;

    bool approve(Request& request) override { return !judge || judge(request); }

    World world;
    std::optional<Server> server;
    std::vector<std::unique_ptr<Player>> players;
    bool is_paused = false;
    double budget = World::unlimited;
    std::function<bool(Request&)> judge;
    std::function<void()> before_step, after_step;
    std::uint32_t repairs = 0;
    std::vector<PeerLeft> left;
    std::uint64_t traffic_hash = 0;  ///< Of every packet that has been sent.

private:
    void tick(Player& player, PeerId peer);
    bool is_drained() const;

    std::function<void(World&)> build_;
    SimulatedLinkDef link_;
    WorldDef world_def_;
};

/// Bodies fall, and stop dead where their centroid is as high as a hash of their id says. It is deterministic.
class ToyPhysics {
public:
    explicit ToyPhysics(World& world) : world_(world) {}

    void step();
    void correct(std::span<const Correction> corrections);

    double gravity = 9.81;
    std::map<IslandId, Motion> bodies;

private:
    World& world_;
    std::uint64_t seen_ = ~std::uint64_t{0};
    void catch_up();
};

/// The shooters of a seeded match: each fires at the same small patch of a wall, a storey and a slab.
void build_range(World& world);
Status shoot_at_range(Client& client, std::uint64_t seed);

}  // namespace sunder::sites
