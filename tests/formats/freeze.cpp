// Writes a sample of each binary format into a folder, and prints what formats_test.cpp is to expect of them. Run it
// when a format gets a new version, into a new folder: the samples of earlier ones are never written again.

#include <cinttypes>
#include <cstdio>

#include "io/files.h"
#include "sunder/client.h"
#include "sunder/server.h"
#include "sunder/set_piece.h"
#include "support/ordeal.h"
#include "support/shapes.h"
#include "support/sites.h"
#include "world/saving/repair.h"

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

/// What stress does: an arch of masonry cracks, and a beam that is graded as authored wears under a load and breaks.
void freeze_stress(const std::filesystem::path& folder) {
    Buffer<std::uint8_t> bytes;
    const Shape beam = sites::structure(sites::grid_blocks(12, 1, 1, 0.25f));
    const Material masonry{.tensile_strength = 2e4f, .shear_strength = 2e5f, .friction = 0.7f};
    Asset asset{{{.shape = beam, .material = masonry},
                 {.shape = beam, .material = {.tensile_strength = 2e4f, .friction = 0}, .placement = {{0, 2, 0}}}},
                {{{-1, -1, -1}, {0, 3, 1}}, {{3, -1, -1}, {4, 1, 1}}}};
    require(write_asset(asset, bytes));
    write(folder / "beams.sunder", bytes);
    require(read_asset(bytes, "beams", asset));

    World world({.stress = {.mode = StressMode::as_authored}});
    world.start_log();
    add_instance(world, asset);
    world.step();
    const std::array<Load, 2> loads{{{{1.4, 0.1, 0.1}, {0, -4000, 0}}, {{2.9, 2.1, 0.1}, {0, -1700, 0}}}};
    require(world.set_loads(1, loads));
    std::array<std::size_t, 2> strains{};
    while (world.bodies().empty() && world.tick() < 1000) {
        world.step();
        for (const BondStrained& strain : world.events().bonds_strained) ++strains[strain.has_cracked ? 1 : 0];
    }
    require(world.save(bytes));
    write(folder / "beams.snapshot", bytes);
    world.write_log(bytes);
    write(folder / "beams.log", bytes);
    std::printf("beams: hash 0x%016" PRIx64 ", %zu strains, %zu cracks, %zu bodies\n", world.hash(), strains[0],
                strains[1], world.bodies().size());
}

/// For each tick, a list of the packets that a joining client gets. A body comes loose, moves and rests.
void freeze_packets(const std::filesystem::path& folder, const Asset& asset) {
    World world, other;
    for (World* own : {&world, &other}) own->add_shape(asset.parts[1].shape);
    world.add_anchor(sites::floor);
    world.add_part({.shape = asset.parts[1].shape});
    Server server(world);
    Client client(other);
    Buffer<std::uint8_t> bytes;
    ByteWriter writer(bytes);
    for (std::uint32_t tick = 0; tick < 120; ++tick) {
        for (const Packet& packet : client.send()) server.receive(PeerId{1}, packet.bytes);
        if (tick == 40) world.remove(AnchorId{1});
        if (tick == 50) world.set_motion(world.bodies()[0], {.pose = {{0, 0, 5}}});
        server.step();
        const std::span<const Packet> packets = server.send();
        writer(count_of(packets));
        for (const Packet& packet : packets) {
            writer(count_of(packet.bytes));
            bytes.append(packet.bytes);
            client.receive(packet.bytes);
        }
        for (auto steps = client.steps_due(); steps > 0; --steps) client.step();
    }
    write(folder / "join.packets", bytes);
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
    if (!write_repair(world.data(), std::array{PartId{2}, PartId{3}}, bytes)) throw std::runtime_error("no repair");
    write(folder / "kinds.repair", bytes);
    std::printf("kinds: hash 0x%016" PRIx64 ", %zu bodies, %.9g m3 standing\n", world.hash(), world.bodies().size(),
                world.island(ground)->mass.volume);

    SetPiece set_piece{{{asset.parts[1]}, asset.anchors}, {}, 3, {{shapes::box(), {}, 0, 3}}};
    Workspace workspace;
    require(make_aftermath(shapes::box().view(), {}, stone, workspace, set_piece.aftermath));
    set_piece.clips[0].mesh.materials.assign(12, 0);
    for (const std::uint32_t frame : {0, 2})
        set_piece.clips[0].keys.push_back({frame, {0, static_cast<float>(frame), 0}, {0, 0, 0, 1}});
    require(write_set_piece(set_piece, bytes));
    write(folder / "lift.setpiece", bytes);
    freeze_stress(folder);
    freeze_packets(folder, asset);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return std::fputs("usage: sunder_freeze FOLDER\n", stderr), 2;
    freeze(argv[1]);
    return 0;
}
