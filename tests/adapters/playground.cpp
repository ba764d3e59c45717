#include "playground.h"

namespace sunder::physics {

Box Playground::cube(Vec3 center, float side) {
    return {narrowed(to_glm(center) - side / 2.0), narrowed(to_glm(center) + side / 2.0)};
}

PartId Playground::add_solid(const Box& box, PartDef part) {
    EXPECT_TRUE(make_shape(SolidDef{.box = box}, part.shape));
    return world.add_part(part);
}

PartId Playground::add_blocks(const std::vector<Box>& blocks, PartDef part) {
    EXPECT_TRUE(make_shape(StructureDef{.blocks = blocks}, part.shape));
    return world.add_part(part);
}

void Playground::run(int ticks) {
    if (!simulation) simulation = std::make_unique<Simulation>(world, make_engine(GetParam(), engine_def), def);
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        for (const Effect& effect : world.events().effects) {
            if (effect.kind == Effect::Kind::hit) hits.push_back(effect);
        }
        const SimulationStats last = simulation->step();
        stats = {last.bodies, last.awake, stats.impacts + last.impacts, stats.removed + last.removed};
    }
}

IslandId Playground::body_of(PartId part) const {
    const auto pieces = world.pieces(part);
    EXPECT_FALSE(pieces.empty());
    return pieces.empty() ? ground : pieces.front().island;
}

glm::dvec3 Playground::centroid(IslandId body) const {
    const IslandInfo island = world.island(body).value_or(IslandInfo{});
    return to_glm(island.motion.pose.rotation) * to_glm(island.mass.centroid) + to_glm(island.motion.pose.position);
}

void Playground::launch(PartId part, DVec3 velocity, DVec3 spin) {
    const IslandId body = body_of(part);
    simulation->set_motion(body, {motion(body).pose, velocity, spin});
}

}  // namespace sunder::physics
