#include <cmath>
#include <polyclipping/clipper.hpp>

#include "base/memory.h"
#include "base/random.h"
#include "base/trigonometry.h"
#include "families.h"
#include "support/counting_allocator.h"
#include "support/measure.h"
#include "support/sites.h"

namespace sunder::bench {
namespace {

constexpr float width = 4;
constexpr float height = 3;
constexpr float thickness = 0.012f;
constexpr float hole_radius = 0.01f;
constexpr u32 hole_corners = 12;

/// Each figure is the median over this many walls, or shots.
constexpr u32 runs = 201;

const Material board = [] {
    Material material = drywall;
    material.cutting.bullet = {.kind = Cutter::Kind::polygon, .corners = hole_corners, .fragments = 0};
    material.cutting.exit_scale = 1;
    material.cutting.scars = {};
    return material;
}();

/// What a game does after a step.
std::size_t pull_changes(const World& world) {
    std::size_t size = 0;
    for (const MeshChanged& changed : world.events().meshes_changed) {
        if (changed.removed) continue;
        size += world.mesh(changed.id).indices.size() + world.decorations(changed.id).indices.size();
        size += world.colliders(changed.id).points.size();
    }
    for (const PartId part : world.events().colliders_changed) size += world.colliders({part, ground}).points.size();
    return size;
}

std::vector<Vec2> circle(DVec2 center, double radius, u32 corners) {
    std::vector<Vec2> ring;
    for (u32 corner = 0; corner < corners; ++corner) {
        const DVec2 point = center + on_circle(static_cast<double>(corner) / corners) * radius;
        ring.push_back({static_cast<float>(point.x), static_cast<float>(point.y)});
    }
    return ring;
}

/// A wall, and the shots that it has taken. What falls is removed, as a game would.
class Gallery {
public:
    explicit Gallery(u64 seed, const WorldDef& def = {}) : world(def), random_(seed) {
        world.add_anchor(sites::floor);
        world.add_part({.shape = sites::panel(width, height, thickness), .material = board});
        world.step();
    }

    void aim() {
        const DVec3 at = random_.in_box({0, 0, 1}, {width, height, 1});
        holes.push_back({at.x, at.y});
        for (const IslandId body : world.bodies()) world.remove(body);
        if (!world.is_idle()) world.step();
    }

    void shoot() {
        const Bullet bullet{{holes.back().x, holes.back().y, 1}, {0, 0, -1}, 1800, 2 * hole_radius};
        require(bool(world.submit(bullet)), "wall", "the bullet was refused");
        world.step();
    }

    void shoot_until(std::size_t count) {
        while (holes.size() < count) {
            aim();
            shoot();
        }
    }

    World world;
    std::vector<DVec2> holes;

private:
    Random random_;
};

ClipperLib::Path path_of(const std::vector<Vec2>& ring) {
    ClipperLib::Path path;
    for (const Vec2 point : ring) path.emplace_back(std::lround(point.x * 0x1p18), std::lround(point.y * 0x1p18));
    return path;
}

ClipperLib::Paths difference(const ClipperLib::Paths& wall, const ClipperLib::Paths& holes) {
    ClipperLib::Clipper clipper;
    clipper.AddPaths(wall, ClipperLib::ptSubject, true);
    clipper.AddPaths(holes, ClipperLib::ptClip, true);
    ClipperLib::Paths left;
    clipper.Execute(ClipperLib::ctDifference, left, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    return left;
}

/// The time of one more cut through the whole wall, in 2D and with no triangles. The areas must agree.
double clipper_ms(const std::string& name, const Gallery& gallery, const std::vector<Vec2>& cut) {
    ClipperLib::Paths holes;
    for (const DVec2 hole : gallery.holes) holes.push_back(path_of(circle(hole, hole_radius, hole_corners)));
    const ClipperLib::Paths wall = difference({path_of({{0, 0}, {width, 0}, {width, height}, {0, height}})}, holes);
    double area = 0;
    for (const ClipperLib::Path& path : wall) area += ClipperLib::Area(path) * 0x1p-36;

    // Sunder's holes are turned at random, and a bullet that flies through an old one makes none.
    const MeshView mesh = gallery.world.mesh({PartId{1}, ground});
    const double lost = width * height - measure::volume(mesh) / thickness;
    require(std::abs(lost / (width * height - area) - 1) < 0.06 && measure::open_edges(mesh) == 0, name,
            "the wall is amiss");
    return median_ms(
        5, [](u32) {}, [&] { require(!difference(wall, {path_of(cut)}).empty(), name, "Clipper left nothing"); });
}

// The shots that are timed lie evenly around the one that is named, on as many walls as that takes.
void run_bullet(Session& session, u32 shot, double budget_ms) {
    const std::string name = "wall/bullet-" + std::to_string(shot);
    if (!session.wants(name)) return;
    const u32 shots_a_wall = std::min(shot / 5, runs);
    std::optional<Gallery> gallery;
    std::size_t pulled = 0;
    const auto set_up = [&](u32 run) {
        if (run % shots_a_wall == 0) {
            gallery.emplace(run + 1).shoot_until(shot - shots_a_wall / 2 - 1);
            pulled += pull_changes(gallery->world);
        }
        gallery->aim();
    };
    const auto work = [&] {
        gallery->shoot();
        pulled += pull_changes(gallery->world);
    };
    session.add_time(name, median_ms(runs, set_up, work), budget_ms);
    require(pulled > 500 * runs, name, "too little was pulled");
    session.add_peer("Clipper", clipper_ms(name, *gallery, circle({2, 1.5}, hole_radius, hole_corners)));
}

/// All the shots as one, so that the rare costly ones count.
void run_all_bullets(Session& session, const std::string& name) {
    if (!session.wants(name)) return;
    constexpr u32 shots = 5000;
    const auto work = [&] {
        for (Gallery gallery(1); gallery.holes.size() < shots;) {
            gallery.shoot_until(gallery.holes.size() + 1);
            pull_changes(gallery.world);
        }
    };
    session.add_time(name, median_ms(
                               3, [](u32) {}, work) /
                               shots);

    CountingAllocator allocator;
    const AllocatorScope shapes_too(&allocator);
    Gallery gallery(1, {.allocator = &allocator});
    gallery.shoot_until(shots);
    session.add_figure("wall/bullet-5000 bytes", static_cast<double>(allocator.bytes));
}

void run_breach(Session& session, const std::string& name, u32 shots, double budget_ms) {
    if (!session.wants(name)) return;
    Gallery gallery(1);
    gallery.shoot_until(shots);
    const std::vector<Vec2> ring = circle({1.9, 1.3}, 0.6, 64);
    const std::array<Ring, 1> rings{ring};
    const double peer_ms = clipper_ms(name, gallery, ring);
    Buffer<u8> snapshot;
    require(bool(gallery.world.save(snapshot)), name, "the world was not saved");
    const auto restore = [&](u32) {
        require(bool(gallery.world.load(snapshot)), name, "the snapshot was refused");
        gallery.world.step();
    };
    const auto work = [&] {
        require(bool(gallery.world.submit(Cutout{rings})), name, "the cutout was refused");
        gallery.world.step();
        pull_changes(gallery.world);
    };
    session.add_time(name, median_ms(shots > 100 ? 21 : runs, restore, work), budget_ms);
    session.add_peer("Clipper", peer_ms);
    require(gallery.world.events().colliders_changed.size() == 1 && !gallery.world.cast_ray({1.9, 1.3, 1}, {0, 0, -1}),
            name, "there is no breach");
}

// Drywall on wood on either side of a row of studs, all glued to each other, with the presets' chips and splinters.
void run_layered_bullet(Session& session, const std::string& name) {
    if (!session.wants(name)) return;
    World world;
    world.add_anchor(sites::floor);
    std::vector<Box> studs;
    for (int stud = 0; stud < 10; ++stud) {
        const float x = 0.44f * static_cast<float>(stud);
        studs.push_back({{x, 0, -0.045f}, {x + 0.04f, height, 0.045f}});
    }
    world.add_part({.shape = sites::structure(studs), .material = wood, .damage_scale = 0});
    for (const auto& [material, z] : {std::pair(drywall, 0.057), {wood, 0.045}, {wood, -0.057}, {drywall, -0.069}}) {
        world.add_part(
            {.shape = sites::panel(width, height, thickness), .material = material, .placement = {{0, 0, z}}});
    }
    Random random(1);
    const auto work = [&] {
        require(bool(world.submit(Bullet{random.in_box({0, 0, 1}, {width, height, 1}), {0, 0, -1}, 1800})), name,
                "the bullet was refused");
        world.step();
        pull_changes(world);
    };
    for (u32 shot = 0; shot < 900; ++shot) work();
    session.add_time(name, median_ms(
                               runs, [](u32) {}, work));
    require(world.island(ground)->pieces > 800, name, "not every layer was shot");
}

// The presets as they are, with their chips and splinters.
void run_layers(Session& session, const std::string& name) {
    if (!session.wants(name)) return;
    World world;
    world.add_anchor(sites::floor);
    for (const auto& [material, z] : {std::pair(drywall, 0.06), {wood, 0.04}, {wood, -0.04}, {drywall, -0.06}}) {
        world.add_part(
            {.shape = sites::panel(width, height, thickness), .material = material, .placement = {{0, 0, z}}});
    }
    Random random(1);
    Blast blast{.at = {}, .radius = 0.7f, .energy = 3e6f, .core = 0.5f};
    const auto restore = [&](u32) {
        world.reset();
        world.step();
        blast.at = random.in_box({1, 1, 0.1}, {3, 2, 0.1});
    };
    std::size_t freed = 0;
    const auto work = [&] {
        require(bool(world.submit(blast)), name, "the blast was refused");
        world.step();
        pull_changes(world);
        freed += world.events().islands_freed.size();
    };
    session.add_time(name, median_ms(runs, restore, work), 1.5);
    session.add_figure(name + " fragments", static_cast<double>(freed) / runs);
    require(world.events().colliders_changed.size() == 4 && freed >= 40 * runs, name, "not every layer was breached");
}

/// The most that holes can cost: they merge, and what is left between them falls.
void run_until_nothing_stands(Session& session, const std::string& name, const Material& material) {
    if (!session.asks_for(name)) return;
    CountingAllocator allocator;
    World world({.allocator = &allocator});
    world.add_anchor(sites::floor);
    world.add_part({.shape = sites::panel(width, height, thickness), .material = material});
    const double start = now_ms(Clock::thread);
    Random random(1);
    std::size_t most_bytes = 0;
    u32 shots = 0, most_pieces = 0, shots_to_most = 0;
    do {
        require(bool(world.submit(Bullet{random.in_box({0, 0, 1}, {width, height, 1}), {0, 0, -1}, 1800})), name,
                "the bullet was refused");
        const u32 pieces = world.step().pieces;
        ++shots;
        most_bytes = std::max(most_bytes, allocator.bytes);
        if (pieces > most_pieces) most_pieces = pieces, shots_to_most = shots;
        for (const IslandId body : world.bodies()) world.remove(body);
    } while (world.removed_volume() < 0.9 * width * height * thickness);
    session.add_time(name, (now_ms(Clock::thread) - start) / shots);
    session.add_figure(name + " most pieces", most_pieces);
    session.add_figure(name + " shots until then", shots_to_most);
    session.add_figure(name + " peak MB", static_cast<double>(most_bytes) / 1e6);
}

}  // namespace

void run_wall(Session& session) {
    run_bullet(session, 100, 0.06);
    run_bullet(session, 1000, 0.08);
    run_bullet(session, 5000, 0.1);
    run_all_bullets(session, "wall/bullet-mean");
    run_layered_bullet(session, "wall/bullet-4-layers");
    run_breach(session, "wall/breach", 100, 0.4);
    run_breach(session, "wall/breach-after-5000", 5000, 0);
    run_layers(session, "wall/breach-4-layers");
    run_until_nothing_stands(session, "soak/wall-drywall", drywall);
    run_until_nothing_stands(session, "soak/wall-wood", wood);
}

}  // namespace sunder::bench
