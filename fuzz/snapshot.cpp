// Snapshots and logs. The input patches a real file, whose checksum is then made good, so that every input gets past
// the envelope. Whatever is accepted must leave a world that can be damaged, saved and loaded again.

#include <cstdlib>

#include "support/grounds.h"
#include "world/saving/envelope.h"

namespace {

using namespace sunder;

Status cut_out(World& world, DVec3 at, float energy) {
    const std::array<Vec2, 4> ring = sites::rectangle(-0.1f, -0.1f, 0.1f, 0.1f);
    const std::array<Ring, 1> rings{ring};
    return world.submit(Cutout{.rings = rings, .placement = {at}, .depth = 0.6f, .energy = energy});
}

struct Originals {
    Shape blocks = sites::structure(sites::grid_blocks(2, 2, 1), "blocks");
    Shape slab = sites::solid(Box{{0, 2, 0}, {2, 3, 1}});
    Shape sheet = sites::panel(1, 1, 0.02f);
    Shape tube = sites::panel(0.6283f, 0.5f, 0.005f, 0.1f);
    std::array<Shape, 3> grids{grounds::terrain({.box = {{}, {1, 1, 0.3f}}, .cell = 0.05f}),
                               grounds::voxels({.box = {{}, {1, 1, 0.3f}}, .cell = 0.05f}),
                               grounds::sprite({.size = {100, 70}})};
    Buffer<u8> snapshot;
    Buffer<u8> log;

    World empty_world() const {
        World world;
        world.add_shape(blocks);
        world.add_shape(slab);
        world.add_shape(sheet);
        world.add_shape(tube);
        for (const Shape& shape : grids) world.add_shape(shape);
        return world;
    }

    Originals() {
        World world;
        world.start_log();
        world.add_anchor(sites::floor);
        world.add_part({.shape = blocks});
        world.add_part({.shape = slab, .material = {.max_depth = 1, .pieces_per_hit = 3}});
        world.add_part({.shape = sheet, .material = drywall, .placement = {{0, 0, 1}}});
        world.add_part({.shape = tube, .material = wood, .placement = {{0.5, 0, 1.5}}});
        for (u32 index = 0; index < 3; ++index)
            world.add_part({.shape = grids[index], .placement = {{0, 0, -0.3 * (index + 1)}}});
        world.add_zone({{0, 0, 0}, {1, 1, 1}}, 0.5f);
        if (!world.submit(Slice{{1.5, 0, 0}, {1, 0, 0}}) || !world.submit(Bullet{{0.5, 0.5, -1}, {0, 0, 1}, 2e4f}))
            std::abort();
        if (!world.submit(Bullet{{0.5, 0.3, 3}, {0, 0, -1}, 900}) || !cut_out(world, {0.7, 0.7, 1}, 50)) std::abort();
        if (!world.submit(Fill{.at = {0.9, 1, -0.1}, .radius = 0.1f})) std::abort();
        if (!world.submit(Carve{.at = {0, 3, 1}, .radius = 0.05f})) std::abort();
        const std::array<Plane, 1> corner{{{{-1, -1, -1}, -5.8}}};
        if (!world.submit(ConvexCarve{corner})) std::abort();
        world.break_bond({PartId{1}, 1}, {PartId{1}, 3});
        if (!world.save(snapshot)) std::abort();
        world.write_log(log);
    }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Originals originals;
    const bool is_log = size % 2 == 1;
    Buffer<u8> file = is_log ? originals.log : originals.snapshot;
    file.resize(file.size() - 8);
    for (std::size_t i = 0; i + 3 <= size && i < 24; i += 3)
        file[(data[i] | data[i + 1] << 8U) % file.size()] = data[i + 2];
    end_envelope(file);

    World world = originals.empty_world();
    if (!(is_log ? world.replay(file) : world.load(file))) return 0;
    if (!world.submit(Blast{{1, 2.2, 0.5}, 0.5f, 1e5f}) || !cut_out(world, {0.6, 0.35, 1}, 0)) std::abort();
    if (!world.submit(Bullet{{0.51, 0.3, 3}, {0, 0, -1}, 900})) std::abort();
    if (!world.submit(Carve{.at = {0.05, 3, 1}, .radius = 0.05f})) std::abort();
    static_cast<void>(world.submit(Fill{.at = {0.5, 0.5, -0.3}, .radius = 0.2f}));
    if (!world.save(file)) std::abort();
    world.step();
    for (const MeshChanged& changed : world.events().meshes_changed) {
        world.colliders(changed.id);
        world.mesh(changed.id);
        world.decorations(changed.id);
    }
    World again = originals.empty_world();
    if (again.load(file) && again.hash() != world.hash()) std::abort();
    return 0;
}
