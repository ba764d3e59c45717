#include "sunder/set_piece.h"

#include "base/transform.h"
#include "world/saving/envelope.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

using Phase = SetPiecePlayer::Phase;

/// A post whose upper half slides off in 10 frames.
SetPiece post(bool leaves_stump = true) {
    const Mesh stump = shapes::box();
    const std::array<Mesh, 1> fallen{shapes::box({3, 0, 0}, {4, 1, 1})};
    SetPiece own{.intact = {{{.shape = sites::structure(sites::grid_blocks(1, 2, 1), "post")}}}, .frames = 10};
    Workspace workspace;
    EXPECT_TRUE(make_aftermath(leaves_stump ? stump.view() : MeshView{}, fallen, stone, workspace, own.aftermath));
    Clip& top = own.clips.emplace_back(Clip{shapes::box({0, 1, 0}, {1, 2, 1}), {0, 1, 0}, 0, 10});
    top.mesh.materials.assign(12, 0);
    top.keys.push_back({0, {0, 1, 0}, {0, 0, 0, 1}});
    top.keys.push_back({6, {3, 0, 0}, {0, 0, 0, 1}});
    return own;
}

void play(SetPiecePlayer& player, World& world, u32 steps, double budget = World::unlimited) {
    for (u32 step = 0; step < steps; ++step) {
        player.update(world);
        world.step(budget);
        player.observe(world);
    }
}

World stage() {
    World world;
    world.add_anchor(sites::floor);
    return world;
}

bool is_solid_at(const World& world, double x, double y) {
    return !world.overlap_sphere({x, y, 0.5}, 0.01).empty();
}

TEST(SetPieces, StandUnharmedThenPlayOnceAndLeaveKnownColliders) {
    const SetPiece recording = post();
    World world = stage();
    SetPiecePlayer player(recording, {{10, 0, 0}}, 5);
    EXPECT_FALSE(player.trigger(world));
    ASSERT_TRUE(player.add(world));
    EXPECT_TRUE(world.submit(Blast{{10.5, 1, 0.5}, 2, 1e9f}));
    play(player, world, 3);
    EXPECT_EQ(player.phase(), Phase::intact);
    EXPECT_TRUE(is_solid_at(world, 10.5, 1.5));
    EXPECT_FALSE(player.shows(recording.clips[0]));

    EXPECT_TRUE(player.trigger(world));
    EXPECT_FALSE(player.trigger(world));
    play(player, world, 4);
    EXPECT_EQ(player.frame(), 3U);
    EXPECT_TRUE(player.shows(recording.clips[0]) && player.hides(world.parts()[0]));
    EXPECT_EQ(Frame(player.pose(recording.clips[0])).apply(DVec3{0, 1, 0}), (DVec3{11.5, 0.5, 0}));
    play(player, world, 6);
    EXPECT_TRUE(is_solid_at(world, 10.5, 0.5) && !is_solid_at(world, 10.5, 1.5) && !is_solid_at(world, 13.5, 0.5));

    play(player, world, 1);
    EXPECT_EQ(player.phase(), Phase::ended);
    EXPECT_TRUE(is_solid_at(world, 13.5, 0.5));
    play(player, world, 5);
    EXPECT_NEAR(standing_volume(world), 2, 1e-6);
    EXPECT_FALSE(player.trigger(world) || player.hides(world.parts()[0]));
}

TEST(SetPieces, StayAsTheyAreWhileTheWorldRefusesParts) {
    const SetPiece recording = post();
    World world = stage();
    const auto fill_queue = [&] {
        for (u32 count = 0; count < limits::waiting_commands; ++count) world.remove(ZoneId{1});
    };
    SetPiecePlayer player(recording, {}, 5);
    fill_queue();
    EXPECT_FALSE(player.add(world));
    world.step();
    ASSERT_TRUE(player.add(world));

    fill_queue();
    EXPECT_FALSE(player.trigger(world));
    play(player, world, 1);
    EXPECT_EQ(player.phase(), Phase::intact);
    EXPECT_TRUE(is_solid_at(world, 0.5, 1.5));
    EXPECT_TRUE(player.trigger(world));
}

TEST(SetPieces, PlayOnFromASaveOfAnyMomentAndFromALog) {
    for (const bool leaves_stump : {true, false}) {
        const SetPiece recording = post(leaves_stump);
        for (u32 moment = 0; moment <= 12; ++moment) {
            World world = stage();
            SetPiecePlayer other(recording, {{-9, 0, 0}}, 0);
            SetPiecePlayer player(recording, {}, 1);
            ASSERT_TRUE(other.add(world) && player.add(world));
            play(player, world, 2);
            Buffer<u8> before;
            Buffer<u8> save;
            Buffer<u8> log;
            EXPECT_TRUE(world.save(before));
            world.start_log();
            player.trigger(world);
            play(player, world, moment);
            EXPECT_TRUE(world.save(save));

            World loaded;
            SetPiecePlayer resumed(recording, {}, 1);
            resumed.add_shapes(loaded);
            ASSERT_TRUE(loaded.load(save));
            resumed.observe(loaded);
            EXPECT_EQ(resumed.frame(), lesser(greater(moment, 1U) - 1, 9U));
            EXPECT_EQ(resumed.phase(), moment > 10 ? Phase::ended : Phase::playing);
            play(player, world, 12);
            play(resumed, loaded, 12);
            EXPECT_EQ(loaded.hash(), world.hash());

            world.write_log(log);
            ASSERT_TRUE(loaded.load(before));
            resumed.observe(loaded);
            EXPECT_EQ(resumed.phase(), Phase::intact);
            ASSERT_TRUE(loaded.replay(log));
            for (u32 frame = 0; frame <= 10; ++frame) {
                loaded.step();
                resumed.observe(loaded);
                EXPECT_EQ(resumed.phase(), frame < 10 ? Phase::playing : Phase::ended);
            }
            EXPECT_EQ(loaded.hash(), world.hash());
        }
    }
}

TEST(SetPieces, EndTheSameHoweverLongTheirCommandsWait) {
    const SetPiece recording = post();
    const auto hash_with = [&](double budget) {
        World world = stage();
        SetPiecePlayer player(recording, {}, 0);
        EXPECT_TRUE(player.add(world) && player.trigger(world));
        play(player, world, 15, budget);
        play(player, world, 2);
        EXPECT_EQ(player.phase(), Phase::ended);
        return world.hash();
    };
    EXPECT_EQ(hash_with(0), hash_with(World::unlimited));
}

TEST(SetPieces, ComeBackFromTheirFileWhichIsChecked) {
    SetPiece recording = post();
    Buffer<u8> file;
    ASSERT_TRUE(write_set_piece(recording, file));
    SetPiece read;
    ASSERT_TRUE(read_set_piece(file, "post", read));
    EXPECT_EQ(read.clips[0].pose(8).position, (DVec3{3, -1, 0}));
    EXPECT_EQ(read.aftermath.parts[1].shape.hash(), recording.aftermath.parts[1].shape.hash());

    file.resize(file.size() - 8);
    file[file.size() - 29] = 10;  // The frame of the last key.
    end_envelope(file);
    EXPECT_EQ(read_set_piece(file, {}, read).error, Error::damaged);
    EXPECT_EQ(read.frames, 10U);
    recording.clips[0].mesh.indices[0] = 99;
    EXPECT_EQ(write_set_piece(recording, file).error, Error::malformed);
}

}  // namespace
}  // namespace sunder::testing
