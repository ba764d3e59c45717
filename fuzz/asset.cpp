// Asset files of each kind, and set pieces. The input chooses a real file and patches it, and its checksum is then made
// good, so that every input gets past the envelope. Whatever is accepted must make parts that can be mirrored, broken,
// drawn and saved.

#include "fuzz/harness.h"
#include "sunder/kit.h"
#include "sunder/layers.h"
#include "sunder/set_piece.h"
#include "support/grounds.h"
#include "support/shapes.h"
#include "world/saving/envelope.h"

namespace {

using namespace sunder;
using fuzz::require;

std::vector<Shape> shapes_of_each_kind() {
    const Mesh mesh = shapes::box();
    const std::array<LevelDef, 2> levels{
        {{{.pattern = Pattern::slice, .pieces = 2}}, {{.pattern = Pattern::slice, .pieces = 2}}}};
    const std::array<ChunkSource, 1> sources{{{mesh.view(), levels}}};
    Workspace workspace;
    Shape baked;
    Asset panel;
    require(bake({.sources = sources, .support_level = 1}, workspace, baked) &&
            add_panel({.mesh = mesh.view()}, workspace, panel));

    const std::array<Vec2, 4> ring = sites::rectangle(0, 0, 1, 1);
    const std::array<Ring, 1> outline{ring};
    const std::array<Decal, 1> decals{{{.place = {{0.2f, 0.2f}, {0.7f, 0.7f}}}}};
    const std::array<Fitting, 1> fittings{
        {{{0.5f, 0.5f}, {std::span(mesh.positions).first(4), std::span(mesh.indices).first(3)}}}};
    return {baked,
            sites::solid(mesh),
            sites::structure(sites::grid_blocks(2, 1, 1)),
            panel.parts[0].shape,
            sites::surface({.outline = outline, .bend_radius = 2, .decals = decals, .fittings = fittings}),
            grounds::hillside({1, 1, 1}, 0.25f),
            grounds::terrain({.mesh = mesh.view()}),
            grounds::voxels({.box = {{}, {1, 1, 0.5f}}, .cell = 0.05f}),
            grounds::skyline({70, 40})};
}

/// The last is a set piece.
std::vector<Buffer<u8>> originals() {
    std::vector<Buffer<u8>> files;
    Asset asset{{{.material = {.max_depth = 1, .pieces_per_hit = 2}}}, {{{-2, -2, -2}, {2, 0, 2}}}, {1}, {{"a"}}};
    for (const Shape& shape : shapes_of_each_kind()) {
        asset.parts[0].shape = shape;
        require(bool(write_asset(asset, files.emplace_back())));
    }
    asset.parts[0].shape = sites::structure(sites::grid_blocks(1, 1, 1));
    SetPiece set_piece{asset, asset, 3, {{shapes::box(), {}, 0, 3}}};
    set_piece.clips[0].mesh.materials.assign(12, 0);
    for (const u32 frame : {0, 2}) set_piece.clips[0].keys.push_back({frame, {}, {0, 0, 0, 1}});
    require(bool(write_set_piece(set_piece, files.emplace_back())));
    return files;
}

void use_asset(const Asset& asset, bool mirrors) {
    World world;
    if (!mirrors || Kit().add_instance(world, asset, {{{1, 0, 0}}, {-1, 1.5f, 1}}) == PartId{})
        require(add_instance(world, asset) != PartId{});
    require(bool(world.submit(Blast{{0.5, 0.5, 0.5}, 0.7f, 1e6f})));
    world.step();
    MaterialId highest = 0;
    for (const PartDef& part : asset.parts) highest = std::max(highest, part.shape.highest_material());
    for (const MeshChanged& changed : world.events().meshes_changed) {
        for (const MaterialId material : world.mesh(changed.id).materials) require(material <= highest);
        for (const MaterialId material : world.decorations(changed.id).materials) require(material <= highest);
        world.colliders(changed.id);
    }
    Buffer<u8> file;
    if (!world.save(file)) std::abort();
}

void use_set_piece(const SetPiece& set_piece) {
    World world;
    SetPiecePlayer player(set_piece, {}, 1);
    require(player.add(world) && player.trigger(world));
    for (u32 step = 0; step < 5; ++step) {
        player.update(world);
        world.step();
        player.observe(world);
        for (const Clip& clip : set_piece.clips) require(std::isfinite(player.pose(clip).position.x));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<Buffer<u8>> files = originals();
    if (size == 0) return 0;
    Buffer<u8> file = files[data[0] % files.size()];
    file.resize(file.size() - 8);
    for (std::size_t i = 1; i + 3 <= size && i < 24; i += 3)
        file[(data[i] | data[i + 1] << 8U) % file.size()] = data[i + 2];
    end_envelope(file);

    if (Asset asset; read_asset(file, "fuzzed", asset)) use_asset(asset, data[0] >= 128);
    if (SetPiece set_piece; read_set_piece(file, "fuzzed", set_piece)) use_set_piece(set_piece);
    return 0;
}
