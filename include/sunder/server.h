#pragma once

#include <string_view>

#include "sunder/net.h"
#include "sunder/world.h"

namespace sunder {

/// What a client asks for, in world space as it saw it.
struct Request {
    enum class Kind : std::uint8_t { bullet, blast, impact, slice, carve, cutout, fill, claim };

    PeerId from;
    Kind kind;
    std::uint64_t tick;  ///< The one that it showed, but at most 250 ms ago.
    DVec3 at;
    DVec3 direction;  ///< Of a bullet or an impact; the normal of a slice; from a blast's `at` to its other end.
    float energy;
    float reach;    ///< Metres from `at` that it can act at: a bullet's range, or the radius of a ball around the rest.
    Cause cause;    ///< `who` is `from`, and the tags are those of its kind and the game's own.
    IslandId body;  ///< Of a claim.
};

/// The game's say in what clients do.
class Referee {
public:
    virtual ~Referee() = default;

    /// Called within Server::step, for requests within the limits. It may change `cause.who`, and ask questions of the
    /// world and the server.
    virtual bool approve(Request& request) = 0;
};

/// What is past these is refused without asking the referee.
struct RequestLimits {
    /// Requests a second from one client, which can also come at once after a pause. A long one counts once for each
    /// 128 bytes.
    float rate = 30;
    float input_rate = 2000;  ///< Bytes a second, with 4 more for each input. Those beyond it are held back.

    float energy = 1e7f;
    float range = 1000;      ///< Metres, of a bullet.
    float diameter = 0.05f;  ///< Likewise.
    float reach = 10;        ///< Metres, of all else. A slice needs a radius, and a cutout a depth.
    std::uint32_t chunks = 64;
    float speed = 50;  ///< m/s, of a body that a client owns.
};

/// The size of a material's debris under which it is cosmetic.
struct LocalSize {
    std::uint32_t material;  ///< Material::id.
    float below;             ///< Metres.
};

struct ServerDef {
    std::uint64_t game_version = 0;  ///< A client with another is refused.
    std::string_view level{};        ///< What clients are to load. It is copied, and not sent if over 1,024 bytes.
    std::uint32_t max_clients = 32;  ///< Up to 1,024.
    std::uint32_t tick_rate = 60;    ///< Steps a second, from 10 to 240.

    Carry carry = Carry::state;
    bool blends_linearly = false;  ///< Snapshots then hold no velocities. Otherwise they are blended by Hermite curves.

    /// A body that is smaller than this many metres along every axis is cosmetic: each peer moves its own.
    float local_below = 0.1f;
    std::span<const LocalSize> local_sizes{};  ///< In place of that. They are copied.

    float kbps = 128;                    ///< The most that one client is sent in a second, at least 32.
    float join_kbps = 8000;              ///< The same for snapshots and repairs, which are not counted in that.
    std::uint32_t packet_overhead = 36;  ///< Bytes that the transport adds, up to 200: here IPv4, UDP and ENet.
    std::uint32_t ticks_a_packet = 2;    ///< From 1 to 8.

    /// An input takes effect this many ticks after the one that its sender showed, or when it arrives if that is later.
    std::uint32_t input_delay = 12;

    float timeout = 10;                   ///< Seconds of silence after which a client is dropped.
    std::uint32_t max_backlog = 1 << 20;  ///< Bytes of commands that a client may be behind by.

    RequestLimits limits{};
    Referee* referee = nullptr;  ///< It must outlive the server. With none, every request is refused.
};

struct PeerLeft {
    PeerId peer;
    Parting parting;
};

/// A client's state has been found to differ, and it is sent the part again. 0 stands for the anchors and zones.
struct PartRepaired {
    PeerId peer;
    PartId part;
};

/// What has happened since the step before. Apply `left` before `joined`.
struct ServerEvents {
    Buffer<PeerLeft> left;  ///< Those that were refused for their assets too, which have never joined.
    Buffer<PeerId> joined;
    Buffer<PartRepaired> repaired;
    Buffer<Correction> corrections;  ///< From the owners of bodies.
    Buffer<Blast> blasts;            ///< Those of clients, for the game's physics to push loose things with.
    Buffer<Input> inputs;
};

struct ServerData;

/// The authority over a world. Whatever the game does to that world reaches every client.
///
///     for (const auto& [peer, bytes] : arrived) server.receive(peer, bytes);
///     server.step();
///     for (const Packet& packet : server.send()) transport.send(packet.to, packet.bytes);
class SUNDER_API Server {
public:
    /// The world must outlive it, and have no other server or client. Settings out of range are brought within it.
    explicit Server(World& world, const ServerDef& def = {});
    Server(Server&&) noexcept;
    Server& operator=(Server&&) noexcept;
    ~Server();

    /// Any bytes are safe. A peer that is not known yet is let in if they are a greeting.
    void receive(PeerId from, std::span<const std::uint8_t> packet);

    /// In place of World::step: carries out the clients' requests too.
    StepStats step(double budget = World::unlimited);
    const ServerEvents& events() const;

    /// Call it once a tick, also while the world is paused. What it returns is valid until the next call.
    std::span<const Packet> send();

    /// Takes effect at once. `Parting::left` is for a peer that the transport has lost.
    void disconnect(PeerId peer, Parting parting = Parting::kicked);

    /// Those that have been sent the world. Valid until the next call.
    std::span<const PeerId> peers() const;
    std::optional<LinkStats> stats(PeerId peer) const;

    /// Whether every client has acknowledged all commands, and where each body rests.
    bool is_drained() const;

    /// How the bodies of a part are carried from now on. One of several parts takes the last in the order of Carry.
    /// While any part is in lockstep, clients wait for each tick's commands, and predict nothing.
    void set_carry(PartId part, Carry carry);

    /// Whether clients are told that a body rests. Until it is wholly still, they may have it up to 2 cm away.
    bool is_resting(IslandId body) const;

    /// Bodies near this point get more of the client's bandwidth. It overrides what the client says.
    void set_view(PeerId peer, DVec3 at);

    /// Hands a body that is carried as `state` to a client's physics, or with 0 takes it back. A client owns up to 16.
    Status set_owner(IslandId body, PeerId peer);
    PeerId owner(IslandId body) const;

    /// An input of the server's own, of up to 256 bytes, for the next step.
    Status send_input(std::span<const std::uint8_t> bytes);

    /// As World::cast_ray, against the matter and the poses as they were after `tick`, but at most 250 ms ago, and not
    /// before the last reset or removal of a part. The piece and the island may be gone by now.
    std::optional<RayHit> cast_ray(std::uint64_t tick, DVec3 from, DVec3 direction, double range = 1000) const;

private:
    std::unique_ptr<ServerData> data_;
};

}  // namespace sunder
