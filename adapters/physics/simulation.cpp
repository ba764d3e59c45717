#include "adapters/physics/simulation.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "adapters/physics/blasts.h"
#include "adapters/physics/contact_loads.h"
#include "adapters/physics/debris.h"
#include "adapters/physics/impacts.h"
#include "adapters/physics/scenery.h"

namespace sunder::physics {

struct Simulation::Data {
    World& world;
    std::unique_ptr<Engine> engine;
    SimulationDef def;
    Scenery scenery{world, *engine};
    Bodies bodies{world, *engine, def.debris};
    StandIns stand_ins{world, *engine, def.debris};
    Impacts impacts{world, *engine, bodies, def};
    ContactLoads loads{world, bodies, def.contacts};
    Debris debris{world, bodies, stand_ins, def};
    std::uint64_t tick = world.tick();  ///< The last that the engine has been matched to.

    Data(World& followed, std::unique_ptr<Engine> own_engine, SimulationDef settings)
        : world(followed), engine(std::move(own_engine)), def(std::move(settings)) {
        rebuild();
    }

    void rebuild() {
        scenery.rebuild();
        bodies.rebuild();
    }

    void catch_up() {
        const std::uint64_t seen = std::exchange(tick, world.tick());
        if (tick == seen) return;
        if (tick != seen + 1) return rebuild();
        const Events& events = world.events();
        scenery.apply(events);
        bodies.apply(events);
        impacts.follow_through(events);
        stand_ins.apply(events);
    }
};

Simulation::Simulation(World& world, std::unique_ptr<Engine> engine, SimulationDef def) {
    assert(engine != nullptr);
    data_ = std::make_unique<Data>(world, std::move(engine), std::move(def));
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

SimulationStats Simulation::step(float seconds) {
    assert(seconds >= 0);
    Data& data = *data_;
    SimulationStats stats;
    data.catch_up();
    stats.removed = data.debris.cull();
    data.bodies.build_colliders();

    const std::span<const Meeting> meetings = data.bodies.advance(seconds);
    data.stand_ins.advance(seconds);
    const StressDef& stress = data.world.stress();
    if (stress.mode != StressMode::off && stress.role != StressRole::follow && seconds > 0)
        data.loads.submit(meetings, seconds);
    if (data.def.contacts.enabled && seconds > 0) stats.impacts = data.impacts.submit(meetings, seconds);

    for (const auto& [id, body] : data.bodies.all()) {
        if (body->handle) ++stats.bodies;
        if (body->is_awake()) ++stats.awake;
    }
    return stats;
}

void Simulation::notice(const Blast& blast) {
    const auto push = [&](Mover& mover) {
        const glm::dvec3 velocity = push_of(blast, mover, data_->def.blast_push);
        if (velocity == glm::dvec3(0)) return;
        mover.state.velocity += velocity;
        mover.push(*data_->engine);
    };
    for (const auto& [id, body] : data_->bodies.all()) push(*body);
    for (Mover& stand_in : data_->stand_ins.all()) push(stand_in);
    data_->debris.notice(blast);
}

void Simulation::set_motion(IslandId body, const Motion& motion) {
    Body* found = data_->bodies.find(body);
    if (found == nullptr) return;
    found->state = found->rigid.state_of(motion);
    found->push(*data_->engine);
    data_->world.set_motion(body, motion);
}

void Simulation::correct(std::span<const Correction> corrections) {
    if (corrections.empty()) return;
    data_->catch_up();
    data_->bodies.build_colliders();
    for (const auto& [id, motion, is_held] : corrections) {
        Body* body = data_->bodies.find(id);
        if (body == nullptr) continue;
        body->state = body->rigid.state_of(motion);
        body->push(*data_->engine);
        if (is_held && body->handle && motion.velocity == DVec3{}) data_->engine->put_to_sleep(*body->handle);
    }
}

bool Simulation::is_at_rest() const {
    const auto bodies = data_->bodies.all();
    const auto& stand_ins = data_->stand_ins.all();
    return std::none_of(bodies.begin(), bodies.end(), [](const auto& entry) { return entry.body->is_awake(); }) &&
           std::none_of(stand_ins.begin(), stand_ins.end(), [](const Mover& mover) { return mover.is_awake(); });
}

std::span<const StandIn> Simulation::stand_ins() const {
    return data_->stand_ins.instances();
}

void Simulation::restart() {
    data_->tick = data_->world.tick();
    data_->rebuild();
    data_->stand_ins.remove_if([](const Mover&) { return true; });
    data_->stand_ins.advance(0);
}

}  // namespace sunder::physics
