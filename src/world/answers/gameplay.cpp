#include "world/world_data.h"

// The functions of World that ask about sight, sound and ways through.

namespace sunder {
namespace {

/// kg/m² × Hz at which a limp wall lets half of a diffuse sound through: the mass law's loss is 20 log(m f) - 47 dB.
constexpr double mass_law_knee = 224;

/// Metres. An end of a line of sight may lie this deep in a face, as the point where a ray met it does.
constexpr double graze = 1e-5;

bool blocks_sight(const State& state, u32 node, const Ray& ray, double range, SurfaceRoom& room) {
    if (state.part_of_node(node).def.material.is_clear) return false;
    const std::span<const RaySpan> spans = state.trace(node, ray, room);
    return !spans.empty() && spans[0].entry < range;
}

}  // namespace

bool World::has_line_of_sight(DVec3 from, DVec3 to) const {
    const WorldScope scope(data_->def);
    if (!is_finite(from) || !is_finite(to)) return false;
    const double range = length(to - from) - 2 * graze;
    if (range <= 0) return true;
    const DVec3 direction = normalized(to - from);
    const State& state = data_->state;
    Answers& answers = data_->answers;
    const Ray ray{from + direction * graze, direction};
    bool is_blocked = false;
    for_each_island_near(state, Region::along(ray, range), [&](IslandId island, const Frame& pose) {
        if (is_blocked) return;
        const Ray own = ray.undone(pose);
        for (const u32 node : answers.finder.in_island(state, island, Region::along(own, range)))
            is_blocked = is_blocked || blocks_sight(state, node, own, range, answers.room);
    });
    return !is_blocked;
}

BarrierId World::add_barrier(const BarrierDef& def) {
    const WorldScope scope(data_->def);
    return data_->barriers.add(data_->state, def);
}

void World::remove(BarrierId barrier) {
    data_->barriers.remove(barrier);
}

std::optional<BarrierInfo> World::barrier(BarrierId id) const {
    const WorldScope scope(data_->def);
    return data_->barriers.info(data_->state, id);
}

std::span<const Opening> World::openings(BarrierId id) const {
    const WorldScope scope(data_->def);
    return data_->barriers.openings(id);
}

std::span<const BarrierRectangle> World::occluders(BarrierId id, const OccluderQuery& query) const {
    const WorldScope scope(data_->def);
    return data_->barriers.occluders(id, query);
}

float World::sound_transmission(BarrierId id, float hertz) const {
    const WorldScope scope(data_->def);
    const std::optional<BarrierInfo> info = barrier(id);
    if (!info || !std::isfinite(hertz)) return 1;
    const double open = info->open_area / info->area;
    const double ratio = info->areal_mass * hertz / mass_law_knee;
    return static_cast<float>(open + (1 - open) / (1 + ratio * ratio));
}

}  // namespace sunder
