#include <cmath>

#include "base/random.h"
#include "base/trigonometry.h"
#include "families.h"
#include "support/counting_allocator.h"
#include "support/measure.h"
#include "support/sites.h"

namespace sunder::bench {
namespace {

constexpr float width = 4;
constexpr float height = 3;
constexpr float pit_radius = 0.05f;

/// Each figure is the median over this many carves.
constexpr u32 runs = 201;

constexpr MeshId standing{PartId{1}, ground};

/// A solid, and the spheres that are carved from its face. What falls is removed, as a game would.
class Quarry {
public:
    /// Each sphere is `advance` metres deeper than the last.
    Quarry(const Box& box, const Box& anchor, double advance, const WorldDef& def = {})
        : world(def), box_(box), advance_(advance) {
        world.add_anchor(anchor);
        world.add_part({.shape = sites::solid(box), .material = concrete});
        world.step();
    }

    void aim() {
        for (const IslandId body : world.bodies()) world.remove(body);
        if (!world.is_idle()) world.step();
        at_ = random_.in_box({0, 0, box_.max.z}, to_double(box_.max));
        at_.z -= advance_ * count;
    }

    /// As far as the changed meshes.
    void carve() {
        require(bool(world.submit(Carve{.at = at_, .radius = pit_radius})), "volume/carve", "the carve was refused");
        world.step();
        for (const MeshChanged& changed : world.events().meshes_changed)
            pulled += changed.removed ? 0 : world.mesh(changed.id).indices.size() / 3;
        ++count;
    }

    /// The median time of the carves around number `number`.
    double time_around(u32 number) {
        while (count + runs / 2 + 1 < number) {
            aim();
            carve();
        }
        pulled = 0;
        return median_ms(
            runs, [&](u32) { aim(); }, [&] { carve(); });
    }

    /// Checks that it is closed.
    double triangles(const std::string& name) const {
        const MeshView mesh = world.mesh(standing);
        require(measure::open_edges(mesh) == 0, name, "the solid is open");
        require(std::abs(measure::volume(mesh) / world.island(ground)->mass.volume - 1) < 1e-5, name,
                "its mass is not that of its mesh");
        return static_cast<double>(mesh.materials.size());
    }

    World world;
    u32 count = 0;
    std::size_t pulled = 0;

private:
    Box box_;
    double advance_;
    Random random_{1};
    DVec3 at_{};
};

/// m³ that half balls at uniform places take from a face, by the chance that a point at each depth is in none.
double expected_loss(u32 count) {
    constexpr u32 layers = 100;
    double loss = 0;
    for (u32 layer = 0; layer < layers; ++layer) {
        const double depth = (layer + 0.5) / layers;
        const double section = pi * pit_radius * pit_radius * (1 - depth * depth);
        loss += (1 - std::exp(-section * count / (width * height))) * width * height * pit_radius / layers;
    }
    return loss;
}

void run_pits(Session& session) {
    const std::string name = "volume/carve-1000";
    if (!session.wants(name)) return;
    Quarry quarry({{0, 0, 0}, {width, height, 0.3f}}, sites::floor, 0);
    session.add_time(name, quarry.time_around(1000), 1);
    session.add_figure(name + " triangles pulled a carve", static_cast<double>(quarry.pulled) / runs);
    session.add_figure(name + " triangles", quarry.triangles(name));
    require(std::abs(quarry.world.removed_volume() / expected_loss(quarry.count) - 1) < 0.04, name,
            "the wrong amount was carved away");
}

// A bar is worn away from one end, so there is always new matter to carve. Only the other end is held, or crumbs
// would be left standing.
void run_soak(Session& session) {
    const std::string name = "soak/carve-";
    if (!session.asks_for(name)) return;
    CountingAllocator allocator;
    Quarry quarry({{0, 0, 0}, {0.5f, 0.5f, 61}}, {{0, 0, -1}, {1, 1, 0}}, 0.0003, {.allocator = &allocator});
    for (const u32 count : {2'000, 20'000, 200'000}) {
        const std::string own = name + std::to_string(count);
        session.add_time(own, quarry.time_around(count));
        session.add_figure(own + " triangles", quarry.triangles(own));
        session.add_figure(own + " MB", static_cast<double>(allocator.bytes) / 1e6);
    }
}

}  // namespace

void run_carve(Session& session) {
    run_pits(session);
    run_soak(session);
}

}  // namespace sunder::bench
