#include "apps/common/recipe_flags.h"
#include "apps/sandbox/scene/scene_viewer.h"
#include "apps/sandbox/viewer.h"
#include "io/error.h"
#include "io/files.h"
#include "io/text.h"

namespace sunder::sandbox {

namespace {

struct Options {
    std::filesystem::path model = SUNDER_EXAMPLE_MODEL;
    std::filesystem::path hulls, screenshot;
    glm::ivec2 size{1280, 800};
    std::optional<glm::vec3> eye;
    bool is_turned = false;  ///< By a flag.
    Settings settings;
    apps::Recipe recipe;
    Showing showing;
};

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
        options.is_turned = true;
    };
}

void place_camera(Options& options) {
    if (!options.eye) return;
    const std::optional<glm::vec3> target = options.settings.camera.target;
    if (!target || glm::distance(*target, *options.eye) < 1e-3f) {
        throw apps::UsageError("--eye: it needs a --target at least a millimetre away");
    }
    options.settings.camera.look(*options.eye, *target);
}

apps::FlagGroup view_flags(Options& options) {
    using apps::set_number, apps::set_path, apps::set_true;
    Settings& settings = options.settings;
    return {"View",
            {{"--screenshot", "OUT.png", "Draw one frame into a file; needs no display", set_path(options.screenshot)},
             {"--size", "WxH", "Of the window or the picture (default 1280x800)",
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
    std::vector<apps::Flag> flags = apps::playback_flags(options.showing.playback);
    flags.push_back({"--ticks", "N", "Play up to this tick before the first picture, and pause there",
                     apps::set_whole(options.showing.ticks, 0, io::scene_limits::tick)});
    flags.push_back({"--show-stress", "", "Colour the bonds by how near they are to failing",
                     apps::set_true(options.settings.show_stress)});
    flags.push_back({"--show-bonds", "", "Draw the bonds", apps::set_true(options.settings.show_bonds)});
    flags.push_back({"--show-anchors", "", "Draw the anchors", apps::set_true(options.settings.show_anchors)});
    return {"Scenes", std::move(flags)};
}

void show_scene(Options& options) {
    const io::Scene scene = io::read_scene(options.model);
    for (const std::string& warning : scene.warnings) apps::warn(scene.file, warning);
    OrbitCamera& camera = options.settings.camera;
    if (scene.script.is_flat && !options.is_turned && !options.eye) camera.yaw = camera.pitch = 0;
    Showing showing = options.showing;
    showing.playback.threads = options.recipe.threads;
    if (options.screenshot.empty()) {
        run_viewer(scene, showing, options.settings, options.size);
    } else {
        take_screenshot(scene, showing, options.settings, options.size, options.screenshot);
    }
}

void show(Options& options) {
    place_camera(options);
    if (!options.screenshot.empty()) {
        if (io::extension_of(options.screenshot) != ".png") {
            throw apps::UsageError("--screenshot: " + options.screenshot.string() + " does not end in .png");
        }
        io::check_writable(options.screenshot);
    }
    if (io::extension_of(options.model) == ".json") return show_scene(options);
    Exhibit exhibit(options.model, options.hulls, options.recipe);
    apps::print_warnings(exhibit.model());
    if (options.screenshot.empty()) {
        run_viewer(std::move(exhibit), options.recipe, options.settings, options.size);
    } else {
        take_screenshot(std::move(exhibit), options.settings, options.size, options.screenshot);
    }
}

}  // namespace

}  // namespace sunder::sandbox

int main(int argc, char** argv) {
    using namespace sunder;
    sandbox::Options options;
    apps::Flag model = apps::model_argument(options.model);
    model.required = false;
    model.help += ", or a scene in .json; the example vase if none is given";
    std::vector<apps::FlagGroup> groups = apps::recipe_flags(options.recipe);
    groups.insert(groups.begin(), {{"Options", {model}}, sandbox::view_flags(options), sandbox::scene_flags(options)});
    return apps::run_program({.name = "sunder_sandbox",
                              .summary = "Plays a scene, shows a file from sunder fracture, or breaks any other model.",
                              .groups = std::move(groups),
                              .run = [&] { sandbox::show(options); }},
                             argc, argv);
}
