#include "adapters/box2d/simulation.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "adapters/box2d/contacts.h"

namespace sunder::box2d {

struct Simulation::Data {
    Data(World& followed, b2World& own_physics, const SimulationDef& settings)
        : world(followed), physics(own_physics), def(settings) {
        mirror.rebuild();
    }

    void catch_up() {
        const std::uint64_t seen = std::exchange(tick, world.tick());
        if (tick == seen + 1) {
            mirror.apply(world.events());
        } else if (tick != seen) {
            mirror.rebuild();
        }
    }

    void cull() {
        by_size.clear();
        std::size_t count = 0;
        for (const auto& [id, body] : mirror.bodies()) {
            const bool is_lost = body.size < def.least_size || body.own->GetWorldCenter().y < def.lowest;
            by_size.emplace_back(is_lost ? -1 : body.size, id);
            count += is_lost ? 1 : 0;
        }
        count = std::max(count, by_size.size() - std::min<std::size_t>(by_size.size(), def.max_bodies));
        std::partial_sort(by_size.begin(), by_size.begin() + static_cast<std::ptrdiff_t>(count), by_size.end());
        for (const auto& [size, id] : std::span(by_size).first(count)) {
            world.remove(id);
            mirror.forget(id);
        }
    }

    World& world;
    b2World& physics;
    SimulationDef def;
    Mirror mirror{world, physics, def};
    Contacts contacts{world, physics, mirror, def};
    std::uint64_t tick = world.tick();  ///< The last that Box2D has been matched to.
    std::vector<std::pair<float, IslandId>> by_size;
};

Simulation::Simulation(World& world, b2World& physics, const SimulationDef& def)
    : data_(std::make_unique<Data>(world, physics, def)) {}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(float seconds) {
    assert(seconds >= 0);
    Data& data = *data_;
    data.catch_up();
    if (!data.def.replaying) data.cull();
    if (seconds == 0) return;
    data.contacts.note_velocities();
    data.physics.Step(seconds, data.def.velocity_iterations, data.def.position_iterations);
    data.mirror.report(seconds);
    data.contacts.submit(seconds);
}

// A blast spreads in three dimensions, as it does for the world, and a body catches it with its edge.
void Simulation::notice(const flat::Blast& blast) {
    constexpr float fastest = 20;
    for (const auto& [id, body] : data_->mirror.bodies()) {
        b2Vec2 away = body.own->GetWorldCenter() - to_box2d(blast.at);
        const float distance = away.Normalize();
        if (distance == 0 || distance >= blast.radius) continue;
        const float depth = distance / blast.radius;
        const float falloff = depth <= blast.core ? 1 : (1 - depth) / (1 - blast.core);
        const float edge = static_cast<float>(body.volume) / body.size;
        const float share = std::min(edge / (4 * b2_pi * distance * distance), 0.5f);
        const float energy = data_->def.blast_push * falloff * share * blast.energy;
        const float speed = std::min(b2Sqrt(2 * energy / body.own->GetMass()), fastest);
        body.own->ApplyLinearImpulseToCenter(speed * body.own->GetMass() * away, true);
    }
}

void Simulation::correct(std::span<const Correction> corrections) {
    if (!corrections.empty()) data_->catch_up();
    for (const Correction& own : corrections)
        data_->mirror.follow(own.body, own.is_held && own.motion.velocity == DVec3{});
}

b2Body* Simulation::body(IslandId id) const {
    const auto found = data_->mirror.bodies().find(id);
    return found != data_->mirror.bodies().end() ? found->second.own : nullptr;
}

std::optional<IslandId> Simulation::island_of(const b2Body* body) const {
    return data_->mirror.island_of(body);
}

bool Simulation::is_at_rest() const {
    const auto& bodies = data_->mirror.bodies();
    return std::none_of(bodies.begin(), bodies.end(), [](const auto& entry) { return entry.second.own->IsAwake(); });
}

void Simulation::restart() {
    data_->tick = data_->world.tick();
    data_->mirror.rebuild();
}

}  // namespace sunder::box2d
