#include "base/random.h"
#include "sunder/asset.h"
#include "sunder/limits.h"
#include "support/ordeal.h"
#include "world/world_data.h"
#include "worlds.h"

// A world that runs out of something says so, and stays whole.

namespace sunder::testing {
namespace {

class TightAllocator final : public Allocator {
public:
    void* allocate(std::size_t size) override {
        if (held + size > most) return nullptr;
        held += size;
        return std::malloc(size);
    }
    void release(void* block, std::size_t size) override {
        held -= size;
        std::free(block);
    }

    std::size_t held = 0, most = ~std::size_t{0} / 2;
};

constexpr Bullet shot{{1, 1, 3}, {0, 0, -1}, 1800};

World built(const WorldDef& def) {
    World world(def);
    sites::build_yard(world);
    world.step();
    return world;
}

TEST(Memory, AFailedAllocationIsReportedAndChangesNoResult) {
    World roomy = built({});
    for (u32 index = 0; index < 8; ++index) sites::damage_yard(roomy, 1, index);
    roomy.step();
    for (const std::size_t room : {0, 1000, 30'000, 300'000}) {
        TightAllocator allocator;
        {
            World world = built({.allocator = &allocator, .spare_memory = room});
            for (u32 index = 0; index < 8; ++index) sites::damage_yard(world, 1, index);
            allocator.most = allocator.held + room;
            EXPECT_TRUE(world.step().is_short_of_memory);
            EXPECT_EQ(world.submit(shot).error, Error::out_of_memory);
            EXPECT_EQ(world.add_part(invariants::every_kind()[1]), PartId{});
            EXPECT_EQ(world.hash(), roomy.hash());
            EXPECT_EQ(invariants::check_meshes(world) + invariants::check_islands(world), "");

            const IslandId body = world.bodies()[0];
            world.remove(body);
            allocator.most *= 100;
            EXPECT_FALSE(world.step().is_short_of_memory);
            EXPECT_FALSE(world.island(body));
            EXPECT_TRUE(world.submit(shot));
        }
        EXPECT_EQ(allocator.held, 0U);
    }
}

TEST(Memory, SpareMemoryKeepsTheWorkInHandWithinTheAllocator) {
    TightAllocator loose, tight;
    World roomy = built({.allocator = &loose}), world = built({.allocator = &tight, .spare_memory = 1 << 24});
    for (World* own : {&roomy, &world}) ASSERT_TRUE(own->submit(Blast{{1.5, 2.2, 1}, 0.7f, 3e5f}));
    tight.most = tight.held;
    for (World* own : {&roomy, &world}) own->step();
    EXPECT_GT(world.bodies().size(), 0U);
    EXPECT_EQ(tight.held, loose.held);
    EXPECT_TRUE(world.step().is_short_of_memory);
}

TEST(Capacity, DamageIsRefusedOnceTheIdsOfBodiesRunOut) {
    World world = built({});
    world.data().state.bodies.skip_to(IslandId{limits::ids - 1});
    hit(world, Blast{{1.5, 1, 1}, 1, 1e6f});
    EXPECT_EQ(world.submit(shot).error, Error::over_limit);
    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    EXPECT_TRUE(world.load(snapshot));
    EXPECT_EQ(invariants::check_islands(world), "");
}

TEST(Capacity, DamageIsRefusedUntilAPartThatHasRunOutOfNumbersIsResetOrRemoved) {
    for (const bool resets : {true, false}) {
        World world = world_with({.shape = sites::panel(2, 2, 0.012f), .material = drywall});
        world.data().state.part(PartId{1}).matter->rewind(limits::ids);
        hit(world, shot);
        EXPECT_EQ(world.submit(shot).error, Error::over_limit);
        resets ? world.reset(PartId{1}) : world.remove(PartId{1});
        world.step();
        EXPECT_TRUE(world.submit(shot));
    }
}

TEST(Memory, StressPausesWhileItIsShortAndAResetIsStillTaken) {
    TightAllocator allocator;
    World world = world_with({.shape = sites::structure(sites::grid_blocks(1, 8, 1))},
                             {.stress = {.mode = StressMode::physical}, .allocator = &allocator});
    world.remove(block(7));
    allocator.most = 0;
    ASSERT_TRUE(world.step().is_short_of_memory);
    const Load push{.at = {0.5, 6.5, 0.5}, .force = {1e9, 0, 0}};
    ASSERT_TRUE(world.set_loads(1, {&push, 1}));
    world.reset(PartId{1});
    for (u32 step = 0; step < 5; ++step) world.step();
    EXPECT_EQ(world.part(PartId{1})->pieces, 8U);
    EXPECT_TRUE(world.bodies().empty());

    allocator.most = 1 << 30;
    for (u32 step = 0; step < 5; ++step) world.step();
    EXPECT_FALSE(world.bodies().empty());
}

TEST(Capacity, DamageIsRefusedWhileTheQueueIsFull) {
    World world;
    for (u32 count = 0; count < limits::waiting_commands; ++count) world.remove(ZoneId{1});
    EXPECT_EQ(world.submit(shot).error, Error::over_limit);
    EXPECT_EQ(world.add_part({.shape = sites::panel(1, 1, 0.01f)}), PartId{});
    world.step(5);
    EXPECT_TRUE(world.submit(shot));
}

TEST(Capacity, AnInstanceIsAddedWholeOrNotAtAll) {
    const PartDef crate{.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}})};
    const Asset asset{{crate, crate}, {sites::floor}};
    World world;
    for (u32 count = 2; count < limits::waiting_commands; ++count) world.remove(ZoneId{1});
    EXPECT_EQ(add_instance(world, asset), PartId{});
    world.step();
    EXPECT_TRUE(world.parts().empty() && world.anchors().empty());

    EXPECT_EQ(add_instance(world, asset), PartId{1});
    EXPECT_EQ(world.add_part(crate), PartId{3});
    EXPECT_EQ(world.add_anchor(sites::floor), AnchorId{2});
}

TEST(Capacity, APlanThatIsRefusedSaysSo) {
    World world = built({});
    const PlanId plan = world.plan(Blast{{1.5, 1, 1}, 1, 1e6f});
    world.data().state.bodies.skip_to(IslandId{limits::ids});
    EXPECT_EQ(world.commit(plan).error, Error::over_limit);
    EXPECT_TRUE(world.is_idle());
}

TEST(Capacity, NoSnapshotIsWrittenThatHasTooManyPiecesToLoad) {
    World world = world_of_blocks(1, 1, 1);
    u32& built_pieces = world.data().state.part(PartId{1}).built_pieces;
    Buffer<u8> snapshot;
    built_pieces = limits::saved_pieces;
    EXPECT_TRUE(world.save(snapshot));
    ++built_pieces;
    EXPECT_EQ(world.save(snapshot).error, Error::over_limit);
    EXPECT_TRUE(snapshot.empty());
}

TEST(PartBounds, FindWhatALookAtEachWouldAsPartsComeGrowAndGo) {
    Random random(1);
    PartBounds bounds;
    Buffer<PartId> found;
    const auto any_box = [&] {
        const Vec3 corner = to_float(random.in_box({}, {50, 5, 50}));
        return Box{corner, corner + to_float(random.in_box({}, {4, 4, 4}))};
    };
    std::size_t total = 0;
    for (u32 count = 1; count <= 400; ++count) {
        bounds.add(any_box());
        const PartId changed{1 + random.below(count)};
        bounds.set(changed, count % 3 == 0 ? empty_box() : any_box());
        const Region region =
            count % 2 == 0 ? Region::of_box(any_box()) : Region::along({{25, 2, 25}, random.direction()}, 30);
        std::vector<PartId> expected;
        for (u32 id = 1; id <= count; ++id) {
            if (!is_empty(bounds[PartId{id}]) && region.may_overlap(bounds[PartId{id}])) expected.push_back(PartId{id});
        }
        bounds.find(region, found);
        EXPECT_EQ(std::vector<PartId>(found.begin(), found.end()), expected);
        total += found.size();
    }
    EXPECT_GT(total, 100U);
}

}  // namespace
}  // namespace sunder::testing
