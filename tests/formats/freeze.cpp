// Writes a sample of each binary format into a folder, and prints what formats_test.cpp is to expect of them. Run it
// when a format gets a new version, into a new folder: the samples of earlier ones are never written again.

#include <cinttypes>
#include <cstdio>

#include "io/files.h"
#include "sunder/set_piece.h"
#include "support/ordeal.h"
#include "support/shapes.h"
#include "support/sites.h"

namespace {

using namespace sunder;

void require(Status status) {
    if (!status) throw std::runtime_error(status.message);
}

void write(const std::filesystem::path& file, const Buffer<std::uint8_t>& bytes) {
    io::write_file(file, std::array{std::string(bytes.begin(), bytes.end())});
}

/// Every type of command that a game can give.
void play(World& world, const Asset& asset) {
    const std::array<Vec2, 3> ring{{{-0.2f, 0}, {0.2f, 0}, {0, 0.3f}}};
    const std::array<Ring, 1> rings{ring};
    const std::array<Plane, 1> corner{{{{-1, -1, 0}, -3.6}}};
    add_instance(world, asset);
    world.remove(world.add_zone({{}, {1, 1, 1}}, 0));
    world.add_zone({{1, 0, 1}, {2, 0.2f, 2}}, 0.5f);
    world.remove(world.add_anchor({{5, 0, 5}, {6, 1, 6}}));
    world.remove(world.add_part({.shape = asset.parts[1].shape, .placement = {{9, 0, 0}}}));
    world.set_immunity(PartId{5}, tags::bullet);
    require(world.set_damage_scale(PartId{4}, 2));
    require(world.set_damage_scale({PartId{2}, 0}, {PartId{2}, 1}, 0.5f));
    require(world.add_bond({PartId{2}, 0}, {PartId{2}, 7}, {0.5, 1, 0.5}, 0.01f));
    world.break_bond({PartId{2}, 0}, {PartId{2}, 2});
    world.remove(PieceId{PartId{2}, 3});
    world.reset(PartId{8});
    require(world.submit(Bullet{{1.05, 0.8, 3}, {0, 0, -1}, 900}));
    require(world.submit(Blast{{1.7, 0.4, 1.5}, 0.3f, 1e5f}));
    require(world.submit(Impact{{0.2, 1.75, 0.2}, {0, -1, 0}, 30}));
    world.step();
    require(world.submit(Slice{{1.25, 1.6, 0.5}, {1, 0, 0}, 0.1f}));
    require(world.submit(Carve{.at = {1.75, 0.6, 0.1}, .radius = 0.2f}));
    require(world.submit(ConvexCarve{corner}));
    require(world.submit(Cutout{rings, {{0.4, 0.3, 1.1}}, 0.15f, 50}));
    require(world.submit(Fill{.at = {1.2, 0.5, 0.7}, .radius = 0.15f}));
    world.step();
    world.remove(world.bodies().back());
}

void freeze(const std::filesystem::path& folder) {
    Buffer<std::uint8_t> bytes;
    Asset asset{invariants::every_kind(), {sites::floor}};
    require(write_asset(asset, bytes));
    write(folder / "kinds.sunder", bytes);
    require(read_asset(bytes, "kinds", asset));

    World world;
    world.start_log();
    play(world, asset);
    require(world.save(bytes));
    write(folder / "kinds.snapshot", bytes);
    world.write_log(bytes);
    write(folder / "kinds.log", bytes);
    std::printf("hash 0x%016" PRIx64 ", %zu bodies, %.9g m3 standing\n", world.hash(), world.bodies().size(),
                world.island(ground)->mass.volume);

    SetPiece set_piece{{{asset.parts[1]}, asset.anchors}, {}, 3, {{shapes::box(), {}, 0, 3}}};
    Workspace workspace;
    require(make_aftermath(shapes::box().view(), {}, stone, workspace, set_piece.aftermath));
    set_piece.clips[0].mesh.materials.assign(12, 0);
    for (const std::uint32_t frame : {0, 2})
        set_piece.clips[0].keys.push_back({frame, {0, static_cast<float>(frame), 0}, {0, 0, 0, 1}});
    require(write_set_piece(set_piece, bytes));
    write(folder / "lift.setpiece", bytes);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return std::fputs("usage: sunder_freeze FOLDER\n", stderr), 2;
    freeze(argv[1]);
    return 0;
}
