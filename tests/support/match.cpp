#include "support/match.h"

#include <cstdlib>

#include "base/bytes.h"
#include "base/random.h"
#include "net/blend.h"
#include "support/sites.h"

namespace sunder::sites {

Match::Player::Player(const WorldDef& def, const SimulatedLinkDef& link)
    : world(def), down(link), up([&] {
          SimulatedLinkDef back = link;
          back.seed = ~link.seed;
          return back;
      }()) {}

Match::Match(std::function<void(World&)> build, ServerDef def, const SimulatedLinkDef& link, const WorldDef& world_def)
    : world(world_def), build_(std::move(build)), link_(link), world_def_(world_def) {
    build_(world);
    world.step();
    def.referee = this;
    server.emplace(world, def);
    world_def_.allocator = nullptr;
}

Match::Player& Match::add_player(const ClientDef& def) {
    SimulatedLinkDef link = link_;
    link.seed = hash_fields(link.seed, count_of(players));
    Player& player = *players.emplace_back(std::make_unique<Player>(world_def_, link));
    build_(player.world);
    player.client.emplace(player.world, def);
    return player;
}

void Match::join(u32 count, const ClientDef& def) {
    for (u32 index = 0; index < count; ++index) add_player(def);
    const auto is_playing = [](const auto& player) { return player->client->phase() == Client::Phase::playing; };
    for (u32 ticks = 0; !std::all_of(players.end() - count, players.end(), is_playing); ++ticks) {
        if (ticks == 3600) std::abort();
        tick();
    }
    tick(30);
}

void Match::tick(u32 count) {
    for (; count > 0; --count) {
        if (!is_paused) {
            if (before_step) before_step();
            server->step(budget);
            repairs += count_of(server->events().repaired);
            left.insert(left.end(), server->events().left.begin(), server->events().left.end());
            if (after_step) after_step();
        }
        deliver(server->send());
    }
}

void Match::deliver(std::span<const Packet> packets) {
    for (const Packet& packet : packets) {
        for (const u8 byte : packet.bytes) traffic_hash = hash_fields(traffic_hash, byte);
        const std::size_t index = static_cast<std::size_t>(packet.to) - 1;
        if (index < players.size()) players[index]->down.send(packet.bytes, packet.is_bulk);
    }
    for (u32 index = 0; index < players.size(); ++index) tick(*players[index], PeerId{index + 1});
}

void Match::tick(Player& player, PeerId peer) {
    std::vector<u8> copy;
    const auto tampered = [&](std::span<const u8> bytes) {
        copy.assign(bytes.begin(), bytes.end());
        if (player.tamper) player.tamper(copy);
        return std::span<const u8>(copy);
    };
    player.down.advance([&](std::span<const u8> bytes, bool is_bulk) {
        (is_bulk ? player.bulk_received : player.bytes_received) += bytes.size();
        if (!player.is_frozen) player.client->receive(tampered(bytes));
    });
    if (!player.is_frozen) {
        for (u32 steps = player.client->steps_due(); steps > 0; --steps) {
            if (player.before_step) player.before_step();
            player.client->step(player.budget);
            if (player.after_step) player.after_step();
        }
        for (const Packet& packet : player.client->send()) player.up.send(packet.bytes);
    }
    player.up.advance([&](std::span<const u8> bytes, bool) { server->receive(peer, tampered(bytes)); });
}

bool Match::is_drained() const {
    return world.is_idle() && server->is_drained() && std::all_of(players.begin(), players.end(), [](const auto& own) {
               return own->is_frozen || own->client->is_drained() || own->client->phase() == Client::Phase::parted;
           });
}

// Reports wait in a client's jitter buffer for a while after they are acknowledged.
bool Match::drain(u32 limit) {
    for (u32 calm = 0; calm < 12; tick()) {
        if (limit-- == 0) return false;
        calm = is_drained() ? calm + 1 : 0;
    }
    return true;
}

bool Match::agrees() const {
    return std::all_of(players.begin(), players.end(), [hash = world.hash()](const auto& own) {
        return own->is_frozen || own->client->phase() != Client::Phase::playing || own->world.hash() == hash;
    });
}

void ToyPhysics::catch_up() {
    if (std::exchange(seen_, world_.tick()) == world_.tick()) return;
    std::erase_if(bodies, [&](const auto& body) { return !world_.island(body.first); });
    for (const IslandFreed& freed : world_.events().islands_freed) {
        bodies[freed.id] = freed.motion;
        bodies[freed.id].velocity += freed.kick;
    }
    for (const IslandId id : world_.bodies()) bodies.try_emplace(id, world_.island(id)->motion);
}

void ToyPhysics::step() {
    catch_up();
    for (auto& [id, motion] : bodies) {
        const DVec3 centroid = world_.island(id)->mass.centroid;
        const double bottom = -4 - static_cast<double>(hash_fields(id) % 8) / 8;
        if (Frame(motion.pose).apply(centroid).y <= bottom) {
            motion = {motion.pose};
        } else {
            motion.velocity.y -= gravity / 60;
            motion.spin = {1, 0.5, 0};
            motion = net::extrapolated(motion, centroid, 1.0 / 60);
        }
        world_.set_motion(id, motion);
    }
}

void ToyPhysics::correct(std::span<const Correction> corrections) {
    catch_up();
    for (const Correction& own : corrections) bodies[own.body] = own.motion;
}

void build_range(World& world) {
    static const Shape front = panel(2, 2, 0.02f);
    static const Shape blocks = structure(grid_blocks(4, 4, 1, 0.5f), "blocks");
    static const Shape slab = solid(Box{{0, 2, -0.5f}, {2, 2.3f, 0}}, "slab");
    world.add_anchor(floor);
    world.add_part({.shape = front, .material = drywall});
    world.add_part({.shape = blocks, .material = brick, .placement = {{0, 0, -0.5}}});
    world.add_part({.shape = slab, .material = {.max_depth = 1, .pieces_per_hit = 4}});
}

Status shoot_at_range(Client& client, u64 seed) {
    Random random(seed);
    const DVec3 at = random.in_box({0.7, 1.5, 0}, {1.3, 2.2, 0.02});
    const DVec3 direction = random.direction() * 0.2 + DVec3{0, 0, -1};
    const auto size = static_cast<float>(random.between(0.1, 0.4));
    switch (random.below(12)) {
        case 0:
            return client.submit(Blast{at, size, 2e4f});
        case 1:
            return client.submit(Carve{at, {size / 2, size / 3, 0.2}});
        case 2:
            return client.submit(Impact{at, direction, 300, 0.2f});
        case 3:
            return client.submit(Slice{at, {direction.x + 0.01, direction.y, 0}, size});
        default:
            return client.submit(Bullet{at - direction * 3, direction, 2000});
    }
}

}  // namespace sunder::sites
