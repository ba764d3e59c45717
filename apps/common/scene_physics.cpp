#include "apps/common/scene_physics.h"

#include "adapters/box2d/simulation.h"
#include "adapters/physics/simulation.h"

namespace sunder::apps {

namespace {

class SpacePhysics final : public ScenePhysics {
public:
    explicit SpacePhysics(physics::Simulation simulation) : simulation_(std::move(simulation)) {}

    void step() override { simulation_.step(); }
    void notice(const Blast& blast) override { simulation_.notice(blast); }
    void correct(std::span<const Correction> corrections) override { simulation_.correct(corrections); }
    void restart() override { simulation_.restart(); }
    bool is_at_rest() const override { return simulation_.is_at_rest(); }

private:
    physics::Simulation simulation_;
};

class FlatPhysics final : public ScenePhysics {
public:
    FlatPhysics(World& world, const box2d::SimulationDef& def) : simulation_(world, physics_, def) {}

    void step() override { simulation_.step(); }
    void notice(const Blast& blast) override {
        simulation_.notice({{blast.at.x, blast.at.y}, blast.radius, blast.energy, blast.core});
    }
    void correct(std::span<const Correction> corrections) override { simulation_.correct(corrections); }
    void restart() override { simulation_.restart(); }
    bool is_at_rest() const override { return simulation_.is_at_rest(); }

private:
    b2World physics_{{0, StressDef{}.gravity.y}};
    box2d::Simulation simulation_;
};

}  // namespace

std::unique_ptr<ScenePhysics> make_scene_physics(const io::Scene& scene, World& world, const std::string& engine_name,
                                                 bool is_replaying, std::optional<std::uint32_t> most_debris) {
    if (scene.script.is_flat) {
        box2d::SimulationDef def{.replaying = is_replaying};
        for (const io::ScriptPart& part : scene.script.parts) {
            if (part.grid) def.tolerance = std::max(def.tolerance, part.grid->collider_tolerance);
        }
        return std::make_unique<FlatPhysics>(world, def);
    }
    std::unique_ptr<physics::Engine> engine = physics::make_engine(engine_name);
    if (const Mesh& mesh = scene.ground_mesh; !mesh.indices.empty())
        engine->add_static_mesh({physics::Label::Kind::anchor, 0}, {mesh.positions, mesh.indices});
    physics::SimulationDef def{.replaying = is_replaying};
    def.debris.max_bodies = most_debris.value_or(def.debris.max_bodies);
    return std::make_unique<SpacePhysics>(physics::Simulation(world, std::move(engine), std::move(def)));
}

}  // namespace sunder::apps
