// A cutter of the game's own makes a doorway, and sound, culling and navigation learn of it.

#include <cstdio>

#include "adapters/recast/nav_mesh.h"
#include "sunder/sunder.h"

namespace {

struct Doorway final : sunder::CustomCutter {
    void draw(const sunder::Cutter& /*settings*/, const sunder::CutSite& site, sunder::Stencil& out) const override {
        const double wide = site.radius, high = 2.5 * site.radius;
        out.points.push_back({site.at.x - wide, site.at.y - high});
        out.points.push_back({site.at.x + wide, site.at.y - high});
        out.points.push_back({site.at.x + wide, site.at.y + high});
        out.points.push_back({site.at.x - wide, site.at.y + high});
        out.cells.push_back({.points = {0, 4}, .fate = sunder::Stencil::Fate::loose, .fragment = 0});
    }
};

}  // namespace

int main() {
    sunder::Material plaster = sunder::drywall;
    plaster.cutting.impact = {.kind = sunder::Cutter::Kind::voronoi, .roughness = 0.6f, .fragments = 30};
    plaster.cutting.blast = {.kind = sunder::Cutter::Kind::custom};

    const sunder::Vec2 corners[] = {{-6, 0}, {6, 0}, {6, 3}, {-6, 3}};
    const sunder::Ring outline[] = {corners};
    const Doorway doorway;
    sunder::World world;
    world.add_anchor({{-9, -1, -4}, {9, 0, 4}});
    sunder::create_surface(world, {.outline = outline, .cutter = &doorway, .material = plaster});

    const sunder::BarrierId wall = world.add_barrier({.box = {{-6, 0, -0.1f}, {6, 3, 0.1f}}, .body = {0.6f, 1.2f}});
    sunder::recast::NavMesh mesh(world, {.bounds = {{-9, -1, -4}, {9, 4, 4}}, .radius = 0.3f});
    sunder::recast::Path path;

    for (int tick = 0; tick < 20; ++tick) {
        if (tick == 10) {
            std::printf("around the wall: %.0f m\n", path.length);
            if (!world.submit(sunder::Blast{.at = {0, 1, 0.1}, .radius = 0.6f, .energy = 1e6f})) return 1;
        }
        world.step();
        if (mesh.update(2) > 0) path = mesh.find_path({0, 0, 2}, {0, 0, -2});  // At most two tiles a tick.

        for (const sunder::OpeningChanged& opening : world.events().openings_changed) {
            std::printf("an opening %.1f m wide\n", opening.place.max.x - opening.place.min.x);
            std::printf("%.0f%% of a sound gets through\n", 100 * world.sound_transmission(wall));
            std::printf("%zu rectangles still hide what is behind\n", world.occluders(wall).size());
        }
    }
    std::printf("through it: %.0f m\n", path.length);
}
