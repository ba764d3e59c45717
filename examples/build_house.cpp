// Assets and kits: bake one block, scale it into walls and a roof, and stand the house on the game's own ground.

#include <cstdio>

#include "sunder/sunder.h"

namespace {

/// What `sunder bake` does: a cube of 1 m in four chunks, as the bytes of a file.
sunder::Status bake_block(sunder::Buffer<std::uint8_t>& bytes) {
    const sunder::Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                    {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    const std::uint32_t triangles[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const sunder::LevelDef levels[] = {{.fracture = {.pieces = 4}}};
    const sunder::ChunkSource sources[] = {{{.positions = corners, .indices = triangles}, levels}};
    sunder::Workspace workspace;
    sunder::Shape shape;
    const sunder::Status status = sunder::bake({.sources = sources}, workspace, shape);
    return status ? sunder::write_asset({.parts = {{.shape = shape}}}, bytes) : status;
}

}  // namespace

int main() {
    sunder::Buffer<std::uint8_t> bytes;
    if (!bake_block(bytes)) return 1;

    sunder::World world;
    sunder::Asset block;
    if (!sunder::read_asset(bytes, "block", block)) return 1;  // Once.
    sunder::add_instance(world, block, {{9, 5, 0}});           // As often as you like.

    // The roof is 2 mm too high, and the second wall is a mirror of the first.
    sunder::Kit kit;  // It keeps the scaled shapes.
    sunder::Asset house;
    const sunder::Placing modules[] = {
        {.scale = {0.2f, 3, 4}, .label = {"west"}},
        {.transform = {{4, 0, 0}}, .scale = {-0.2f, 3, 4}, .label = {"east"}},
        {.transform = {{0, 3.002, 0}}, .scale = {4, 0.2f, 4}, .contact_gap = 0.005f, .label = {"roof"}}};
    for (const sunder::Placing& placing : modules) {
        if (!kit.place(block, placing, house)) return 1;
    }

    const sunder::Vec3 corners[] = {{-9, 0, -9}, {-9, 0, 30}, {30, 0, -9}};
    const std::uint32_t triangle[] = {0, 1, 2};
    const sunder::MeshView lawn{.positions = corners, .indices = triangle};
    if (!sunder::find_anchors(house.parts, {.mesh = lawn}, house.anchors)) return 1;
    sunder::add_instance(world, house);
    world.step();
    for (const sunder::Floating& floating : sunder::find_floating(world)) {
        std::printf("nothing holds part %u\n", static_cast<unsigned>(floating.part));
    }
    std::printf("%zu parts in all\n", world.parts().size());
}
