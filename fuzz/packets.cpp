// Packets. A real match is played, and the input alters some of its packets in both directions, or replaces them, so
// that it reaches every stage of a session. Nothing may crash, and a second client, whose packets are left alone, must
// end as the server does.

#include "fuzz/harness.h"
#include "support/match.h"
#include "support/sites.h"

namespace {

using namespace sunder;

void build(World& world) {
    static const Shape sheet = sites::panel(1, 1, 0.02f);
    static const Shape blocks = sites::structure(sites::grid_blocks(2, 2, 1, 0.5f), "blocks");
    world.add_anchor(sites::floor);
    world.add_part({.shape = sheet, .material = drywall});
    world.add_part({.shape = blocks, .material = brick, .placement = {{0, 0, -0.5}}});
}

/// The input is a list of edits of four bytes: the packets to let pass first, a place, a value, and what to do.
class Tamperer {
public:
    explicit Tamperer(std::span<const std::uint8_t> edits) : edits_(edits) {}

    void operator()(std::vector<std::uint8_t>& packet) {
        for (++passed_; edits_.size() >= 4 && edits_[0] % 64 < passed_ && !packet.empty(); passed_ = 1) {
            const std::size_t place = edits_[1] % packet.size();
            const std::uint8_t value = edits_[2];
            const std::uint8_t action = edits_[3];
            edits_ = edits_.subspan(4);
            if (action < 128) packet[place] ^= static_cast<std::uint8_t>(1U << value % 8);
            if (action >= 128 && action < 240) packet[place] = value;
            if (action < 240) continue;
            const std::span<const std::uint8_t> tail = edits_.first(std::min<std::size_t>(value, edits_.size()));
            packet.resize(place);
            packet.insert(packet.end(), tail.begin(), tail.end());
            edits_ = edits_.subspan(tail.size());
        }
    }

private:
    std::span<const std::uint8_t> edits_;
    std::uint32_t passed_ = 0;
};

void act(sites::Match& match, std::uint32_t tick) {
    Client& client = *match.players[0]->client;
    const double x = 0.1 + tick / 100.0;
    if (tick == 12) static_cast<void>(match.world.submit(Blast{{0.75, 0.75, -0.25}, 0.6f, 1e6f}));
    if (tick == 30) match.world.reset(PartId{1});
    if (tick == 34) match.world.add_zone({{0, 0, 0}, {1, 1, 1}}, 0.5f);
    if (tick % 8 == 0) static_cast<void>(client.submit(Bullet{{x, 0.2, 1}, {0, 0, -1}, 900}));
    if (tick == 18) static_cast<void>(client.submit(Carve{.at = {x, 0.5, 0}, .radius = 0.05f}));
    if (tick == 22) static_cast<void>(client.claim(IslandId{1}));
    if (tick == 26) static_cast<void>(client.send_input(std::array<std::uint8_t, 2>{1, 2}));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sites::Match match(build, {.carry = static_cast<Carry>(size % 3), .limits = {.energy = 1e5f, .reach = 1}});
    sites::ToyPhysics physics(match.world);
    match.before_step = [&] { physics.step(); };
    match.add_player({.delay = 1}).tamper = Tamperer({data, size});
    const Client& bystander = *match.add_player({.delay = 1}).client;
    for (std::uint32_t tick = 0; tick < 64; ++tick) {
        act(match, tick);
        match.tick();
    }
    match.before_step = {};
    match.players[0]->is_frozen = true;
    match.server->disconnect(PeerId{1});
    fuzz::require(match.drain() && bystander.phase() == Client::Phase::playing && match.agrees());
    return 0;
}
