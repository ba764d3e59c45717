// Each limit that docs/sandbox.md states, at its edge and just past it.

#include "tests/sandbox/yard.h"

namespace sunder::sandbox {
namespace {

using fixtures::contains, fixtures::error_of, fixtures::replaced;

struct Limit {
    std::string within, past;  ///< These two take the place of the # in `form`.
    std::string form;
    std::string place;  ///< That the refusal names.
};

template <class Parse>
void expect_limits(const std::vector<Limit>& limits, const Parse& parse) {
    for (const Limit& limit : limits) {
        EXPECT_NO_THROW(parse(replaced(limit.form, "#", limit.within))) << limit.form;
        EXPECT_TRUE(contains(error_of([&] { parse(replaced(limit.form, "#", limit.past)); }), limit.place));
    }
}

TEST(SandboxLimits, OfALevel) {
    const std::string stop = "[0, 0, 0]", box = "[0, 0, 0, 1, 1, 1]";
    expect_limits({{repeated(stop, 2), stop, R"("patrol": [#])", "sandbox.patrol"},
                   {repeated(stop, 256), repeated(stop, 257), R"("patrol": [#])", "sandbox.patrol"},
                   {"200", "201", R"("patrol": [[0, 0, 0], [0, 0, #]])", "sandbox.patrol[1]"},
                   {repeated(box, 256), repeated(box, 257), R"("barriers": [#])", "sandbox.barriers"},
                   {"1000000000", "1000000001", R"("budget": #)", "sandbox.budget"},
                   {"100000", "100001", R"("most_debris": #)", "sandbox.most_debris"},
                   {"1", "0.9", R"("weapons": {"rifle": {"energy": #}})", "rifle.energy"},
                   {"1e7", "1.1e7", R"("weapons": {"rifle": {"energy": #}})", "rifle.energy"},
                   {"0.05", "0.04", R"("weapons": {"spade": {"radius": #}})", "spade.radius"},
                   {"8", "8.1", R"("weapons": {"spade": {"radius": #}})", "spade.radius"},
                   {"rocket", "spade", R"("weapons": {"#": {"energy": 9}})", "spade.energy"},
                   {"charge", "sledgehammer", R"("weapons": {"#": {"radius": 1}})", "sledgehammer.radius"},
                   {"0.05", "0.04", R"("weapons": {"rocket": {"period": #}})", "rocket.period"},
                   {"10", "10.1", R"("weapons": {"rocket": {"period": #}})", "rocket.period"}},
                  [](const std::string& keys) { parse_level(R"({"sandbox": {)" + keys + "}}"); });
}

TEST(SandboxLimits, OfAScript) {
    expect_limits(
        {{repeated("{}", 100'000), repeated("{}", 100'001), "#", "steps"},
         {"999999", "1000000", R"({"ticks": #}, {})", "1,000,000"},
         {"-1", "-1.1", R"({"move": [0, #]})", "steps[0].move[1]"},
         {"spade", "rocket", R"({"tool": "#"})", "steps[0].tool"},
         {"3600", "3601", R"({"turn": [#, 0]})", "steps[0].turn[0]"},
         {"0.1", "0.09", R"({"camera": {"eye": [0, 0, #], "target": [0, 0, 0]}})", "steps[0].camera"}},
        [](const std::string& steps) { return InputScript(R"({"sunder_input": 1, "steps": [)" + steps + "]}"); });
}

TEST_F(Yard, ABarrierHasAtMost2600SquareMetres) {
    expect_limits({{"50", "51", "[[0, 0, 5, 1, 1, 5.1], [0, 0, 9, 52, #, 9.1]]", "sandbox.barriers[1]"}},
                  [&](const std::string& boxes) { open(replaced(scene(), "[[-8, 0, -0.1, 8, 3, 0.2]]", boxes)); });
}

TEST_F(Yard, ADroppedModelIsResizedIfItIsTinyOrHuge) {
    for (const auto& [own, shown] : {std::pair("0.4", 2.0), {"0.6", 0.6}, {"7", 7.0}, {"9", 2.0}}) {
        Session& session = open(scene());
        const std::string corners = std::string("v 0 0 0\nv ") + own + " 0 0\nv 0 0.3 0\nv 0 0 0.3\n";
        session.add_model({write("spike.obj", corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"), {0, 0, 9}});
        const Box box = session.world().part(PartId{2})->def.shape.bounds();
        EXPECT_NEAR(box.max.x - box.min.x, shown, 0.01) << own;
    }
}

TEST_F(Yard, NoModelIsDroppedIntoAFlatScene) {
    Session& session = open(R"({"is_flat": true,)" + scene().substr(1));
    EXPECT_TRUE(contains(error_of([&] { session.add_model({write("cube.obj", fixtures::cube_obj()), {}}); }), "flat"));
    EXPECT_EQ(session.scene().script.parts.size(), 1U);
}

TEST_F(Yard, NoModelIsDroppedIntoAReplayOrAnOnlineGame) {
    SessionDef recorded{{write("yard.json", scene())}, still()}, replayed = recorded, hosted = recorded;
    recorded.playback.records = true;
    Session game(recorded);
    game.seek(2);
    Buffer<std::uint8_t> log;
    game.playback().world().write_log(log);
    replayed.playback.log = write("yard.log", std::string(log.begin(), log.end()));
    hosted.link.host = enet::Address{.host = "127.0.0.1"};

    const DroppedModel cube{write("cube.obj", fixtures::cube_obj()), {0, 0, 9}};
    for (const SessionDef& def : {replayed, hosted}) {
        Session session(def);
        EXPECT_TRUE(contains(error_of([&] { session.add_model(cube); }), "online or replayed"));
        EXPECT_EQ(session.scene().script.parts.size(), 1U);
    }
}

TEST_F(Yard, EightChargesWaitAtOnce) {
    const Session& session = open(scene_with(R"("weapons": {"charge": {"period": 0.05}})"));
    play(R"({"tool": "charge", "fire": true, "ticks": 60})");
    EXPECT_EQ(session.player().arsenal.charges().size(), 8U);
}

TEST_F(Yard, AnEditRepeatsTheLast500Hits) {
    for (const int misses : {499, 500}) {
        Session& session = open(scene("drywall"));
        session.add(Bullet{.at = {0, 1, 2}, .direction = {0, 0, -1}, .energy = 1800});
        for (int miss = 0; miss < misses; ++miss)
            session.add(Bullet{.at = {0, 9, 2}, .direction = {0, 1, 0}, .energy = 1});
        play("{}");
        session.reload({});
        EXPECT_EQ(session.world().removed_volume() > 0, misses == 499);
    }
}

}  // namespace
}  // namespace sunder::sandbox
