#include "apps/sandbox/example_scenes.h"
#include "apps/sandbox/exhibit/viewer.h"
#include "apps/sandbox/flags.h"
#include "apps/sandbox/play/live.h"

namespace sunder::sandbox {

namespace {

void play(Options& options) {
    SessionDef& session = options.show.session;
    session.content.file = options.file;
    if (options.file.empty())
        session.content.file = session.link.join ? apps::ask_for_scene(*session.link.join, ClientDef{}.timeout)
                                                 : example_scenes() / "playground.json";
    session.playback.threads = options.recipe.threads;
    if (options.capture.is_wanted()) return capture(options.show, options.capture, options.size, options.tab);
    play_live(options.show, options.size, options.tab, options.is_muted);
}

void exhibit(const Options& options) {
    Settings settings = options.show.settings;
    settings.camera = options.show.camera.over({});
    Exhibit own(options.file, options.hulls, options.recipe);
    apps::print_warnings(own.model());
    if (options.capture.screenshot.empty()) return run_viewer(std::move(own), options.recipe, settings, options.size);
    take_screenshot(std::move(own), settings, options.size, options.capture.screenshot);
}

void show(Options& options) {
    check_flags(options);
    options.plays() ? play(options) : exhibit(options);
}

}  // namespace

}  // namespace sunder::sandbox

int main(int argc, char** argv) {
    using namespace sunder;
    sandbox::Options options;
    return apps::run_program({.name = "sunder_sandbox",
                              .summary = "Plays a scene, shows a file from sunder fracture, or breaks any other model.",
                              .groups = sandbox::flags_of(options),
                              .run = [&] { sandbox::show(options); }},
                             argc, argv);
}
