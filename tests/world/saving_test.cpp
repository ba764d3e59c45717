#include "base/random.h"
#include "world/saving/envelope.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

World yard() {
    World world;
    sites::build_yard(world);
    world.step();
    return world;
}

TEST(Snapshots, OneThatIsDamagedCutShortOrNewerIsRefusedAndChangesNothing) {
    World world = yard();
    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    sites::damage_yard(world, 1, 5);
    hit(world, Blast{{1, 2, 1}, 0.5f, 3e5f});
    const u64 before = world.hash();

    for (std::size_t place = 0; place < snapshot.size(); place += 97) {
        Buffer<u8> altered = snapshot;
        altered[place] ^= 4;
        EXPECT_EQ(world.load(altered).error, Error::damaged);
        EXPECT_EQ(world.load({snapshot.data(), place}).error, Error::damaged);
    }
    Buffer<u8> newer = snapshot;
    newer[4] = 2;
    newer.resize(newer.size() - 8);
    end_envelope(newer);
    EXPECT_EQ(world.load(newer).error, Error::newer);
    EXPECT_EQ(World().load(snapshot).error, Error::mismatch);
    EXPECT_EQ(world.replay(snapshot).error, Error::damaged);
    EXPECT_EQ(world.hash(), before);
}

TEST(Snapshots, OnlyThePartsOfAChangedShapeAreReset) {
    World saved = yard();
    hit(saved, Blast{{4, 0.8, 1}, 0.5f, 3e5f});
    hit(saved, Carve{.at = {0.25, 0.25, 0.25}, .radius = 0.1f});
    Buffer<u8> snapshot;
    EXPECT_TRUE(saved.save(snapshot));

    World patched = yard();
    patched.add_shape(sites::structure(sites::grid_blocks(3, 2, 2), "storey"));
    Buffer<PartId> reset;
    ASSERT_TRUE(patched.load(snapshot, &reset));
    ASSERT_EQ(reset.size(), 1U);
    EXPECT_EQ(reset[0], PartId{2});
    EXPECT_EQ(patched.part(PartId{2})->pieces, 12U);
    EXPECT_EQ(patched.hash(PartId{3}), saved.hash(PartId{3}));
    EXPECT_EQ(patched.piece({PartId{1}, 0})->island, ground);

    // A lower storey no longer reaches the slab, once the sheet that it is glued to is gone.
    saved.remove(PartId{4});
    EXPECT_TRUE(saved.save(snapshot));
    patched.add_shape(sites::structure(sites::grid_blocks(3, 1, 2), "storey"));
    ASSERT_TRUE(patched.load(snapshot));
    EXPECT_NE(patched.piece({PartId{1}, 0})->island, ground);
}

TEST(Snapshots, FindAShapeThatHasOnlyBeenRenamed) {
    World saved;
    saved.add_part({.shape = sites::structure(sites::grid_blocks(1, 3, 1), "old name")});
    Buffer<u8> snapshot;
    EXPECT_TRUE(saved.save(snapshot));
    World fresh;
    fresh.add_shape(sites::structure(sites::grid_blocks(1, 2, 1), "another shape"));
    EXPECT_FALSE(fresh.load(snapshot));
    fresh.add_shape(sites::structure(sites::grid_blocks(1, 3, 1), "new name"));
    ASSERT_TRUE(fresh.load(snapshot));
    EXPECT_EQ(fresh.hash(), saved.hash());
}

TEST(Snapshots, TellAFreshWorldWhichPartsAreBroken) {
    World saved = world_of_blocks(1, 3, 1);
    hit(saved, Slice{{0, 1, 0}, {0, 1, 0}});
    Buffer<u8> snapshot;
    EXPECT_TRUE(saved.save(snapshot));
    World fresh;
    fresh.add_shape(saved.part(PartId{1})->def.shape);
    ASSERT_TRUE(fresh.load(snapshot));
    fresh.step();
    ASSERT_EQ(fresh.events().parts_changed.size(), 1U);
    EXPECT_EQ(fresh.events().parts_changed[0].state, PartState::broken);
}

TEST(Logs, AreRefusedByAWorldThatHasCountedOn) {
    World world = world_of_blocks(1, 3, 1);
    world.start_log();
    hit(world, Slice{{0, 1, 0}, {0, 1, 0}});
    Buffer<u8> log;
    world.write_log(log);
    world.reset();
    EXPECT_EQ(world.replay(log).error, Error::mismatch);
}

TEST(Logs, ReplayEveryCommandAtItsTickWhereverBodiesWere) {
    World recorded = yard();
    recorded.start_log();
    const Shape crate = sites::solid(Box{{0, 0, 0}, {1, 1, 1}});
    std::vector<u64> hashes;
    for (u32 index = 0; index < 18; ++index) {
        sites::damage_yard(recorded, 3, index);
        if (index == 4) recorded.add_part({.shape = crate, .placement = {{3, 0, 0}}});
        if (index == 6) recorded.add_zone({{0, 0, 0}, {1, 1, 1}}, 0.5f);
        recorded.step();
        for (const IslandId body : recorded.bodies()) recorded.set_motion(body, {{{0, -0.02 * index, 0}}});
        hashes.push_back(recorded.hash());
    }
    Buffer<u8> log;
    recorded.write_log(log);

    World world = yard();
    EXPECT_EQ(world.replay(log).error, Error::mismatch);
    world.add_shape(crate);
    ASSERT_TRUE(world.replay(log));
    for (const u64 hash : hashes) {
        world.step();
        EXPECT_EQ(world.hash(), hash);
    }
    EXPECT_EQ(world.add_part({.shape = crate}), PartId{8});
    EXPECT_EQ(world.replay(log).error, Error::mismatch);
}

TEST(Snapshots, TakeUnderAHundredBytesForAHoleInDrywall) {
    World world = world_with({.shape = sites::panel(4, 3, 0.012f), .material = drywall});
    Random random(1);
    for (u32 shot = 0; shot < 500; ++shot) hit(world, Bullet{random.in_box({0, 0, 1}, {4, 3, 1}), {0, 0, -1}, 1800});
    Buffer<u8> snapshot;
    ASSERT_TRUE(world.save(snapshot));
    EXPECT_LT(snapshot.size(), 100U * 500);
}

TEST(Bytes, WholeNumbersComeBackAndOverlongOnesAreRefused) {
    Buffer<u8> bytes;
    ByteWriter writer(bytes);
    writer(127U, 128U, none, -64, std::numeric_limits<i32>::min());
    EXPECT_EQ(bytes.size(), 1U + 2 + 5 + 1 + 5);
    ByteReader reader(bytes);
    for (const u32 value : {127U, 128U, none}) EXPECT_EQ(reader.get<u32>(), value);
    for (const i32 value : {-64, std::numeric_limits<i32>::min()}) EXPECT_EQ(reader.get<i32>(), value);
    EXPECT_TRUE(reader.ok() && reader.at_end());
    for (const std::vector<u8>& bad : {std::vector<u8>{255, 255, 255, 255, 16}, {128, 128, 128, 128, 128, 0}, {128}}) {
        ByteReader own(bad);
        EXPECT_EQ(own.get<u32>(), 0U);
        EXPECT_FALSE(own.ok());
    }
}

}  // namespace
}  // namespace sunder::testing
