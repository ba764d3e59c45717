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
    for (const std::string overlay :
         {"--show-pieces", "--show-colliders", "--show-stress", "--show-bonds", "--show-anchors", "--tint"}) {
        EXPECT_FALSE(screenshot("scene.json --ticks 2 " + overlay).rgba == before.rgba) << overlay;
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

TEST_F(Sandbox, AFlagOfTheCameraChangesOnlyWhatItNames) {
    const std::string wall = R"("parts": [{"kind": "surface", "thickness": 0.1,
        "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]]}]})";
    write("flat.json", R"({"is_flat": true,)" + wall);
    EXPECT_TRUE(screenshot("flat.json --target 1,1,0", "").rgba == screenshot("flat.json --target 1,1,0").rgba);
    EXPECT_TRUE(screenshot("flat.json", "--yaw 20").rgba == screenshot("flat.json", "--yaw 20 --pitch 0").rgba);
    write("level.json", R"({"sandbox": {"start": [0, 0, 3]},)" + wall);
    EXPECT_TRUE(screenshot("level.json", "--zoom 2").rgba == screenshot("level.json", "--zoom 2 --yaw 30").rgba);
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

TEST_F(Sandbox, DrawCallsFollowTheMaterialsAndNotThePieces) {
    const auto report_of = [&](int count, bool has_two_materials) {
        std::string parts;
        for (int index = 0; index < count; ++index) {
            parts += std::string(index == 0 ? "" : ",") +
                     R"({"kind": "solid", "box": [0, 0, 0, 1, 1, 1], "material": ")" +
                     (has_two_materials && index == 0 ? "dirt" : "stone") + R"(", "position": [)" +
                     std::to_string(2 * index) + ", 0, 0]}";
        }
        write("row.json", R"({"materials": {"dirt": {"stock_texture": "plain"}}, "stress": "off", "parts": [)" + parts +
                              R"(], "events": [{"tick": 1, "hit":
            {"type": "blast", "at": [0, 1, 0], "to": [99, 1, 0], "radius": 2, "energy": 1e9}}]})");
        return run(SUNDER_SANDBOX, "row.json --no-physics --ticks 3 --json --size 64x64 --screenshot shot.png").out;
    };
    const auto count = [](const std::string& report, const std::string& key) { return std::stoi(field(report, key)); };
    const std::string few = report_of(1, false), many = report_of(40, false), mixed = report_of(2, true);
    EXPECT_GT(count(many, "bodies"), 20 * count(few, "bodies"));
    EXPECT_GT(count(few, "bodies"), 10);
    EXPECT_EQ(count(many, "draw_calls"), count(few, "draw_calls"));
    EXPECT_GT(count(mixed, "materials"), count(few, "materials"));
    EXPECT_EQ(count(mixed, "draw_calls") - count(few, "draw_calls"),
              2 * (count(mixed, "materials") - count(few, "materials")));
}

TEST_F(Sandbox, AScriptIsCapturedAsFramesAndSoundWithEachPanel) {
    write("range.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "materials": {"stone": {"color": "#f00"}},
        "sandbox": {"start": [0, 0, 3]}, "parts": [{"kind": "solid", "material": "stone", "box": [-1, 0, 0, 1, 3, 1]}]})");
    write("input.json", R"({"sunder_input": 1, "steps": [{"ticks": 2}, {"turn": [180, 0], "fire": true}, {}]})");
    ASSERT_EQ(run(SUNDER_SANDBOX, "range.json --script input.json --size 64x64 --frames film --every 2 --audio out.wav")
                  .status,
              0);
    EXPECT_TRUE(middle_is(0, io::decode_image(io::read_file(path("film/00000.png")))));
    EXPECT_FALSE(middle_is(0, io::decode_image(io::read_file(path("film/00001.png")))));
    EXPECT_FALSE(exists(path("film/00002.png")));

    constexpr std::size_t header = 44, tick = 44'100 / 60 * 4;
    const std::string wave = io::read_file(path("out.wav"));
    ASSERT_EQ(wave.size(), header + 4 * tick);
    const auto peak = [&](std::size_t first) {
        int most = 0;
        for (std::size_t at = header + first * tick + 1; at < header + (first + 2) * tick; at += 2)
            most = std::max(most, std::abs(static_cast<std::int8_t>(wave[at])));
        return most;
    };
    EXPECT_LE(peak(0), 1);
    EXPECT_GT(peak(2), 10);

    std::set<std::string> pictures;
    for (const std::string tab : {"play", "debug", "properties"}) {
        ASSERT_EQ(run(SUNDER_SANDBOX, "cube.obj --recipe '" + write("recipe.json", R"({"sunder_recipe": 1})").string() +
                                          "' --size 200x200 --screenshot shot.png --panel " + tab)
                      .status,
                  0);
        pictures.insert(io::read_file(path("shot.png")));
    }
    EXPECT_EQ(pictures.size(), 3U);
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

TEST_F(Sandbox, RefusesAFlagThatWouldDoNothing) {
    const std::pair<std::string, std::string> cases[] = {
        {"cube.obj --json", "--json: it needs a scene"},
        {"cube.obj --ticks 9", "--ticks: it needs a scene"},
        {"cube.obj --show-bonds", "--show-bonds: it needs a scene"},
        {"cube.obj --kbps 64", "--kbps: it needs a scene"},
        {"scene.json --explode 1", "--explode: it needs a model"},
        {"cube.obj --recipe recipe.json --pieces 9", "--pieces: it needs a model with no --recipe"},
        {"--recipe recipe.json", "--recipe: it needs a model"},
        {"--wait 1", "--wait: it needs --host"},
        {"--every 2 --json", "--every: it needs --frames"},
        {"--frames film", "need --ticks or --script"}};
    for (const auto& [arguments, cause] : cases) EXPECT_TRUE(failed(run(SUNDER_SANDBOX, arguments), 2, cause));
}

TEST_F(Sandbox, RefusesBadInputByName) {
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "absent.glb --screenshot shot.png"), 1, "absent.glb"));
    for (const std::string size : {"64", "15x64", "64x8193"})
        EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "cube.obj --size " + size), 2, "--size"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "--ticks 1000001"), 2, "--ticks"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "--ticks 1 --audio scene.json"), 2, "does not end in .wav"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "cube.obj --eye 1,2,3"), 2, "--eye"));
    EXPECT_TRUE(failed(run(SUNDER_SANDBOX, "--panel all"), 2, "--panel"));
}

}  // namespace
}  // namespace sunder::fixtures
