#include <cmath>

#include "base/memory.h"
#include "base/random.h"
#include "base/trigonometry.h"
#include "families.h"
#include "geometry/contour/field.h"
#include "support/counting_allocator.h"
#include "support/grounds.h"
#include "support/measure.h"

namespace sunder::bench {
namespace {

/// Each figure of a world is the median over this many edits.
constexpr u32 runs = 301;

/// The meshers take this many grids in turn, so that the processor cannot learn the branches of one.
constexpr u32 grids = 16;

bool is_about(double count, double wanted) {
    return count >= 0.97 * wanted && count <= 1.15 * wanted;
}

/// `value_at(place, seed)` fills each grid, and `mesh(grid)` returns a count whose mean must be about `wanted`.
template <class ValueAt, class MeshGrid>
void run_mesher(Session& session, const std::string& name, i32 side, double wanted, double budget_ms, ValueAt value_at,
                MeshGrid mesh) {
    if (!session.wants(name)) return;
    std::vector<std::vector<u8>> values(grids);
    double count = 0;
    for (u32 grid = 0; grid < grids; ++grid) {
        contour::for_each_in({{}, {side, side, side}},
                             [&](Int3 place) { values[grid].push_back(value_at(to_double(place), grid)); });
        count += static_cast<double>(mesh(ByteGrid{values[grid], {side, side, side}})) / grids;
    }
    u32 turn = 0;
    session.add_time(name, median_ms([&] { mesh(ByteGrid{values[turn++ % grids], {side, side, side}}); }), budget_ms);
    session.add_figure(name + "-faces", count);
    require(is_about(count, wanted), name, "the number of faces is amiss");
}

void run_meshers(Session& session) {
    Workspace workspace;
    Mesh mesh;
    const auto march = [&](const ByteGrid& grid) {
        require(bool(mesh_field({grid}, workspace, mesh)), "volume/mesh", "a field was refused");
        return mesh.indices.size() / 3;
    };
    const auto hills = [](DVec3 p, u64 seed) {
        const DVec3 flat{p.x, 0, p.z};
        return contour::to_level(
            (17 - p.y + 7 * grounds::noise(flat * 0.11, seed) + 1.5 * grounds::noise(flat * 0.3, seed)) / 2);
    };
    const auto caves = [](DVec3 p, u64 seed) { return contour::to_level(3 * grounds::noise(p * 0.117, seed)); };
    run_mesher(session, "volume/mesh-terrain", 35, 4300, 0.09, hills, march);
    run_mesher(session, "volume/mesh-caves", 35, 11400, 0.24, caves, march);

    Buffer<Quad> quads;
    const auto merge = [&](const ByteGrid& grid) {
        require(bool(mesh_voxels(grid, workspace, quads)), "volume/mesh-voxels", "the voxels were refused");
        return quads.size();
    };
    const auto blocks = [](DVec3 p, u64 seed) {
        const double depth = 31 - p.y + 17 * grounds::noise(DVec3{p.x, 0, p.z} * 0.071, seed);
        return static_cast<u8>(depth < 0 ? 0 : p.y > 36 ? 1 : p.y > 24 ? 2 : 3);
    };
    run_mesher(session, "volume/mesh-voxels", 62, 3900, 0.12, blocks, merge);
}

/// What a game does after a step.
template <class Pull>
void pull_changes(const World& world, Pull pull) {
    for (const MeshChanged& changed : world.events().meshes_changed) {
        if (!changed.removed) pull(changed.id);
    }
}

void clear_debris(World& world) {
    for (const IslandId body : world.bodies()) world.remove(body);
    if (!world.is_idle()) world.step();
}

/// Craters of one radius at the surface, wherever `aim` points down. Returns the median time, and checks their volume.
template <class Aim, class Pull>
double crater_ms(const std::string& name, World& world, float radius, double whole_volume, Aim aim, Pull pull) {
    DVec3 at{};
    const auto set_up = [&](u32) {
        clear_debris(world);
        const std::optional<RayHit> hit = world.cast_ray(aim(), {0, -1, 0});
        require(hit.has_value(), name, "there is no ground to dig");
        at = hit->at;
    };
    const double ms = median_ms(runs, set_up, [&] {
        require(bool(world.submit(Carve{.at = at, .radius = radius})), name, "the carve was refused");
        world.step();
        pull_changes(world, pull);
    });
    const double share = world.removed_volume() / (runs * whole_volume);
    require(share > 0.45 && share < 0.8, name, "the craters have the wrong volume");
    return ms;
}

/// Of a single run.
double once_ms(const std::function<void()>& work) {
    return median_ms(
        1, [](u32) {}, work);
}

void run_detail(Session& session, const World& world) {
    const std::string name = "volume/dig-detail";
    i32 place = 0;
    std::size_t triangles = 0;
    const auto turn_to = [&](u32 run) { place = static_cast<i32>(run); };
    const auto pull = [&] {
        triangles += world.terrain_mesh(PartId{1}, {{place % 8, 0, place / 8}, 3}).indices.size() / 3;
    };
    session.add_time(name, median_ms(64, turn_to, pull));
    require(triangles > 64 * 512, name, "too little was pulled");
}

// The trench is under the lowest valley.
void run_undercut(Session& session, World& world) {
    const std::string name = "volume/dig-loose";
    clear_debris(world);
    const std::array<Carve, 3> trenches{{{.at = {128, 64, 0}, .half_size = {2, 100, 130}},
                                         {.at = {0, 64, 128}, .half_size = {130, 100, 2}},
                                         {.at = {0, 8, 0}, .half_size = {130, 2, 130}}}};
    double volume = 0;
    session.add_time(name, once_ms([&] {
                         for (const Carve& trench : trenches) require(bool(world.submit(trench)), name, "refused");
                         world.step();
                         pull_changes(world, [&](MeshId id) { world.mesh(id); });
                         for (const IslandFreed& freed : world.events().islands_freed)
                             volume += world.colliders(freed.id).hulls.empty() ? 0 : freed.mass.volume;
                     }));
    require(volume > 126 * 126 * 20, name, "the corner has not come loose");
}

void run_dig(Session& session) {
    const std::string name = "volume/dig";
    if (!session.wants(name)) return;
    CountingAllocator allocator;
    const AllocatorScope scope(&allocator);
    World world({.allocator = &allocator});
    session.add_time(name + "-create", once_ms([&] {
                         world.add_anchor({{-10, -1, -10}, {1100, 0, 1100}});
                         world.add_part({.shape = grounds::hillside({1024, 128, 1024}, 1, 120), .material = dirt});
                         world.step();
                     }));
    session.add_figure("volume/terrain-intact-mb", static_cast<double>(allocator.bytes) / 1e6);

    Random random(1);
    std::size_t triangles = 0;
    const auto aim = [&] { return random.in_box({10, 200, 10}, {1014, 200, 1014}); };
    const auto pull = [&](MeshId id) { triangles += world.mesh(id).indices.size() / 3; };
    session.add_time(name, crater_ms(name, world, 8, 4 * pi * 512 / 3, aim, pull), 0.6);
    require(triangles > 2000 * runs, name, "too little was pulled");
    session.add_figure("volume/terrain-mb", static_cast<double>(allocator.bytes) / 1e6);
    require(allocator.bytes <= 64e6, name, "the terrain takes more than 64 MB");
    run_detail(session, world);
    run_undercut(session, world);
}

void run_sprite(Session& session) {
    const std::string name = "volume/sprite";
    if (!session.wants(name)) return;
    World world;
    world.add_anchor(sites::floor);
    world.add_part({.shape = grounds::skyline({4096, 2048}), .material = dirt, .placement = {{0, 0, -0.05}}});
    world.step();

    Random random(1);
    std::size_t corners = 0;
    const auto aim = [&] { return DVec3{random.between(0.5, 40.4), 30, 0}; };
    const auto pull = [&](MeshId id) { corners += world.outlines(id).points.size(); };
    session.add_time(name, crater_ms(name, world, 0.32f, pi * 0.32 * 0.32 * 0.1, aim, pull), 0.15);
    require(corners > 60 * runs, name, "too little was pulled");
}

/// A million edits, each with its meshes. The last tenth must cost what the second did; the first is for warming up.
void run_soak(Session& session, const std::string& name, Shape (*make)()) {
    if (!session.asks_for(name)) return;
    constexpr u32 edits_a_tenth = 100'000;
    CountingAllocator allocator;
    World world({.allocator = &allocator});
    const Shape shape = make();
    world.add_anchor(sites::floor);
    world.add_part({.shape = shape, .material = dirt});
    world.step();

    const double cell = world.cell_layout(PartId{1})->cell.x;
    Random random(1);
    Fill edit{};
    u32 count = 0;
    const auto set_up = [&](u32) {
        clear_debris(world);
        edit.at = random.in_box(to_double(shape.bounds().min), to_double(shape.bounds().max));
        edit.radius = static_cast<float>(cell * random.between(2, 4));
    };
    const auto work = [&] {
        const Status status =
            ++count % 5 < 3 ? world.submit(edit) : world.submit(Carve{.at = edit.at, .radius = edit.radius});
        require(bool(status), name, "an edit was refused");
        world.step();
        pull_changes(world, [&](MeshId id) { world.mesh(id); });
    };
    std::array<double, 10> ms{}, megabytes{};
    for (u32 tenth = 0; tenth < 10; ++tenth) {
        ms[tenth] = median_ms(edits_a_tenth, set_up, work);
        megabytes[tenth] = static_cast<double>(allocator.bytes) / 1e6;
    }
    session.add_time(name + "-early", ms[1]);
    session.add_time(name + "-late", ms[9]);
    session.add_figure(name + "-early-mb", megabytes[1]);
    session.add_figure(name + "-late-mb", megabytes[9]);
    require(megabytes[9] < 1.25 * megabytes[1], name, "memory has grown");

    Buffer<u8> snapshot;
    require(bool(world.save(snapshot)), name, "the world was not saved");
    const u64 hash = world.hash();
    require(world.load(snapshot) && world.hash() == hash, name, "the snapshot does not load");
    session.add_figure(name + "-late-save-kb", static_cast<double>(snapshot.size()) / 1e3);
}

}  // namespace

void run_volume(Session& session) {
    run_meshers(session);
    run_dig(session);
    run_sprite(session);
    run_soak(session, "soak/terrain", [] { return grounds::terrain({.box = {{}, {12, 8, 12}}}); });
    run_soak(session, "soak/voxels", [] { return grounds::voxels({.box = {{}, {12, 8, 12}}, .cell = 0.25f}); });
    run_soak(session, "soak/sprite", [] { return grounds::sprite({.size = {256, 128}, .cell = 0.1f}); });
}

}  // namespace sunder::bench
