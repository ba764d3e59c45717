#pragma once

#include <string_view>

#include "sunder/net.h"
#include "sunder/world.h"

namespace sunder {

struct ClientDef {
    std::uint64_t game_version = 0;

    /// Ticks, up to 60, by which it shows the world behind the latest news, so that late packets are still in time.
    std::uint32_t delay = 6;

    bool predicts = true;    ///< Its own damage shows at its next step, without waiting for the server.
    bool only_asks = false;  ///< It leaves as soon as it knows the server's `level`, so its world may be empty.
    float timeout = 10;      ///< Seconds of silence after which it gives up.
};

/// Requests are numbered from 1, in the order in which they were made.
struct Verdict {
    std::uint32_t request;
    bool is_approved;
};

struct OwnerChanged {
    IslandId body;
    bool is_own;
};

/// Of the last step.
struct ClientEvents {
    bool has_loaded = false;  ///< The world has been replaced by the server's, as by World::load.
    Buffer<Correction> corrections;
    Buffer<Blast> blasts;  ///< For the game's physics to push loose things with.
    Buffer<Input> inputs;
    Buffer<Verdict> verdicts;
    Buffer<OwnerChanged> owners_changed;
    Buffer<PartId> repaired;  ///< They differed from the server's. 0 stands for the anchors and zones.
};

struct ClientStats {
    LinkStats link;
    std::uint32_t requests = 0;      ///< Made so far, so the number of the last.
    std::uint32_t predicted = 0;     ///< Those that are showing now, and wait for their verdict.
    std::uint64_t rollbacks = 0;     ///< How often they have been taken back to let the server's commands go first.
    std::uint32_t ticks_behind = 0;  ///< The latest tick that it has heard of, less the one that it shows.
};

struct ClientData;

/// Keeps a world the same as a server's.
///
///     for (const auto& bytes : arrived) client.receive(bytes);
///     for (auto steps = client.steps_due(); steps > 0; --steps) client.step();
///     for (const Packet& packet : client.send()) transport.send(packet.bytes);
class SUNDER_API Client {
public:
    enum class Phase : std::uint8_t { greeting, joining, playing, parted };

    /// The world must outlive it, and know the server's shapes: see World::add_shape. Its state will be replaced, and
    /// it refuses commands of the game's own until the client is destroyed.
    explicit Client(World& world, const ClientDef& def = {});
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;
    ~Client();

    /// Any bytes are safe.
    void receive(std::span<const std::uint8_t> packet);

    /// How many steps to take in this tick of the game's: mostly 1, none while it waits, and up to 4 to catch up.
    std::uint32_t steps_due();

    /// In place of World::step. In lockstep, and for its own damage, it ignores the budget.
    StepStats step(double budget = World::unlimited);
    const ClientEvents& events() const;

    /// Call it once a tick of the game's. What it returns is valid until the next call.
    std::span<const Packet> send();

    /// The next `send` says goodbye.
    void leave();

    Phase phase() const;
    Parting parting() const;          ///< Once it has parted.
    std::string_view reason() const;  ///< The same in words, with the name of an asset that differs.
    std::string_view level() const;   ///< ServerDef::level, once the server has said it.
    ClientStats stats() const;

    /// Whether it is playing, has applied all that has arrived, and waits for no verdict.
    bool is_drained() const;

    // Requests. They fail unless it is playing, with 256 waiting for their verdict, or if they take over 4,096 bytes.

    Status submit(const Bullet& bullet);
    Status submit(const Blast& blast);
    Status submit(const Impact& impact);
    Status submit(const Slice& slice);
    Status submit(const Carve& carve);
    Status submit(const ConvexCarve& carve);
    Status submit(const Cutout& cutout);
    Status submit(const Fill& fill);

    /// Asks to own a body. While it does, what the game tells the world of its motion goes to the server.
    Status claim(IslandId body);
    void release(IslandId body);
    bool owns(IslandId body) const;

    /// Up to 256 bytes, once a tick. It comes back among the `inputs` of every peer.
    Status send_input(std::span<const std::uint8_t> bytes);

    /// Bodies near this point get more of the bandwidth.
    void set_view(DVec3 at);

    /// Where to draw a body: its pose, with the jumps of corrections spread over the following ticks.
    Transform shown_pose(IslandId body) const;

private:
    std::unique_ptr<ClientData> data_;
};

}  // namespace sunder
