#include <cstdio>
#include <numeric>

#include "base/random.h"
#include "city/game.h"
#include "families.h"
#include "support/match.h"
#include "support/sites.h"

// Ten clients fight among 30 houses for half an hour, at 100 ms and 2% loss.

namespace sunder::bench {
namespace {

constexpr const char* name = "soak/match";
constexpr u32 players = 10;
constexpr u32 ticks_a_minute = 3600;
constexpr u32 minutes = 30;
constexpr u32 minutes_a_report = 5;

DVec3 house_at(u32 index) {
    const u32 row = index / 6;
    return {20.0 * (index % 6), 0, 20.0 * row};
}

/// Each fires for a second in every five, sets off a charge every half minute, and moves on every ten seconds.
void play(Client& client, u32 player, u32 tick, Random& random) {
    const u32 own_tick = tick + 181 * player;
    const DVec3 house = house_at(Random(own_tick / 600 * players + player).below(30));
    const DVec3 out = player % 2 == 0 ? DVec3{0, 0, 1} : DVec3{1, 0, 0};
    const double side = own_tick / 600 % 2 == 0 ? 1 : -1;
    const double along = random.between(-3, 3);
    const DVec3 wall = house + out * (3 * side) + DVec3{out.z * along, random.between(0.3, 5), out.x * along};
    const DVec3 muzzle = house + out * (10 * side) + DVec3{0, 1.6, 0};
    client.set_view(muzzle);
    if (own_tick % 300 < 60 && own_tick % 6 == 0)
        require(bool(client.submit(Bullet{muzzle, wall - muzzle, 1800})), name, "a shot was refused");
    if (own_tick % 1800 == 100) require(bool(client.submit(Blast{wall, 0.8f, 2e6f})), name, "a blast was refused");
}

class Contest {
public:
    explicit Contest(Ledger& ledger)
        : house_(read_scene("city/house.json", ledger)),
          match_([this](World& world) { build_street(world); }, {}, {.delay = 3, .jitter = 1, .loss = 0.02},
                 {.order = Order::by_urgency, .stress = {.mode = StressMode::as_authored}, .allocator = &ledger}) {
        match_.join(players);
        match_.budget = tick_budget;
        simulation_.emplace(match_.world, make_timed_engine(engine_ms_), physics_def());
    }

    sites::Match& match() { return match_; }
    const StepStats& last_step() const { return last_step_; }

    /// Returns the server's milliseconds, less those of its physics engine.
    double tick() {
        for (u32 player = 0; player < players; ++player) play(*match_.players[player]->client, player, tick_, random_);
        ++tick_;
        engine_ms_ = 0;
        const double start = now_ms(Clock::wall);
        last_step_ = match_.server->step(tick_budget);
        for (const Blast& blast : match_.server->events().blasts) simulation_->notice(blast);
        simulation_->step();
        const std::span<const Packet> packets = match_.server->send();
        const double ms = now_ms(Clock::wall) - start - engine_ms_;
        require(match_.server->events().repaired.empty() && match_.server->events().left.empty(), name,
                "a client differed or left");
        match_.deliver(packets);
        return ms;
    }

    double kilobits_sent() const {
        const LinkStats stats = *match_.server->stats(PeerId{1});
        return static_cast<double>(stats.bytes_sent + ServerDef{}.packet_overhead * stats.packets_sent) / 125;
    }

private:
    void build_street(World& world) const {
        world.add_anchor(sites::floor);
        for (u32 index = 0; index < 30; ++index) build(house_, house_at(index), world);
    }

    io::Scene house_;
    sites::Match match_;
    double engine_ms_ = 0;
    std::optional<physics::Simulation> simulation_;
    Random random_{1};
    u32 tick_ = 0;
    StepStats last_step_;
};

}  // namespace

void run_long_match(Session& session) {
    if (!session.asks_for(name)) return;
    Ledger ledger;
    Contest contest(ledger);
    const sites::Match::Player* latecomer = nullptr;
    u32 joining_ticks = 0;
    std::vector<double> ms;
    double kilobits = contest.kilobits_sent();
    for (u32 tick = 1; tick <= minutes * ticks_a_minute; ++tick) {
        if (tick == (minutes - 1) * ticks_a_minute) latecomer = &contest.match().add_player();
        ms.push_back(contest.tick());
        if (latecomer != nullptr && latecomer->client->phase() != Client::Phase::playing) ++joining_ticks;
        if (tick % ticks_a_minute == 0) {
            const StepStats& last = contest.last_step();
            std::fprintf(stderr, "%s: minute %u, %u pieces, %u bodies, %u commands waiting, %.1f MB\n", name,
                         tick / ticks_a_minute, last.pieces, last.bodies, last.commands_waiting, ledger.megabytes());
        }
        if (tick % (minutes_a_report * ticks_a_minute) != 0) continue;

        const std::string prefix = std::string(name) + "-" + std::to_string(tick / ticks_a_minute);
        session.add_time(prefix + "-mean", std::accumulate(ms.begin(), ms.end(), 0.0) / static_cast<double>(ms.size()));
        session.add_time(prefix + "-p99", quantile(ms, 0.99));
        session.add_figure(prefix + "-mb", ledger.megabytes());
        const double before = std::exchange(kilobits, contest.kilobits_sent());
        session.add_figure(prefix + "-kbps", (kilobits - before) / (60 * minutes_a_report));
        ms.clear();
    }
    session.add_figure(std::string(name) + "-join-seconds", joining_ticks / 60.0);
    session.add_figure(std::string(name) + "-join-mb", static_cast<double>(latecomer->bulk_received) / 1e6);
    require(contest.match().drain() && contest.match().agrees(), name, "the clients differ at the end");
}

}  // namespace sunder::bench
