#include "apps/sandbox/game/input_script.h"

#include <cmath>
#include <numbers>

#include "io/scene/value.h"

namespace sunder::sandbox {

namespace {

constexpr std::uint32_t most_steps = 100'000, most_ticks = 1'000'000;

Vec2 pair_of(const io::Value& list, double most, double scale) {
    list.size(2, 2);
    const auto item = [&](int index) { return static_cast<float>(scale * list.item(index).number(-most, most)); };
    return {item(0), item(1)};
}

Controls parse_controls(const io::Value& entry, std::uint32_t ticks) {
    const auto flag = [&](std::string_view key) {
        const std::optional<io::Value> value = entry.find(key);
        return value && value->flag();
    };
    Controls controls{.fires = flag("fire"),
                      .fires_second = flag("second"),
                      .jumps = flag("jump"),
                      .runs = flag("run"),
                      .boards = flag("board")};
    if (const auto move = entry.find("move")) controls.move = pair_of(*move, 1, 1);
    if (const auto turn = entry.find("turn")) controls.turn = pair_of(*turn, 3600, std::numbers::pi / 180 / ticks);
    if (const auto point = entry.find("look_at")) controls.look_at = point->point();
    if (const auto point = entry.find("place")) controls.place = point->point();
    if (const auto tool = entry.find("tool"))
        controls.tool = tool->enumerator<Tool>({tool_names.begin(), tool_names.begin() + carried_tools});
    return controls;
}

InputScript::Camera parse_camera(const io::Value& entry) {
    entry.allow_keys({"eye", "target"});
    const DVec3 eye = entry["eye"].point(), target = entry["target"].point();
    if (std::hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z) < 0.1)
        entry.refuse("the target must be at least 0.1 m from the eye");
    return {eye, target};
}

}  // namespace

InputScript::InputScript(std::string_view text) {
    const io::Value root = io::Value::parse(text);
    root.allow_keys({"sunder_input", "steps"});
    root["sunder_input"].whole(1, 1);
    const io::Value steps = root["steps"];
    steps_.resize(steps.size(0, most_steps));
    std::uint32_t total = 0;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const io::Value entry = steps.item(index);
        entry.allow_keys({"note", "ticks", "move", "turn", "look_at", "place", "tool", "fire", "second", "jump", "run",
                          "board", "camera", "skip"});
        Step& step = steps_[index];
        entry.read("ticks", 1, most_ticks, step.ticks);
        total += step.ticks;
        if (total > most_ticks) entry.refuse("a script lasts at most 1,000,000 ticks");
        step.controls = parse_controls(entry, step.ticks);
        if (const auto camera = entry.find("camera")) step.camera = parse_camera(*camera);
        if (const auto skip = entry.find("skip")) step.skips = skip->flag();
    }
}

Controls InputScript::next() {
    if (is_done()) return {};
    const Step& step = steps_[step_];
    Controls controls = step.controls;
    camera_ = step.camera;
    skips_ = step.skips;
    if (ticks_done_ > 0) {
        controls.boards = false;
        controls.place.reset();
    }
    if (++ticks_done_ == step.ticks) {
        ticks_done_ = 0;
        ++step_;
    }
    return controls;
}

}  // namespace sunder::sandbox
