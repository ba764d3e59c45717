#include "apps/sandbox/game/walls.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/error.h"
#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

bool overlap(const Box& a, const Box& b) {
    return glm::all(glm::lessThanEqual(glm::max(io::to_glm(a.min), io::to_glm(b.min)),
                                       glm::min(io::to_glm(a.max), io::to_glm(b.max))));
}

}  // namespace

Walls::Walls(World& world, const std::vector<BarrierDef>& defs) : world_(world) {
    for (const BarrierDef& def : defs) {
        const BarrierId id = world.add_barrier(def);
        if (id == BarrierId{})
            throw io::BadInput(
                fmt::format("sandbox.barriers[{}]: it has more than 2,600 square metres", walls_.size()));
        const glm::dmat4 place = io::to_matrix(def.placement);
        const glm::vec3 a = io::moved(place, io::to_glm(def.box.min)), b = io::moved(place, io::to_glm(def.box.max));
        walls_.push_back({id, {io::from_glm(glm::min(a, b)), io::from_glm(glm::max(a, b))}, {}});
    }
}

void Walls::update() {
    const Buffer<Box>& changes = world_.events().bounds_changed;
    for (Wall& wall : walls_) {
        const auto touches = [&](const Box& box) { return overlap(box, wall.bounds); };
        if (wall.muffling && std::none_of(changes.begin(), changes.end(), touches)) continue;

        // True to life, brick would be silence. The loss in decibels is halved, so that there is something to hear.
        const float bass = world_.sound_transmission(wall.id, 125), treble = world_.sound_transmission(wall.id, 4000);
        const float gain = std::pow(bass, 0.25f);

        // A small hole passes all pitches alike. The treble is held back further, so that it clears bit by bit.
        wall.muffling = {gain, std::sqrt(gain * treble / std::max(bass, 1e-20f))};
    }
}

Muffling Walls::between(glm::vec3 source, glm::vec3 listener) const {
    Muffling total;
    const float distance = glm::distance(source, listener);
    for (const Wall& wall : walls_) {
        if (!wall.muffling || distance == 0) continue;
        if (!enter_box({source, (listener - source) / distance}, wall.bounds, distance)) continue;
        total.gain *= wall.muffling->gain;
        total.treble *= wall.muffling->treble;
    }
    return total;
}

}  // namespace sunder::sandbox
