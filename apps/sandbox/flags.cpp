#include "apps/sandbox/flags.h"

#include <fmt/format.h>

#include "io/error.h"
#include "io/files.h"
#include "io/text.h"

namespace sunder::sandbox {

namespace {

using Text = const std::string&;

apps::Flag needing(Need need, Options& options, apps::Flag flag) {
    flag.set = [&options, need, name = flag.names, set = std::move(flag.set)](Text text) {
        set(text);
        options.needs[need] = name;
    };
    return flag;
}

apps::FlagGroup all_needing(Need need, Options& options, apps::FlagGroup group) {
    for (apps::Flag& flag : group.flags) flag = needing(need, options, std::move(flag));
    return group;
}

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

std::function<void(const std::string&)> set_given(std::optional<float>& number, double least, double most) {
    return [&number, least, most](Text text) { apps::set_number(number.emplace(), least, most)(text); };
}

apps::FlagGroup view_flags(Options& options) {
    using apps::set_true;
    Settings& settings = options.show.settings;
    CameraWish& camera = options.show.camera;
    return {"View",
            {{"--size", "WxH", "Of the window or the picture (default 1280x800)",
              [&](const std::string& text) { options.size = parse_size(text); }},
             {"--show-colliders", "", "Draw the convex hulls over the pieces", set_true(settings.show_colliders)},
             {"--tint", "", "Give each piece, or each island of a scene, a colour of its own",
              set_true(settings.tint_pieces)},
             {"--yaw", "DEGREES", "Of the camera about Y; 0 looks from +Z (default 30, or 0 if the scene is flat)",
              set_given(camera.yaw, -360, 360)},
             {"--pitch", "DEGREES", "Of the camera above the horizon (default 18, or 0 if the scene is flat)",
              set_given(camera.pitch, -90, 90)},
             {"--zoom", "Z", "At 1 the model just fits (default 1)", set_given(camera.zoom, 0.1, 100)},
             {"--target", "X,Y,Z", "What the camera looks at (default the middle)", set_point(camera.target)},
             {.names = "--eye",
              .value = "X,Y,Z",
              .help = "Where the camera is; needs --target",
              .set = set_point(camera.eye),
              .excludes = {"--yaw", "--pitch"}},
             {"--screenshot", "OUT.png", "Draw the last frame into a file, with no display",
              apps::set_path(options.capture.screenshot)}}};
}

apps::FlagGroup model_flags(Options& options) {
    Settings& settings = options.show.settings;
    const auto set_hulls = [&](Text text) {
        apps::set_path(options.hulls)(text);
        settings.show_colliders = true;
    };
    return {
        "Models",
        {{"--explode", "A", "Move pieces out by this times their distance from the middle (default 0.5)",
          apps::set_number(settings.explode, 0, 100)},
         {"--colliders", "HULLS.glb", "Draw these hulls from sunder fracture, instead of making new ones", set_hulls}}};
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

apps::FlagGroup network_flags(Options& options) {
    LinkDef& link = options.show.session.link;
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
    flags[3] = needing(Need::host, options, flags[3]);
    for (apps::Flag& flag : apps::server_flags(link.server)) flags.push_back(std::move(flag));
    return {"Network", std::move(flags)};
}

apps::FlagGroup capture_flags(Options& options) {
    using apps::set_path, apps::set_true;
    CaptureDef& capture = options.capture;
    return {"A scene with no display",
            {{"--frames", "FOLDER", "Draw its frames into 00000.png and on", set_path(capture.frames)},
             needing(Need::frames, options,
                     {"--every", "N", "Ticks from one of those to the next (default 1)",
                      apps::set_whole(capture.every, 1, io::scene_limits::tick)}),
             {"--hud", "", "With the crosshair and the controls", set_true(capture.shows_hud)},
             {"--audio", "OUT.wav", "Write what is heard", set_path(capture.audio)},
             {"--json", "", "Print the state at the end", set_true(capture.json)}}};
}

void check_output(Text flag, const std::filesystem::path& file, Text extension) {
    if (file.empty()) return;
    if (io::extension_of(file) != extension)
        throw apps::UsageError(fmt::format("{}: {} does not end in {}", flag, file.string(), extension));
    io::check_writable(file);
}

}  // namespace

std::vector<apps::FlagGroup> flags_of(Options& options) {
    apps::Flag file = apps::model_argument(options.file);
    file.required = false;
    file.help += ", a scene in .json or an asset in .sunder (default the playground)";
    std::vector<apps::FlagGroup> groups{{"Options", {file}}, view_flags(options)};
    for (const apps::FlagGroup& group : {scene_flags(options), overlay_flags(options.show.settings.overlays),
                                         network_flags(options), capture_flags(options)})
        groups.push_back(all_needing(Need::scene, options, group));
    groups.push_back(all_needing(Need::model, options, model_flags(options)));

    // The general options, such as the number of workers, are for scenes too.
    for (const apps::FlagGroup& group : apps::recipe_flags(options.recipe))
        groups.push_back(group.title == "Options" ? group : all_needing(Need::model, options, group));
    return groups;
}

void check_flags(const Options& options) {
    const ShowDef& show = options.show;
    const CaptureDef& capture = options.capture;
    const auto require = [&](Need need, bool is_met, Text what) {
        if (!is_met && options.needs.contains(need))
            throw apps::UsageError(fmt::format("{}: it needs {}", options.needs.at(need), what));
    };
    if (!show.session.content.recipe.empty() && !options.has_model())
        throw apps::UsageError("--recipe: it needs a model to bake");
    const bool plays = options.plays();
    require(Need::scene, plays, "a scene, an asset or a --recipe, and " + options.file.string() + " is a model");
    require(Need::model, !plays, "a model with no --recipe");
    require(Need::host, show.session.link.host.has_value(), "--host");
    require(Need::frames, !capture.frames.empty(), "--frames");
    if (!capture.frames.empty() || !capture.audio.empty()) {
        if (show.ticks == 0 && show.script.empty() && !show.session.link.join)
            throw apps::UsageError("--frames and --audio need --ticks or --script, to tell how long to play");
    }
    const CameraWish& camera = show.camera;
    if (camera.eye && (!camera.target || glm::distance(*camera.target, *camera.eye) < 1e-3f))
        throw apps::UsageError("--eye: it needs a --target at least a millimetre away");
    check_output("--screenshot", capture.screenshot, ".png");
    check_output("--audio", capture.audio, ".wav");
}

}  // namespace sunder::sandbox
