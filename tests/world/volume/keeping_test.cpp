#include <map>

#include "support/counting_allocator.h"
#include "volumes.h"

// What terrain, voxels and sprites cost to keep.

namespace sunder::testing {
namespace {

constexpr Box everywhere{{-1e3f, -1e3f, -1e3f}, {1e3f, 1e3f, 1e3f}};

std::array<Shape, 3> one_of_each(float size) {
    const auto pixels = static_cast<i32>(size * 32);
    return {grounds::terrain({.box = {{}, {size, 3, size}}}),
            grounds::voxels({.box = {{}, {size, 3, size}}, .cell = 0.25f}),
            grounds::sprite({.size = {pixels, 96}, .cell = 1.0f / 32})};
}

std::size_t save_size(World& world) {
    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    return snapshot.size();
}

TEST(Volumes, ASaveHoldsOnlyTheEdits) {
    const std::array<Shape, 3> small = one_of_each(8);
    const std::array<Shape, 3> large = one_of_each(40);
    for (u32 kind = 0; kind < 3; ++kind) {
        std::array<World, 2> worlds{world_with({.shape = small[kind]}), world_with({.shape = large[kind]})};
        EXPECT_LT(save_size(worlds[1]), 600U);
        for (World& world : worlds) hit(world, Carve{.at = {1.9, 2, 0}, .radius = 0.8f});
        EXPECT_NEAR(save_size(worlds[1]), save_size(worlds[0]), 100);
        EXPECT_LT(save_size(worlds[1]), 3000U);
    }
}

TEST(Volumes, ASaveKeepsWhatHasBecomeOfBuiltBonds) {
    World world = world_with({.shape = one_of_each(12)[1]});
    const std::vector<BondInfo> bonds(world.bonds(first_part).begin(), world.bonds(first_part).end());
    world.break_bond(bonds[0].a, bonds[0].b);
    world.break_bond(bonds[1].a, bonds[1].b);
    ASSERT_TRUE(world.set_damage_scale(bonds[5].a, bonds[5].b, 2));
    world.remove(PieceId{first_part, 7});
    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    const u64 hash = world.hash();
    world.reset();
    world.step();
    ASSERT_TRUE(world.load(snapshot));
    EXPECT_EQ(world.hash(), hash);
}

// The short form of the benchmark's soak. It counts work and bytes, not time.
TEST(Volumes, EndlessEditsCostNoMoreAsTheyGoOn) {
    for (const Shape& shape : one_of_each(5)) {
        CountingAllocator allocator;
        World world = world_with({.shape = shape}, {.allocator = &allocator});
        Random random(4);
        std::array<double, 4> work{}, bytes{};
        for (u32 edit = 0; edit < 800; ++edit) {
            const DVec3 at = random.in_box({0, 0, 0}, to_double(shape.bounds().max));
            for (const IslandId body : world.bodies()) world.remove(body);
            EXPECT_TRUE(edit % 3 == 0 ? world.submit(Carve{.at = at, .radius = 0.7f})
                                      : world.submit(Fill{.at = at, .radius = 0.7f}));
            work[edit / 200] += world.step().work;
            bytes[edit / 200] = static_cast<double>(allocator.bytes);
        }
        EXPECT_LT(work[3], 1.25 * work[1]) << shape.kind();
        EXPECT_LT(bytes[3], 1.25 * bytes[1]) << shape.kind();
    }
}

TEST(Volumes, AWarmDigAllocatesNothing) {
    for (const Shape& shape : one_of_each(5)) {
        CountingAllocator allocator;
        World world = world_with({.shape = shape}, {.allocator = &allocator});
        std::size_t warm = 0;
        for (u32 round = 0; round < 40; ++round) {
            if (round == 30) warm = allocator.calls;
            for (const MeshChanged& changed : hit(world, Carve{.at = {4, 3, 0.05}, .radius = 0.7f}).meshes_changed)
                world.mesh(changed.id);
            hit(world, Fill{.at = {4, 3, 0.05}, .radius = 0.7f});
        }
        EXPECT_EQ(allocator.calls, warm) << shape.kind();
    }
}

class MapStore final : public RegionStore {
public:
    bool put(PieceId piece, std::span<const u8> bytes) override {
        return kept.emplace(piece, std::vector(bytes.begin(), bytes.end())).second;
    }
    bool get(PieceId piece, Buffer<u8>& out) override {
        out.append(kept.at(piece));
        return true;
    }
    void drop(PieceId piece) override { EXPECT_EQ(kept.erase(piece), 1U); }

    std::map<PieceId, std::vector<u8>> kept;
};

TEST(Volumes, UnloadingChangesNoResult) {
    MapStore store;
    std::array<World, 3> worlds{World(), World(), World({.store = &store})};
    std::array<Buffer<u8>, 3> snapshots;
    for (u32 own = 0; own < 3; ++own) {
        grounds::build_quarry(worlds[own]);
        for (u32 index = 0; index < 16; ++index) {
            grounds::damage_quarry(worlds[own], 5, index);
            worlds[own].step();
            for (u32 part = 1; own > 0 && part <= 4; ++part) worlds[own].unload(PartId{part}, everywhere);
        }
        EXPECT_TRUE(worlds[own].save(snapshots[own]));
        EXPECT_EQ(worlds[own].hash(), worlds[0].hash());
        EXPECT_TRUE(std::equal(snapshots[0].begin(), snapshots[0].end(), snapshots[own].begin(), snapshots[own].end()));
        EXPECT_EQ(measure::volume(worlds[own].mesh({first_part, ground})),
                  measure::volume(worlds[0].mesh({first_part, ground})));
    }
    EXPECT_FALSE(store.kept.empty());
    worlds[2] = World();
    EXPECT_TRUE(store.kept.empty());
}

TEST(Volumes, UnloadingFreesMemoryAndABadStoreLosesNothing) {
    MapStore store;
    CountingAllocator allocator;
    World world = world_of_dirt({{}, {24, 3, 24}}, 0.25f, {.allocator = &allocator, .store = &store});
    for (u32 hole = 0; hole < 36; ++hole)
        hit(world, Carve{.at = to_double(Vector3<u32>{hole % 6, 0, hole / 6}) * 4 + DVec3{2, 3, 2}, .radius = 1});
    const std::size_t loaded = allocator.bytes;
    const u64 hash = world.hash();
    world.unload(first_part, everywhere);
    EXPECT_LT(allocator.bytes + 36 * 7000, loaded);

    for (auto& [piece, bytes] : store.kept) bytes[3] ^= 1;
    EXPECT_EQ(world.reload(first_part, everywhere).error, Error::damaged);
    hit(world, Carve{.at = {2, 2, 2}, .radius = 1});
    EXPECT_FALSE(world.cast_ray({2, 9, 2}, {0, -1, 0}));
    Buffer<u8> snapshot(1, 0);
    EXPECT_EQ(world.save(snapshot).error, Error::damaged);
    EXPECT_TRUE(snapshot.empty());
    for (auto& [piece, bytes] : store.kept) bytes[3] ^= 1;
    EXPECT_GT(save_size(world), 0U);
    EXPECT_TRUE(world.reload(first_part, everywhere));
    EXPECT_TRUE(store.kept.empty());
    EXPECT_EQ(world.hash(), hash);
    EXPECT_NEAR(world.cast_ray({2, 9, 2}, {0, -1, 0}).value().at.y, 2, 0.02);
}

}  // namespace
}  // namespace sunder::testing
