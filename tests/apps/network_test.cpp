#include <fmt/core.h>

#include "tests/apps/program.h"

namespace sunder::fixtures {
namespace {

class Network : public ProgramTest {
protected:
    Network() { write("wall.json", scene(0.012)); }

    /// A bullet every other tick, and at tick 40 a blast that frees fragments.
    static std::string scene(double thickness) {
        std::string events = R"({"tick": 40, "hit": {"type": "blast", "at": [3, 2, 0], "radius": 0.6, "energy": 2e5}})";
        for (int shot = 1; shot <= 120; ++shot) {
            events += R"(, {"tick": )" + std::to_string(2 * shot) + R"(, "hit": {"type": "bullet", "at": [)" +
                      std::to_string(shot / 50.0) + R"(, 1, 1], "direction": [0, 0, -1], "energy": 1800}})";
        }
        return R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "parts": [{"name": "wall", "kind": "surface",
            "material": "drywall", "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]], "thickness": )" +
               std::to_string(thickness) + R"(}], "events": [)" + events + "]}";
    }

    Outcome sunder(const std::string& arguments) const { return run(SUNDER_CLI, arguments); }

    Outcome beside_server(const std::string& flags, const std::string& script) {
        return run_beside("\"$sunder\" serve wall.json --no-physics --listen 0 --json " + flags, script);
    }
};

TEST_F(Network, NetsimEndsAsARunWithNoNetworkInEveryMode) {
    const std::string hash = field(sunder("run wall.json --no-physics --json").out, "hash");
    for (const std::string mode : {"lockstep", "snapshot", "state"}) {
        const Outcome outcome = sunder(
            "netsim wall.json --no-physics --json --clients 2 --latency 200 --jitter 50 "
            "--loss 0.3 --duplication 0.1 --late-join 100 --mode " +
            mode);
        EXPECT_EQ(field(outcome.out, "server_hash"), hash);
        EXPECT_NE(outcome.out.find(fmt::format("[{0},{0}]", hash)), std::string::npos) << outcome.out;
        EXPECT_EQ(field(outcome.out, "repairs"), "0");
    }
}

TEST_F(Network, NetsimHoldsThirtyTwoClients) {
    const Outcome outcome = sunder("netsim wall.json --no-physics --clients 32 --latency 100 --loss 0.1 --ticks 60");
    EXPECT_NE(outcome.out.find("32 of 32 clients"), std::string::npos) << outcome.out << outcome.err;
}

TEST_F(Network, NetsimKeepsToItsBandwidthAndRubbleRestsInOnePlace) {
    for (const std::string mode : {"lockstep", "snapshot", "state"}) {
        const Outcome outcome =
            sunder("netsim wall.json --json --clients 1 --latency 100 --loss 0.1 --kbps 40 --mode " + mode);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_GT(std::stoi(field(outcome.out, "freed_pieces")), 5);
        EXPECT_LE(std::stod(field(outcome.out, "peak_kbps")), 40);
        EXPECT_GT(std::stod(field(outcome.out, "mean_kbps")), 1);
        EXPECT_EQ(field(outcome.out, "rest_error"), "0") << mode;
    }
}

TEST_F(Network, NetsimCarriesAFlatScene) {
    write("flat.json", R"({"is_flat": true, "anchors": [[-9, -1, -9, 9, 0, 9]], "parts": [{"name": "wall",
        "kind": "surface", "material": "drywall", "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]], "thickness": 0.1}],
        "events": [{"tick": 5, "hit": {"type": "blast", "at": [3, 2, 0], "radius": 0.8, "energy": 2e6}}]})");
    for (const std::string mode : {"lockstep", "snapshot", "state"}) {
        const Outcome outcome = sunder("netsim flat.json --json --clients 1 --loss 0.1 --late-join 20 --mode " + mode);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_GT(std::stoi(field(outcome.out, "freed_pieces")), 2);
        EXPECT_EQ(field(outcome.out, "client_hashes"), "[" + field(outcome.out, "server_hash") + "]");
        EXPECT_EQ(field(outcome.out, "rest_error"), "0") << mode;
    }
}

TEST_F(Network, WrongFlagsAreNamed) {
    EXPECT_TRUE(failed(sunder("netsim wall.json --mode psychic"), 2, "lockstep, snapshot or state"));
    EXPECT_TRUE(failed(sunder("netsim wall.json --loss 1"), 2, "--loss"));
    EXPECT_TRUE(failed(sunder("netsim wall.json --clients 257"), 2, "--clients"));
    EXPECT_TRUE(failed(sunder("join 127.0.0.1:65536"), 2, "65535"));
    EXPECT_TRUE(failed(sunder("serve wall.json --wait 3 --clients 2"), 2, "--wait"));
    EXPECT_TRUE(failed(sunder("serve missing.json --listen 0"), 1, "missing.json"));
}

TEST_F(Network, ProcessesAgreeOverLoopbackAfterOneIsKilledAndRejoins) {
    const Outcome outcome = beside_server("--wait 2", R"(
        "$sunder" join $address --no-physics --json >steady.out 2>steady.err &
        "$sunder" join $address --no-physics --scene wall.json 2>doomed.err &
        doomed=$!
        await Joined doomed.err
        await Joined steady.err
        sleep 1
        kill -9 $doomed
        "$sunder" join $address --no-physics --json --ticks 250 >again.out || exit
        kill -TERM $server
        wait
        cat server.out steady.out again.out server.err steady.err)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string hash = field(sunder("run wall.json --no-physics --ticks 250 --json").out, "hash");
    std::size_t count = 0;
    for (std::size_t at = outcome.out.find(hash); at != std::string::npos; at = outcome.out.find(hash, at + 1)) ++count;
    EXPECT_EQ(count, 3U) << outcome.out;
    EXPECT_NE(outcome.out.find("Listening on 127.0.0.1:"), std::string::npos);
}

TEST_F(Network, AClientWithOtherAssetsIsToldWhichAndAPortInUseIsNamed) {
    write("other.json", scene(0.02));
    const Outcome outcome = beside_server("--wait 1", R"(
        "$sunder" serve wall.json --listen $address
        "$sunder" join $address --scene other.json)");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("the port is in use"), std::string::npos) << outcome.err;
    EXPECT_NE(outcome.err.find("different assets: wall"), std::string::npos) << outcome.err;
}

}  // namespace
}  // namespace sunder::fixtures
