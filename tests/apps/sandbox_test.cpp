#include <set>

#include "io/files.h"
#include "tests/apps/program.h"

namespace sunder::fixtures {
namespace {

constexpr int side = 64;

class Sandbox : public ProgramTest {
protected:
    io::Pixels screenshot(const std::string& arguments, const std::string& camera = "--yaw 0 --pitch 0") const {
        const Outcome outcome = run(SUNDER_SANDBOX, arguments + " --screenshot shot.png --size 64x64 " + camera);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return io::decode_image(io::read_file(path("shot.png")));
    }

    /// Whether the middle of the picture is clearly red (0), green (1) or blue (2).
    static bool middle_is(int channel, const io::Pixels& picture) {
        const std::uint8_t* pixel = &picture.rgba.at(std::size_t{4} * (side / 2 * side + side / 2));
        return pixel[channel] > 100 && pixel[channel] > 2 * pixel[(channel + 1) % 3];
    }

    void paint_cube(const std::string& texture) const {
        write("paint.png", texture);
        write("cube.mtl", "newmtl paint\nmap_Kd paint.png\nmap_d paint.png\n");
        write("cube.obj", "mtllib cube.mtl\nusemtl paint\n" + cube_obj());
    }
};

TEST_F(Sandbox, ShowsTheTextureAndThenTheGapBetweenExplodedHalves) {
    paint_cube(png(255, 0, 0));
    EXPECT_TRUE(middle_is(0, screenshot("cube.obj --plane 1,0,0,0.5 --explode 0")));
    EXPECT_FALSE(middle_is(0, screenshot("cube.obj --plane 1,0,0,0.5 --explode 1")));
}

TEST_F(Sandbox, ACutThatOnlyAMaskedSkinBordersIsMaskedToo) {
    paint_cube(io::encode_png({1, 1, {255, 0, 0, 0}}));
    const io::Pixels picture = screenshot("cube.obj --plane 0,0,1,0.5 --explode 3 --interior 00ff00");
    EXPECT_FALSE(middle_is(0, picture));
    EXPECT_FALSE(middle_is(1, picture));
}

TEST_F(Sandbox, DrawsCollidersForAFileOfPiecesWithOrWithoutTheirFile) {
    ASSERT_EQ(run(SUNDER_CLI, "fracture cube.obj -o out.glb --colliders hulls.glb --pieces 5").status, 0);
    const io::Pixels plain = screenshot("out.glb");
    EXPECT_FALSE(screenshot("out.glb --colliders hulls.glb").rgba == plain.rgba);
    EXPECT_FALSE(screenshot("out.glb --show-colliders").rgba == plain.rgba);
}

TEST_F(Sandbox, ShowsASceneAtAnyTickAndWithEachOverlay) {
    write("scene.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "materials": {"concrete": {"color": "#f00"}},
        "parts": [{"kind": "structure", "blocks": [[0, 0, 0, 1, 0.2, 1], [0, 0.2, 0, 1, 2, 1]]}],
        "events": [{"tick": 3, "carve": {"sphere": [0.5, 1.1, 0.5, 0.1]}}]})");
    const io::Pixels before = screenshot("scene.json --ticks 2");
    EXPECT_TRUE(middle_is(0, before));
    EXPECT_FALSE(middle_is(0, screenshot("scene.json --ticks 3")));
    for (const std::string overlay : {"--show-bonds", "--show-anchors", "--tint"}) {
        EXPECT_FALSE(screenshot("scene.json " + overlay).rgba == before.rgba) << overlay;
    }
}

TEST_F(Sandbox, ACloseUpShowsADecalThenTheRimOfAHoleInIt) {
    write("scene.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]],
        "materials": {"drywall": {"color": "#f00", "rim_color": "#00f"}},
        "parts": [{"kind": "surface", "material": "drywall", "thickness": 0.1,
                   "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]], "decals": [{"place": [1, 1, 2, 2], "color": "#0f0"}]}],
        "events": [{"tick": 2, "carve": {"box": [1.2, 1.2, -1, 1.8, 1.8, 1]}}]})");
    EXPECT_TRUE(middle_is(0, screenshot("scene.json", "--eye 3,1,1 --target 3,1,0")));
    const std::string camera = "--eye 1.5,1.7,0.55 --target 1.5,1.2,0.05";
    EXPECT_TRUE(middle_is(1, screenshot("scene.json", camera)));
    EXPECT_TRUE(middle_is(2, screenshot("scene.json --ticks 2", camera)));
}

TEST_F(Sandbox, ShowsASetPieceAsItFalls) {
    write("fall.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "materials": {"concrete": {"color": "#f00"}},
        "parts": [{"kind": "solid", "box": [0, 2, 0, 1, 3, 1], "loose": true, "damage_scale": 0}]})");
    ASSERT_EQ(run(SUNDER_CLI, "run fall.json --set-piece fall.setpiece").status, 0);
    write("level.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "set_pieces": [{"name": "a", "file": "fall.setpiece"}],
        "events": [{"tick": 1, "trigger": "a"}]})");
    const std::string camera = "--eye 0.5,1.4,4 --target 0.5,1.4,0";
    EXPECT_FALSE(middle_is(0, screenshot("level.json --no-physics --ticks 3", camera)));
    EXPECT_TRUE(middle_is(0, screenshot("level.json --no-physics --ticks 29", camera)));
}

class SandboxOnline : public Sandbox {
protected:
    static constexpr const char* sandbox = "'" SUNDER_SANDBOX "' ";

    /// A red wall that a blast opens, and a player who shoots at it.
    SandboxOnline() {
        write("wall.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "materials": {"drywall": {"color": "#f00"}},
            "parts": [{"kind": "surface", "material": "drywall", "thickness": 0.012,
                       "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]]}],
            "events": [{"tick": 5, "hit": {"type": "blast", "at": [3, 2, 0], "radius": 0.6, "energy": 2e5}}]})");
        write("shoot.json", R"({"sunder_input": 1, "steps": [{"ticks": 15}, {"look_at": [1, 1, 0], "fire": true}]})");
    }

    std::string text_of(const std::string& name) const { return io::read_file(path(name)); }
};

TEST_F(SandboxOnline, HostsAndJoinsOverLoopbackAndMetersTheBandwidth) {
    const Outcome outcome =
        run_beside(sandbox + std::string("wall.json --no-physics --host 0 --wait 2 --ticks 150 --json --panel network "
                                         "--size 400x300 --screenshot host.png"),
                   std::string("\"$sunder\" join $address --no-physics --json >tool.out &\n") + sandbox +
                       "--join $address --no-physics --script shoot.json --ticks 1000 --json || exit\nwait");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string host = text_of("server.out");
    EXPECT_EQ(field(outcome.out, "hash"), field(host, "hash"));
    EXPECT_EQ(field(text_of("tool.out"), "hash"), field(host, "hash"));
    EXPECT_NE(field(run(SUNDER_CLI, "run wall.json --no-physics --json").out, "hash"), field(host, "hash"))
        << "the client's shot is missing";

    // The host sends to two.
    const double received = std::stod(field(outcome.out, "peak_kbps_in"));
    EXPECT_GT(received, 0.5);
    EXPECT_GT(std::stod(field(host, "peak_kbps_out")), received);

    // The line of what goes out is the only blue in the panel.
    const io::Pixels picture = io::decode_image(text_of("host.png"));
    std::set<std::size_t> columns;
    for (std::size_t pixel = 0; pixel < picture.rgba.size() / 4; ++pixel) {
        if (picture.rgba[4 * pixel + 2] > picture.rgba[4 * pixel] + 80) columns.insert(pixel % 400);
    }
    EXPECT_GT(columns.size(), 150U);
}

TEST_F(SandboxOnline, WatchesAServerWithoutChangingIt) {
    const Outcome outcome =
        run_beside("\"$sunder\" serve wall.json --listen 0 --wait 1 --ticks 60 --json",
                   sandbox + std::string("--watch $address --script shoot.json --ticks 1000 --json --size 64x64 --eye "
                                         "3,2,4 --target 3,2,0 --screenshot seen.png || exit\nwait"));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(field(outcome.out, "hash"), field(text_of("server.out"), "hash"));
    EXPECT_EQ(field(outcome.out, "hash"), field(run(SUNDER_CLI, "run wall.json --ticks 60 --json").out, "hash"));
    EXPECT_TRUE(middle_is(0, screenshot("wall.json", "--eye 3,2,4 --target 3,2,0")));
    EXPECT_FALSE(middle_is(0, io::decode_image(text_of("seen.png"))));
}

TEST_F(Sandbox, RefusesBadInputByName) {
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "absent.glb --screenshot shot.png"), 1, "absent.glb"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "cube.obj --size 64"), 2, "--size"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "cube.obj --eye 1,2,3"), 2, "--eye"));
}

}  // namespace
}  // namespace sunder::fixtures
