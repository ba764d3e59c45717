#include "repairing.h"

namespace sunder::repairing {
namespace {

constexpr u64 seeds = 300;

Mesh some_blocks(Random& random, int& count) {
    for (;;) {
        Mesh mesh = shapes::random_blocks(4, 0.6, random, count);
        if (count > 0) return mesh;
    }
}

Mesh damaged(const Mesh& mesh, double chance, Random& random) {
    Mesh out = without(mesh, [&](const Corners&) { return random.unit() < chance; });
    for (u32 triangle = triangle_count(out); triangle-- > 0;) {
        if (random.unit() < chance) {
            for (u32 corner = 0; corner < 3; ++corner) out.indices.push_back(out.indices[3 * triangle + corner]);
        }
        if (random.unit() < chance) flip(out, triangle);
    }
    return out;
}

TEST(RepairProperties, ClosedGridsKeepTheirVolume) {
    for (u64 seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        int count = 0;
        const Mesh mesh = some_blocks(random, count);
        EXPECT_NEAR(repaired(mesh).volume, count, 1e-9);
        EXPECT_NEAR(repaired(shapes::inverted(mesh)).volume, count, 1e-9);
    }
}

TEST(RepairProperties, ALightlyDamagedSolidComesBackWhole) {
    const Mesh creature = shapes::creature(6);
    const double volume = measure::volume(creature.view());
    for (u64 seed = 0; seed < seeds / 3; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        EXPECT_NEAR(repaired(damaged(creature, 0.05, random)).volume, volume, 0.03 * volume);
    }
}

TEST(RepairProperties, DamagedGridsBecomeSolidsThatNeedNoMoreRepair) {
    for (u64 seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        int count = 0;
        const Mesh blocks = some_blocks(random, count);
        const Result result = repaired(damaged(blocks, random.between(0, 0.4), random));
        EXPECT_NEAR(repaired(result.mesh, {.keep_closed = true}).volume, result.volume, 1e-9);
    }
}

TEST(RepairProperties, RandomSoupsBecomeSolids) {
    for (u64 seed = 0; seed < 3 * seeds; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh mesh = card();
        const double jitter = std::array{0.0, 1e-5, 0.3}[seed % 3];
        for (u32 left = 3 + random.below(30); left > 0; --left) {
            const DVec3 place = random.in_box({0, 0, 0}, {3, 3, 3});
            const DVec3 snapped{std::floor(place.x), std::floor(place.y), std::floor(place.z)};
            mesh.positions.push_back(to_float(snapped + random.direction() * jitter));
        }
        for (const Vec3 position : mesh.positions) mesh.uvs[0].push_back({position.x, position.z});
        for (u32 left = 3 * random.below(80); left > 0; --left) {
            mesh.indices.push_back(random.below(count_of(mesh.positions)));
        }
        repaired(mesh);
    }
}

TEST(RepairProperties, AFanOfManyFacesOnOneEdgeBecomesSolids) {
    Mesh mesh;
    Random random(1);
    for (u32 blade = 0; blade < 2000; ++blade) add_polygon(mesh, {{0, 0, 0}, {0, 1, 0}, to_float(random.direction())});
    EXPECT_GT(repaired(mesh).volume, 0);
}

}  // namespace
}  // namespace sunder::repairing
