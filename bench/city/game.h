#pragma once

#include <atomic>
#include <filesystem>

#include "adapters/physics/simulation.h"
#include "io/scene/scene.h"

// What a game does around a world in each tick, with a clock on Sunder's share of it.

namespace sunder::bench {

/// Work units a tick: with a worker, and where stress has to come out of them too.
inline constexpr double budget_with_worker = 250;
inline constexpr double tick_budget = 500;

/// As much debris as the engine can move at 60 Hz on one core, and every body above 3 m.
inline physics::SimulationDef physics_def() {
    return {.debris = {.spare_above = 3, .max_bodies = 300}};
}

/// Counts what is held, from any thread.
class Ledger final : public Allocator {
public:
    void* allocate(std::size_t size) override;
    void release(void* block, std::size_t size) override;

    double megabytes() const { return static_cast<double>(bytes_) / 1e6; }
    double peak_megabytes() const { return static_cast<double>(peak_) / 1e6; }

private:
    std::atomic<std::size_t> bytes_{0}, peak_{0};
};

/// A file of `scenes/`, whose shapes are charged to the ledger.
io::Scene read_scene(const std::filesystem::path& name, Ledger& ledger);

/// Adds its anchors and parts, moved by `offset`.
void build(const io::Scene& scene, DVec3 offset, World& world);

/// The preferred engine. It adds the milliseconds of every call to `ms`, which must outlive it.
std::unique_ptr<physics::Engine> make_timed_engine(double& ms);

/// Fetches what a renderer would after a step, and returns the number of triangles.
std::size_t pull_meshes(const World& world);

}  // namespace sunder::bench
