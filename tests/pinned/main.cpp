// Checks that this compiler and processor give the same bits as every other. It needs nothing but the runtime, so that
// it builds for any target. After a change that is meant to alter results, copy in the hashes that it prints.

#include <cinttypes>
#include <cstdio>
#include <vector>

#include "base/bytes.h"
#include "sunder/fracture.h"
#include "support/bunker.h"
#include "support/grounds.h"
#include "support/match.h"
#include "support/shapes.h"
#include "support/sites.h"

namespace {

using namespace sunder;

struct Case {
    const char* name;
    Mesh mesh;
    FractureDef def;
    u64 pinned;
};

/// A creature with holes, flipped faces and no attributes, with a box through it and a sheet beside it.
Mesh damaged_model() {
    const Mesh creature = shapes::creature(8);
    Mesh mesh;
    mesh.positions = creature.positions;
    for (u32 i = 0; i < creature.indices.size(); i += 3) {
        if (i % 301 == 0) continue;
        for (const u32 k : {0U, 1U, 2U}) mesh.indices.push_back(creature.indices[i + (i % 21 == 0 ? 2 - k : k)]);
    }
    Mesh extras;
    extras.positions = shapes::box({-1, -0.1f, -0.1f}, {1, 0.1f, 0.1f}).positions;
    extras.indices = shapes::box().indices;
    for (const Vec3 corner : {Vec3{0.7f, 0.3f, 0}, Vec3{1, 0.9f, 0.1f}, Vec3{0.8f, 0.5f, 0.7f}}) {
        extras.indices.push_back(count_of(extras.positions));
        extras.positions.push_back(corner);
    }
    shapes::append(mesh, extras);
    return mesh;
}

bool matches(const Case& test) {
    PreparedMesh prepared;
    if (!prepare(test.mesh.view(), {}, prepared)) return false;
    bool all_match = true;
    for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (!is_available(simd)) continue;
        Workspace workspace({.simd = simd});
        Pieces pieces;
        const u64 found = fracture(prepared, test.def, workspace, pieces) ? hash(pieces) : 0;
        if (found == test.pinned) continue;
        std::printf("hash mismatch: %s gives 0x%016" PRIx64 " on instruction set %d\n", test.name, found, int(simd));
        all_match = false;
    }
    return all_match;
}

/// A site after every sort of damage, a save and a load.
bool world_matches(const char* name, void (*build)(World&), void (*damage)(World&, u64, u32), u64 pinned) {
    World world;
    build(world);
    Buffer<u8> snapshot;
    for (u32 index = 0; index < 24; ++index) {
        damage(world, 1, index);
        world.step(300);
    }
    const u64 found = world.save(snapshot) && world.load(snapshot) ? mix(world.hash()) + snapshot.size() : 0;
    if (found != pinned) std::printf("hash mismatch: %s gives 0x%016" PRIx64 "\n", name, found);
    return found == pinned;
}

/// The yard and a tower falling apart under stress, and the bits of the forces in what is left.
bool stress_matches(u64 pinned) {
    World world({.stress = {.mode = StressMode::as_authored}});
    sites::build_yard(world);
    world.add_part({.shape = sites::structure(sites::grid_blocks(6, 30, 6, 0.5f)),
                    .material = brick,
                    .placement = {{-40, 0, -40}, {0, 0.6, 0, 0.8}}});
    world.step();
    FieldHasher add;
    for (const Reaction& reaction : world.reactions()) add(reaction.force, reaction.moment);
    if (!world.submit(Carve{.at = {-39, 0.75, -40.5}, .radius = 1.9f})) return false;
    for (u32 index = 0; index < 40; ++index) {
        if (index < 8) sites::damage_yard(world, 2, index);
        world.step(3000);
    }
    add(world.hash());
    for (const BondStress& stress : world.stresses()) add(stress.force, stress.usage);
    if (add.value() != pinned) std::printf("hash mismatch: stress gives 0x%016" PRIx64 "\n", add.value());
    return add.value() == pinned;
}

/// Every byte that a server sends in a match with predicting clients and moving bodies, over a bad link.
bool match_matches(u64 pinned) {
    sites::Match match(sites::build_range, {}, {.delay = 4, .jitter = 2, .loss = 0.25});
    sites::ToyPhysics physics(match.world);
    match.before_step = [&] { physics.step(); };
    match.join(2);
    for (u32 shot = 0; shot < 40; ++shot) {
        if (!sites::shoot_at_range(*match.players[shot % 2]->client, shot)) return false;
        match.tick(2);
    }
    const u64 found = match.drain() && match.agrees() ? mix(match.world.hash()) + match.traffic_hash : 0;
    if (found != pinned) std::printf("hash mismatch: match gives 0x%016" PRIx64 "\n", found);
    return found == pinned;
}

/// Prints the contents of recorded_log.inl: what a server has logged of two clients' shots at falling matter.
void record_log() {
    sites::Match match(sites::build_range, {}, {.delay = 4, .jitter = 2, .loss = 0.25});
    sites::ToyPhysics physics(match.world);
    match.before_step = [&] { physics.step(); };
    match.join(2);
    match.world.start_log();
    for (u32 shot = 0; shot < 14; ++shot) {
        if (sites::shoot_at_range(*match.players[shot % 2]->client, 100 + shot)) match.tick(3);
    }
    match.drain();
    Buffer<u8> log;
    match.world.write_log(log);
    std::printf("// Written by `sunder_pinned record` on x86-64.\n// clang-format off\n");
    std::printf("constexpr u64 recorded_hash = 0x%016" PRIx64 ";\nconstexpr u8 recorded_log[] = {", match.world.hash());
    for (u32 index = 0; index < log.size(); ++index) std::printf("%s%d,", index % 36 == 0 ? "\n" : "", log[index]);
    std::printf("};\n");
}

#include "pinned/recorded_log.inl"

bool log_matches() {
    World world;
    sites::build_range(world);
    const bool is_taken = static_cast<bool>(world.replay(recorded_log));
    while (!world.is_idle()) world.step();
    if (world.hash() != recorded_hash) std::printf("hash mismatch: log gives 0x%016" PRIx64 "\n", world.hash());
    return is_taken && world.hash() == recorded_hash;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 1 && std::string_view(argv[1]) == "record") {
        record_log();
        return 0;
    }
    Random random(1);
    int count = 0;
    const Mesh blocks = shapes::random_blocks(5, 0.6, random, count);
    std::vector<DVec3> lattice;
    lattice.reserve(27);
    for (int i = 0; i < 27; ++i) lattice.push_back(to_double(Vector3<int>{i % 3, i / 3 % 3, i / 9}) * 2);
    const std::vector<Plane> planes{{{1, 1, 0}, 5}, {{0, 1, 0}, 2}, {{1, -1, 1}, 2.5}};
    const Mesh far_creature = shapes::transformed(shapes::creature(10), 3, {5000, 0, -700});
    const InteriorDef atlas{.atlas = Rectangle{{0.25f, 0.5f}, {0.5f, 1}}};

    const std::vector<Case> cases{
        {"box", shapes::box(), {.pieces = 300}, 0x316593dd4f64dc19},
        {"creature", shapes::creature(12), {.pieces = 40, .seed = 7}, 0xbb1b969f9bed8ea3},
        {"impact", far_creature, {.impact = DVec3{5001, 0, -700}, .interior = atlas}, 0xd796a64172955eb6},
        {"slices", shapes::creature(8), {.pattern = Pattern::slice, .pieces = 25}, 0x3688fac420dc564b},
        {"clustered", shapes::creature(8), {.pattern = Pattern::clustered}, 0x3d6254aefed81523},
        {"radial", shapes::creature(8), {.pattern = Pattern::radial}, 0xf5f47468e38d6861},
        {"splinter", shapes::creature(8), {.pattern = Pattern::splinter, .axis = {3, 1, 2}}, 0xaeb31790f30bf968},
        {"brick", shapes::creature(8), {.pattern = Pattern::brick, .brick = {.grout = 0.01f}}, 0x4e2a07a7f973cf9f},
        {"tetra", shapes::creature(8), {.pattern = Pattern::tetra}, 0x28f8924b37978486},
        {"crack",
         shapes::creature(8),
         {.pattern = Pattern::crack, .pieces = 15, .crack = {.sections = 2, .snap = true}},
         0x69d1751662346f9e},
        {"noise", shapes::creature(8), {.pieces = 15, .noise = 0.1f}, 0x22a75c8850f81d14},
        {"lattice", blocks, {.sites = lattice}, 0x9107dfb0b8e822d4},
        {"planes", blocks, {.planes = planes}, 0xaaf7b018e36c11a1},
        {"repair", damaged_model(), {.pieces = 20}, 0x08946b4f72eeb9b9}};

    int failed = world_matches("yard", sites::build_yard, sites::damage_yard, 0xb242a714e1ae5b64) ? 0 : 1;
    failed += world_matches("bunker", sites::build_bunker, sites::damage_bunker, 0x66b7336a285fd048) ? 0 : 1;
    failed += world_matches("quarry", grounds::build_quarry, grounds::damage_quarry, 0xb75d0a00125f29d1) ? 0 : 1;
    failed += stress_matches(0x62c6cbdc7edf9c5e) ? 0 : 1;
    failed += match_matches(0xc6236386b1b1b230) ? 0 : 1;
    failed += log_matches() ? 0 : 1;
    for (const Case& test : cases) failed += matches(test) ? 0 : 1;
    std::printf("%d passed, %d failed\n", static_cast<int>(cases.size()) + 6 - failed, failed);
    return failed == 0 ? 0 : 1;
}
