#pragma once

#include "apps/sandbox/game/input_script.h"
#include "apps/sandbox/game/session.h"
#include "tests/io/fixtures.h"

namespace sunder::sandbox {

/// The items of a JSON list: at least one.
inline std::string repeated(const std::string& item, std::size_t count) {
    std::string items = item;
    while (--count > 0) items.append(",").append(item);
    return items;
}

/// A wall 16 m long. The player stands 2 m before it, and the bot and the radio are behind it.
class Yard : public fixtures::FileTest {
protected:
    static std::string scene(const std::string& material = "concrete") {
        return R"({"anchors": [[-30, -1, -30, 30, 0, 30]], "stress": "off",
            "parts": [{"kind": "surface", "thickness": 0.1, "material": ")" +
               material + R"(", "outline": [[[-8, 0], [8, 0], [8, 3], [-8, 3]]]}],
            "sandbox": {"start": [0, 0, 2], "barriers": [[-8, 0, -0.1, 8, 3, 0.2]]}})";
    }

    static std::string scene_with(const std::string& key) {
        return fixtures::replaced(scene(), R"("start")", key + R"(, "start")");
    }

    static apps::PlaybackDef still() {
        apps::PlaybackDef def;
        def.no_physics = true;
        def.threads = 1;
        return def;
    }

    Session& open(const std::string& text) { return session_.emplace(SessionDef{{write("yard.json", text)}, still()}); }

    /// `steps` are those of a script.
    void play(const std::string& steps) {
        for (InputScript script(R"({"sunder_input": 1, "steps": [)" + steps + "]}"); !script.is_done();)
            session_->advance(script.next());
    }

    /// Plants a charge on the wall, sets it off, and clears the rubble away.
    void breach() {
        play(R"({"tool": "charge", "look_at": [0, 1.1, 0], "fire": true}, {"second": true})");
        World& world = session_->playback().world();
        for (const IslandId body : std::vector(world.bodies().begin(), world.bodies().end())) world.remove(body);
        play(R"({"ticks": 10})");
    }

private:
    std::optional<Session> session_;
};

}  // namespace sunder::sandbox
