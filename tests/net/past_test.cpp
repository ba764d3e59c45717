#include "matches.h"
#include "support/bunker.h"
#include "support/grounds.h"

namespace sunder::testing {
namespace {

// The oracle is the world's own answer at the time.
TEST(LagCompensation, SeesHolesAndPosesAsTheyWereAtEachOfTheLastFifteenTicks) {
    using Site = std::pair<void (*)(World&), void (*)(World&, u64, u32)>;
    for (const auto& [build, damage] :
         {Site{sites::build_yard, sites::damage_yard}, Site{sites::build_bunker, sites::damage_bunker},
          Site{grounds::build_quarry, grounds::damage_quarry}}) {
        Match match(build);
        ToyPhysics physics(match.world);
        const Box bounds = match.world.island(ground)->bounds;
        Random random(1);
        std::vector<Ray> rays(40);
        for (Ray& ray : rays) {
            ray.direction = random.direction();
            ray.origin = random.in_box(to_double(bounds.min), to_double(bounds.max)) - ray.direction * 20;
        }
        std::map<u64, std::vector<std::optional<RayHit>>> truth;
        u32 changes = 0;
        for (u32 index = 0; index < 32; ++index) {
            physics.step();
            damage(match.world, 2, index);
            if (index % 4 == 3 && !match.world.bodies().empty()) match.world.remove(match.world.bodies()[0]);
            match.tick();
            const u64 now = match.world.tick();
            for (const Ray& ray : rays) truth[now].push_back(match.world.cast_ray(ray.origin, ray.direction));
            const u64 then = now - lesser(index, index * 7 % 16);
            for (u32 ray = 0; ray < rays.size(); ++ray) {
                const std::optional<RayHit> found = match.server->cast_ray(then, rays[ray].origin, rays[ray].direction);
                const std::optional<RayHit>& expected = truth[then][ray];
                ASSERT_EQ(found.has_value(), expected.has_value());
                if (!found) continue;
                EXPECT_EQ(found->piece, expected->piece);
                EXPECT_EQ(found->island, expected->island);
                EXPECT_NEAR(found->distance, expected->distance, 1e-9);
                changes += !truth[now][ray] || truth[now][ray]->distance != found->distance ? 1 : 0;
            }
        }
        EXPECT_GT(changes, 10U);
    }
}

TEST(LagCompensation, ReachesNoFurtherBackThanAQuarterOfASecond) {
    Match match(build_wall);
    ASSERT_TRUE(match.world.submit(shot_at(1, 1)));
    match.tick(15);
    EXPECT_TRUE(match.server->cast_ray(0, {1, 1, 2}, {0, 0, -1}));
    match.tick();
    EXPECT_FALSE(match.server->cast_ray(0, {1, 1, 2}, {0, 0, -1}));
}

TEST(LagCompensation, AClientHitsAFallingSheetWhereItSawIt) {
    const auto build = [](World& world) {
        world.add_part({.shape = sites::panel(0.4f, 0.4f, 0.012f), .material = drywall, .placement = {{0, 30, 0}}});
    };
    Match match(build, {.carry = Carry::snapshot}, good_link);
    match.before_step = [&] {
        const auto tick = static_cast<double>(match.world.tick() + 1);
        match.world.set_motion(IslandId{1}, {{{0, -tick / 6, 0}}, {0, -10, 0}});
    };
    match.join(1);
    Match::Player& player = *match.players[0];
    const double seen = player.world.island(IslandId{1})->motion.pose.position.y;
    ASSERT_GT(seen - match.world.island(IslandId{1})->motion.pose.position.y, 1);
    ASSERT_TRUE(player.client->submit(shot_at(0.2, 30.2 + seen)));
    match.tick(30);
    EXPECT_TRUE(match.agrees());
    const double now = match.world.island(IslandId{1})->motion.pose.position.y;
    EXPECT_TRUE(has_hole(match.world, 0.2, 30.2 + now));
    EXPECT_FALSE(has_hole(match.world, 0.2, 30.25 + now));
}

}  // namespace
}  // namespace sunder::testing
