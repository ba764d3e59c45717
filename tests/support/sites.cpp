#include "support/sites.h"

#include <cstdlib>

#include "support/shapes.h"

namespace sunder::sites {

std::vector<Box> grid_blocks(int size_x, int size_y, int size_z, float side) {
    std::vector<Box> blocks(static_cast<std::size_t>(size_x) * size_y * size_z);
    for (int i = 0; i < static_cast<int>(blocks.size()); ++i) {
        const Vec3 cell = to_float(Vector3<int>{i % size_x, i / size_x % size_y, i / size_x / size_y});
        blocks[i] = {cell * side, (cell + Vec3{1, 1, 1}) * side};
    }
    return blocks;
}

Shape structure(const std::vector<Box>& blocks, std::string_view name) {
    return shape_of(StructureDef{.name = name, .blocks = blocks});
}

Shape solid(const Box& box, std::string_view name) {
    return shape_of(SolidDef{.name = name, .box = box});
}

Shape solid(const Mesh& mesh, std::string_view name) {
    return shape_of(SolidDef{.name = name, .mesh = mesh.view()});
}

Shape surface(const SurfaceDef& def) {
    return shape_of(def);
}

std::array<Vec2, 4> rectangle(float x0, float y0, float x1, float y1) {
    return {{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}};
}

Shape panel(float width, float height, float thickness, float bend_radius) {
    const std::array<Vec2, 4> ring = rectangle(0, 0, width, height);
    const std::array<Ring, 1> outline{ring};
    return surface({.outline = outline, .thickness = thickness, .bend_radius = bend_radius});
}

void build_yard(World& world) {
    world.add_part({.shape = solid(Box{{0, 2, 0}, {3, 2.5f, 2}}, "slab"), .material = stone});
    world.add_part({.shape = structure(grid_blocks(6, 4, 4, 0.5f), "storey"), .material = brick});
    world.add_part({.shape = solid(shapes::creature(5), "creature"), .placement = {{4, 0.6, 1}, {0, 0.6, 0, 0.8}}});
    world.add_part({.shape = panel(3, 2.5f, 0.02f), .material = drywall, .placement = {{0, 0, 2}}});
    world.add_part({.shape = panel(2, 2, 0.02f), .material = wood, .placement = {{3, 0, 2}, {0, 0.6, 0, 0.8}}});
    world.add_part({.shape = panel(2, 2.5f, 0.01f, 0.3183f), .material = glass, .placement = {{4.2, 0, 0.4}}});
    world.add_anchor(floor);
}

void damage_yard(World& world, std::uint64_t seed, std::uint32_t index) {
    Random random(mix(seed) + index);
    const DVec3 at = random.in_box({0, 0, 0}, {4.5, 2.5, 2});
    const DVec3 direction = random.direction();
    const auto size = static_cast<float>(random.between(0.2, 0.7));
    const Cause cause{index + 1};
    const std::array<Status (*)(World&, DVec3, DVec3, float, Cause), 8> sorts{
        [](World& w, DVec3 p, DVec3, float s, Cause c) {
            return w.submit(Blast{.at = p, .radius = s, .energy = 3e5f, .cause = c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Blast{p, s, 1e5f, p + d, 0.5f, c});
        },
        [](World& w, DVec3 p, DVec3 d, float, Cause c) {
            return w.submit(Bullet{.at = p - d * 3, .direction = d, .energy = 4e3f, .cause = c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Impact{p, d, 600 * s, 1, {}, c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Slice{p, d, s, c});
        },
        [](World& w, DVec3 p, DVec3, float s, Cause c) {
            return w.submit(Carve{p, {0.1, 0.2, 0}, s / 2, c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            const std::array<Vec2, 3> ring{{{-s, 0}, {s, 0}, {0, s}}};
            const std::array<Ring, 1> rings{ring};
            return w.submit(Cutout{rings, {p, {d.x * 0.6, d.y * 0.6, d.z * 0.6, 0.8}}, 2, d.x > 0 ? 1e3f : 0, c});
        },
        [](World& w, DVec3 p, DVec3 d, float, Cause c) {
            Status status;
            for (u32 pellet = 0; pellet < 25 && status; ++pellet) {
                const DVec3 own = p + to_double(Vector3<u32>{pellet % 5, pellet / 5, 0}) * 0.03;
                status = w.submit(
                    Bullet{.at = {own.x, own.y, 3}, .direction = {d.x / 4, d.y / 4, -1}, .energy = 900, .cause = c});
            }
            if (!status) return status;
            return w.submit(
                Bullet{.at = {5, p.y * 0.7, 1}, .direction = {-1, d.y / 8, d.z / 4}, .energy = 900, .cause = c});
        }};
    if (!sorts[index % sorts.size()](world, at, direction, size, cause)) std::abort();
}

}  // namespace sunder::sites
