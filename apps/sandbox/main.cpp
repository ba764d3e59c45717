#include <fmt/format.h>

#include "apps/common/recipe_flags.h"
#include "apps/sandbox/example_scenes.h"
#include "apps/sandbox/exhibit/viewer.h"
#include "apps/sandbox/play/capture.h"
#include "apps/sandbox/play/live.h"
#include "io/error.h"
#include "io/files.h"
#include "io/text.h"

namespace sunder::sandbox {

namespace {

using Text = const std::string&;

struct Options {
    std::filesystem::path file, hulls;
    glm::ivec2 size{1280, 800};
    std::optional<glm::vec3> eye;
    apps::Recipe recipe;
    ShowDef show;
    CaptureDef capture;
    std::optional<Tab> tab;
    bool is_muted = false;
};

template <class Enum, std::size_t Count>
Enum choice_of(Text text, const std::array<const char*, Count>& names) {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end())
        throw io::BadInput(fmt::format("{} is not one of {}", io::excerpt(text), fmt::join(names, ", ")));
    return static_cast<Enum>(found - names.begin());
}

glm::ivec2 parse_size(std::string_view text) {
    const std::size_t cross = text.find('x');
    if (cross == text.npos) throw io::BadInput(io::excerpt(text) + " is not a size such as 1280x800");
    return {io::parse_whole(text.substr(0, cross), 16, 8192), io::parse_whole(text.substr(cross + 1), 16, 8192)};
}

std::function<void(const std::string&)> set_point(std::optional<glm::vec3>& point) {
    return [&point](const std::string& text) {
        const std::vector<double> numbers = io::parse_numbers(text, 3);
        for (const double number : numbers) {
            if (std::abs(number) > limits::world_coordinate) throw io::BadInput("a coordinate is at most 1e6");
        }
        point = glm::vec3(numbers[0], numbers[1], numbers[2]);
    };
}

std::function<void(const std::string&)> set_angle(Options& options, float& angle, double most) {
    return [&options, set = apps::set_number(angle, -most, most)](const std::string& text) {
        set(text);
        options.show.has_camera = true;
    };
}

void place_camera(Options& options) {
    const std::optional<glm::vec3> target = options.show.settings.camera.target;
    if (target) options.show.has_camera = true;
    if (!options.eye) return;
    if (!target || glm::distance(*target, *options.eye) < 1e-3f) {
        throw apps::UsageError("--eye: it needs a --target at least a millimetre away");
    }
    options.show.settings.camera.look(*options.eye, *target);
}

apps::FlagGroup view_flags(Options& options) {
    using apps::set_number, apps::set_path, apps::set_true;
    Settings& settings = options.show.settings;
    return {"View",
            {{"--size", "WxH", "Of the window or the picture (default 1280x800)",
              [&](const std::string& text) { options.size = parse_size(text); }},
             {"--explode", "A", "Move pieces out by this times their distance from the middle (default 0.5)",
              set_number(settings.explode, 0, 100)},
             {"--show-colliders", "", "Draw the convex hulls over the pieces", set_true(settings.show_colliders)},
             {"--colliders", "HULLS.glb", "Draw these hulls from sunder fracture, instead of making new ones",
              [&](const std::string& text) {
                  set_path(options.hulls)(text);
                  settings.show_colliders = true;
              }},
             {"--tint", "", "Give each piece, or each island of a scene, a colour of its own",
              set_true(settings.tint_pieces)},
             {"--yaw", "DEGREES", "Of the camera about Y; 0 looks from +Z (default 30)",
              set_angle(options, settings.camera.yaw, 360)},
             {"--pitch", "DEGREES", "Of the camera above the horizon (default 18)",
              set_angle(options, settings.camera.pitch, 90)},
             {"--zoom", "Z", "At 1 the model just fits (default 1)", set_number(settings.camera.zoom, 0.1, 100)},
             {"--target", "X,Y,Z", "What the camera looks at (default the middle)", set_point(settings.camera.target)},
             {.names = "--eye",
              .value = "X,Y,Z",
              .help = "Where the camera is; needs --target",
              .set = set_point(options.eye),
              .excludes = {"--yaw", "--pitch"}}}};
}

apps::FlagGroup scene_flags(Options& options) {
    using apps::set_path, apps::set_true;
    SessionDef& session = options.show.session;
    std::vector<apps::Flag> flags = apps::playback_flags(session.playback);
    const auto set_stress = [&](Text text) {
        session.playback.stress = {.mode = choice_of<StressMode>(text, std::array{"off", "physical", "as_authored"})};
    };
    flags.insert(
        flags.end(),
        {{"--ticks", "N", "Play up to this tick before the first picture, and pause there",
          apps::set_whole(options.show.ticks, 0, io::scene_limits::tick)},
         {"--script", "FILE", "Take the player's controls from this file", set_path(options.show.script)},
         {"--recipe", "FILE", "Bake the model by this recipe, and play that", set_path(session.content.recipe)},
         {"--load", "FILE", "Start from this snapshot", set_path(session.playback.snapshot)},
         {"--replay", "FILE", "Play this command log, and scrub through it", set_path(session.playback.log)},
         {"--stress", "MODE", "off, physical or as_authored, in place of the scene's", set_stress},
         {"--panel", "TAB", "Open play, debug, properties or network",
          [&](Text text) { options.tab = choice_of<Tab>(text, tab_names); }},
         {"--no-dust", "", "Draw no dust, sparks or chips", set_true(options.show.settings.hides_dust)},
         {"--mute", "", "Play no sound", set_true(options.is_muted)}});
    return {"Scenes", std::move(flags)};
}

apps::FlagGroup overlay_flags(Overlays& overlays) {
    using apps::set_true;
    return {"Overlays of a scene",
            {{"--show-pieces", "", "Give each piece a colour of its own", set_true(overlays.pieces)},
             {"--show-bonds", "", "Draw the bonds", set_true(overlays.bonds)},
             {"--show-stress", "", "Colour the bonds by how near they are to failing", set_true(overlays.stress)},
             {"--show-tiles", "", "Give each tile a colour of its own", set_true(overlays.tiles)},
             {"--show-anchors", "", "Draw the anchors", set_true(overlays.anchors)},
             {"--show-navigation", "", "Draw the bot's mesh, links and route", set_true(overlays.navigation)}}};
}

apps::FlagGroup network_flags(LinkDef& link) {
    const auto set_watch = [&](Text text) {
        link.join = apps::parse_address(text);
        link.watches = true;
    };
    std::vector<apps::Flag> flags{{"--host", "HOST:PORT", "Let others join; a port alone is on loopback",
                                   [&](Text text) { link.host = apps::parse_address(text); }},
                                  {"--join", "HOST:PORT", "Play on a server, by default in the scene that it names",
                                   [&](Text text) { link.join = apps::parse_address(text); }},
                                  {"--watch", "HOST:PORT", "Join only to look on", set_watch},
                                  {"--wait", "N", "Start the scene when N have joined",
                                   apps::set_whole(link.awaited, 0, link.server.max_clients)}};
    flags[0].excludes = {"--replay"};
    flags[1].excludes = {"--replay", "--load", "--host"};
    flags[2].excludes = {"--replay", "--load", "--host", "--join"};
    for (apps::Flag& flag : apps::server_flags(link.server)) flags.push_back(std::move(flag));
    return {"Network", std::move(flags)};
}

apps::FlagGroup capture_flags(CaptureDef& capture) {
    using apps::set_path, apps::set_true;
    return {"With no display",
            {{"--screenshot", "OUT.png", "Draw the last frame into a file", set_path(capture.screenshot)},
             {"--frames", "FOLDER", "Draw a scene's frames into 00000.png and on", set_path(capture.frames)},
             {"--every", "N", "Ticks from one of those to the next (default 1)",
              apps::set_whole(capture.every, 1, io::scene_limits::tick)},
             {"--hud", "", "With the crosshair and the controls", set_true(capture.shows_hud)},
             {"--audio", "OUT.wav", "Write what is heard", set_path(capture.audio)},
             {"--json", "", "Print the state at the end", set_true(capture.json)}}};
}

void play(Options& options) {
    SessionDef& session = options.show.session;
    session.content.file = options.file;
    session.playback.threads = options.recipe.threads;
    if (options.capture.is_wanted()) return capture(options.show, options.capture, options.size, options.tab);
    play_live(options.show, options.size, options.tab, options.is_muted);
}

void exhibit(Options& options) {
    const CaptureDef& capture = options.capture;
    const SessionDef& session = options.show.session;
    if (capture.json || !capture.frames.empty() || !capture.audio.empty() || !options.show.script.empty() ||
        session.link.host || session.link.join || !session.playback.log.empty()) {
        throw apps::UsageError(options.file.string() +
                               " is a model, and these flags need a scene, an asset or a --recipe");
    }
    Exhibit own(options.file, options.hulls, options.recipe);
    apps::print_warnings(own.model());
    if (capture.screenshot.empty())
        return run_viewer(std::move(own), options.recipe, options.show.settings, options.size);
    take_screenshot(std::move(own), options.show.settings, options.size, capture.screenshot);
}

void show(Options& options) {
    place_camera(options);
    if (const std::filesystem::path& file = options.capture.screenshot; !file.empty()) {
        if (io::extension_of(file) != ".png")
            throw apps::UsageError("--screenshot: " + file.string() + " does not end in .png");
        io::check_writable(file);
    }
    const SessionDef& session = options.show.session;
    if (options.file.empty())
        options.file = session.link.join ? apps::ask_for_scene(*session.link.join, ClientDef{}.timeout)
                                         : example_scenes() / "playground.json";
    const std::string extension = io::extension_of(options.file);
    const bool is_playable = extension == ".json" || extension == ".sunder";
    if (is_playable && !session.content.recipe.empty()) throw apps::UsageError("--recipe: it needs a model to bake");
    is_playable || !session.content.recipe.empty() ? play(options) : exhibit(options);
}

}  // namespace

}  // namespace sunder::sandbox

int main(int argc, char** argv) {
    using namespace sunder;
    sandbox::Options options;
    apps::Flag model = apps::model_argument(options.file);
    model.required = false;
    model.help += ", a scene in .json or an asset in .sunder (default the playground)";
    std::vector<apps::FlagGroup> groups = apps::recipe_flags(options.recipe);
    groups.insert(groups.begin(), {{"Options", {model}},
                                   sandbox::view_flags(options),
                                   sandbox::scene_flags(options),
                                   sandbox::overlay_flags(options.show.settings.overlays),
                                   sandbox::network_flags(options.show.session.link),
                                   sandbox::capture_flags(options.capture)});
    return apps::run_program({.name = "sunder_sandbox",
                              .summary = "Plays a scene, shows a file from sunder fracture, or breaks any other model.",
                              .groups = std::move(groups),
                              .run = [&] { sandbox::show(options); }},
                             argc, argv);
}
