#include <gtest/gtest.h>

#include "base/random.h"
#include "net/blend.h"
#include "net/command_codec.h"
#include "net/extent_set.h"
#include "net/report.h"
#include "world/damage/aim.h"

namespace sunder::net {
namespace {

TEST(BitCoder, ReadsWhatItHasWritten) {
    Buffer<u8> bytes;
    const auto run = [](BitCoder& coder) {
        Random random(1);
        for (u32 round = 0; round < 2000; ++round) {
            const u32 width = random.below(65);
            const u64 value = random.bits() & low_bits(width);
            const u64 given = coder.is_reading() ? 0 : value;
            EXPECT_EQ(coder.bits(given, width), value);
            EXPECT_EQ(coder.number(given >> 3, width % 9), value >> 3);
            EXPECT_EQ(coder.near(static_cast<u32>(given), round), static_cast<u32>(value));
            const auto spread = [](u64 v) { return Int3{static_cast<i32>(v), static_cast<i32>(v >> 32), -7}; };
            EXPECT_EQ(coder.near(spread(given), {5, -5, 1 << 30}), spread(value));
            EXPECT_EQ(coder.real(static_cast<float>(given)), static_cast<float>(value));
        }
    };
    BitCoder writer = BitCoder::writing(bytes);
    run(writer);
    BitCoder reader = BitCoder::reading(bytes);
    run(reader);
    EXPECT_TRUE(reader.ok() && reader.at_end());
    reader.bits(0, 8);
    EXPECT_FALSE(reader.ok());
}

TEST(BitCoder, WidensToTheNearestNumber) {
    EXPECT_EQ(widened(2, 16, 65530), 65538U);
    EXPECT_EQ(widened(65530, 16, 65538), 65530U);
    EXPECT_EQ(widened(65530, 16, 3), 65530U);
}

TEST(ExtentSet, MatchesASetOfPlaces) {
    Random random(2);
    ExtentSet set;
    std::array<bool, 101> places{};
    for (u32 round = 0; round < 2000; ++round) {
        const u32 first = random.below(90);
        const Extent extent{first, first + 1 + random.below(10)};
        const bool adds = random.below(2) == 0;
        adds ? set.add(extent) : set.remove(extent);
        std::fill(places.begin() + first, places.begin() + static_cast<int>(extent.end), adds);
        const u32 from = random.below(100);
        ASSERT_EQ(set.first_gap(from), std::find(places.begin() + from, places.end(), false) - places.begin());
    }
}

/// Returns the bytes that each takes.
std::vector<double> expect_round_trip(const std::vector<Command>& commands) {
    Buffer<u8> bytes;
    BitCoder writer = BitCoder::writing(bytes);
    std::vector<double> sizes;
    CommandCodec sender;
    for (const Command& command : commands) {
        const u64 before = writer.position();
        sender.write(writer, command);
        sizes.push_back(static_cast<double>(writer.position() - before) / 8);
    }
    BitCoder reader = BitCoder::reading(bytes);
    CommandCodec receiver;
    for (Command command : commands) {
        Command read;
        EXPECT_TRUE(receiver.read(reader, {}, read));
        command.first_unknown = {};
        EXPECT_EQ(hash_fields(read), hash_fields(command));
    }
    return sizes;
}

TEST(CommandCodec, KeepsEveryBitOfDamageAnywhereInTheWorld) {
    Random random(3);
    const State state;
    std::vector<Command> commands(1000);
    for (u32 index = 0; index < commands.size(); ++index) {
        const DVec3 at = random.direction() * (index % 7 == 0 ? 9e5 : 40);
        const DVec3 way = index % 11 == 0 ? DVec3{1, -1, 0} : random.direction();
        const auto size = static_cast<float>(random.unit() + 0.1);
        const Cause cause{random.bits() >> random.below(64), index % 3 == 0 ? tags::contact : 0};
        Command& command = commands[index];
        ASSERT_TRUE(index % 5 == 0   ? aim(state, Bullet{at, way, 1e3f * size, 0.01f, 100, cause}, command)
                    : index % 5 == 1 ? aim(state, Blast{at, size, 1e5f, at + way, 0.5f, cause, index % 9}, command)
                    : index % 5 == 2 ? aim(state, Impact{at, way, 1e3f * size, size, {}, cause}, command)
                    : index % 5 == 3 ? aim(state, Slice{at, way, size, cause}, command)
                                     : aim(state, Carve{at, {0.1, 0.2, 0.3}, size, cause}, command));
        command.targets.push_back(as_seen_from(Frame({way, {0, 0.6, 0, 0.8}}), command, command.targets[0]));
        command.targets.back().island = IslandId{1 + random.below(100000)};
        if (!check(command)) command.targets.pop_back();
    }
    expect_round_trip(commands);
}

TEST(CommandCodec, TakesAtMost18BytesForABulletOfThirtyTwoPlayersAcrossAKilometre) {
    Random random(4);
    std::vector<Command> commands(2000);
    for (u32 index = 0; index < commands.size(); ++index) {
        const u32 player = index < 32 ? index : random.below(32);
        const DVec3 at = random.in_box({-500, 0, -500}, {500, 50, 500});
        const float energy = 1000 + 100.1f * static_cast<float>(player % 8);
        ASSERT_TRUE(
            aim(State{}, Bullet{at, random.direction(), energy, energy / 2e5f, 1000, {mix(player)}}, commands[index]));
    }
    const std::vector<double> sizes = expect_round_trip(commands);
    EXPECT_LE(*std::max_element(sizes.begin() + 32, sizes.end()), 18);
}

Motion random_motion(Random& random) {
    const DVec3 axis = random.direction() * random.unit();
    const DVec3 position = random.direction() * 30;
    const DVec3 velocity = random.direction() * 9;
    return {{position, {axis.x, axis.y, axis.z, -std::sqrt(1 - length_squared(axis))}}, velocity, random.direction()};
}

TEST(Report, PlacesABodyToItsGrainAndIsReadAsItWasWritten) {
    Random random(5);
    Report base;
    Buffer<u8> bytes;
    for (u32 round = 0; round < 2000; ++round) {
        const DVec3 centroid = random.direction() * 1000;
        const DVec3 half = DVec3{1, 1, 1} * random.between(0.1, 10);
        IslandInfo body{};
        body.mass.centroid = centroid;
        body.bounds = {to_float(centroid - half), to_float(centroid + half)};
        const Motion motion = random_motion(random);
        Report report{.tick = round + 1, .is_resting = round % 4 == 0, .pivot = Pivot::of(body)};
        report.has_velocity = !report.is_resting;
        report.grain = report.is_resting ? 0 : static_cast<u8>(random.below(6));
        report.set_motion(motion, centroid);

        BitCoder writer = BitCoder::writing(bytes);
        Report copy = report;
        code_report(writer, copy, base, 60);
        BitCoder reader = BitCoder::reading(bytes);
        Report read{.tick = report.tick};
        code_report(reader, read, base, 60);
        ASSERT_TRUE(reader.ok() && read.has_pose_of(report) && copy.has_pose_of(report));
        ASSERT_TRUE(read.velocity == report.velocity && read.spin == report.spin);
        const double step = (1 << report.grain) / 1024.0;
        EXPECT_LT(distance_between(read.motion(centroid).pose, motion.pose, centroid, half.x), 5 * step);
        if (report.has_velocity) {
            EXPECT_LT(length(read.motion(centroid).velocity - motion.velocity), 12 * step);
        }
        base = read;
    }
}

TEST(Blending, ByHermiteFollowsAThrowExactlyAndALineCutsItsCorner) {
    const DVec3 centroid{3, 4, 5};
    const auto thrown = [&](double t) {
        const Rotation turn{0, std::sin(t), 0, std::cos(t)};
        return Motion{pose_at({2 * t, 5 * t - 5 * t * t, 0}, turn, centroid), {2, 5 - 10 * t, 0}, {0, 2, 0}};
    };
    const Motion curved = blended_by_hermite(thrown(0), thrown(0.4), centroid, 0.4, 0.25);
    EXPECT_LT(distance_between(curved.pose, thrown(0.1).pose, centroid, 1), 1e-3);
    EXPECT_LT(length(curved.velocity - thrown(0.1).velocity), 1e-9);
    const Motion straight = blended_linearly(thrown(0), thrown(0.4), centroid, 0.4, 0.5);
    EXPECT_NEAR(distance_between(straight.pose, thrown(0.2).pose, centroid, 1), 10 * 0.4 * 0.4 / 8, 1e-3);
}

}  // namespace
}  // namespace sunder::net
