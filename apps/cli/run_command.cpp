#include <fmt/core.h>

#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/run_report.h"
#include "io/error.h"
#include "io/files.h"
#include "io/require.h"
#include "io/scene/animation.h"
#include "io/scene/islands.h"
#include "io/text.h"

namespace sunder::apps {

namespace fs = std::filesystem;

namespace {

struct RunOptions {
    fs::path scene, exported, animated, set_piece, saved, recorded;
    PlaybackDef playback;
    std::optional<std::uint64_t> ticks;
    bool json = false;
};

/// Only --save may name an input: the snapshot that it carries on from.
void check_outputs(const RunOptions& options, const io::Scene& scene) {
    for (const auto& [flag, file] : {std::pair("--export", options.exported), {"--animation", options.animated}}) {
        if (file.empty() || io::extension_of(file) == ".glb") continue;
        throw UsageError(fmt::format("{}: {} does not end in .glb", flag, file.string()));
    }
    if (!options.set_piece.empty() && io::extension_of(options.set_piece) != ".setpiece")
        throw UsageError(fmt::format("--set-piece: {} does not end in .setpiece", options.set_piece.string()));
    if (!options.playback.log.empty() && options.ticks && !options.saved.empty()) {
        throw UsageError("--save: a replay cannot be saved part-way, so leave out --ticks");
    }
    std::set<fs::path> taken{io::resolved(scene.file)};
    for (const fs::path& file : scene.inputs) taken.insert(io::resolved(file));
    if (!options.playback.log.empty()) taken.insert(io::resolved(options.playback.log));
    const auto claim = [&](const char* flag, const fs::path& file) {
        if (file.empty()) return;
        if (!taken.insert(io::resolved(file)).second) {
            throw UsageError(fmt::format("{}: {} is also an input or another output", flag, file.string()));
        }
        io::check_writable(file);
    };
    claim("--save", options.saved);
    if (!options.playback.snapshot.empty()) taken.insert(io::resolved(options.playback.snapshot));
    claim("--export", options.exported);
    claim("--animation", options.animated);
    claim("--set-piece", options.set_piece);
    claim("--record", options.recorded);
}

void write_outputs(const RunOptions& options, const io::Scene& scene, World& world, io::AnimationRecorder& animation) {
    io::OutputFiles files;
    const auto stage = [&](const fs::path& file, auto write) {
        if (file.empty()) return;
        Buffer<std::uint8_t> bytes;
        write(bytes);
        files.stage(file, io::FileParts{std::string(bytes.begin(), bytes.end())});
    };
    stage(options.saved, [&](Buffer<std::uint8_t>& bytes) { io::require(options.saved, world.save(bytes)); });
    stage(options.recorded, [&](Buffer<std::uint8_t>& bytes) { world.write_log(bytes); });
    if (const fs::path& file = options.exported; !file.empty()) {
        files.stage(file, io::naming(file, [&] { return io::islands_as_glb(scene, world); }));
    }
    if (const fs::path& file = options.animated; !file.empty())
        files.stage(file, io::naming(file, [&] { return animation.as_glb(); }));
    if (const fs::path& file = options.set_piece; !file.empty())
        files.stage(file, io::naming(file, [&] { return animation.as_set_piece(world); }));
    files.commit();
}

/// How many parts the scene has at the end of a tick.
std::size_t parts_at(const io::Script& script, std::uint64_t tick) {
    std::set<std::size_t> parts;
    for (std::size_t index = 0; index < script.parts.size() && !script.parts[index].is_added_later; ++index)
        parts.insert(index);
    for (const io::ScriptEvent& event : script.events) {
        if (event.tick > tick) break;
        if (const auto* add = std::get_if<io::AddPart>(&event.action)) parts.insert(add->part);
        if (const auto* remove = std::get_if<io::RemovePart>(&event.action)) parts.erase(remove->part);
    }
    return parts.size();
}

std::vector<std::string> warnings_of_load(const io::Scene& scene, const Playback& playback) {
    std::vector<std::string> warnings;
    for (const std::string& name : playback.reset_parts()) {
        warnings.push_back(fmt::format("the part {} has changed since the save, and was reset", io::excerpt(name)));
    }
    if (const std::size_t saved = playback.world().parts().size();
        saved < parts_at(scene.script, playback.world().tick())) {
        warnings.push_back(fmt::format("the save has only {} of the parts; the others are left out", saved));
    }
    return warnings;
}

void run_scene(RunOptions& options) {
    const io::Scene scene = io::read_scene(options.scene);
    check_outputs(options, scene);
    options.playback.records = !options.recorded.empty();
    io::AnimationRecorder animation(scene);
    if (!options.animated.empty() || !options.set_piece.empty())
        options.playback.after_step = [&](const World& world) { animation.record(world); };
    Playback playback(scene, options.playback);
    std::vector<std::string> warnings = scene.warnings;
    for (std::string& warning : warnings_of_load(scene, playback)) warnings.push_back(std::move(warning));
    if (!options.animated.empty() && !scene.set_pieces.empty())
        warnings.emplace_back("the animation shows a set piece only before and after its collapse");

    if (!options.ticks) {
        if (!playback.run_to_end()) warnings.emplace_back("bodies were still moving a minute after the last event");
    } else if (const std::uint64_t start = playback.world().tick(); *options.ticks < start) {
        throw io::FileError(options.playback.snapshot, fmt::format("it was saved at tick {}, after --ticks", start));
    } else {
        playback.run_to(*options.ticks);
    }
    write_outputs(options, scene, playback.world(), animation);
    for (const std::string& warning : warnings) warn(scene.file, warning);
    print_run_report(playback, warnings, options.json);
}

}  // namespace

Command run_command() {
    const auto options = std::make_shared<RunOptions>();
    PlaybackDef& def = options->playback;
    std::vector<Flag> running = playback_flags(def);
    running.push_back({"--threads", "N", "Workers (default one a core)", set_whole(def.threads, 1, limits::threads)});
    running.push_back({"--ticks", "N", "Apply the events up to tick N, finish their work, and stop",
                       set_tick(options->ticks, io::scene_limits::tick)});
    return {
        .name = "run",
        .summary = "Play a scene file, and report what stands and what has come loose",
        .examples =
            "Examples:\n"
            "  sunder run scenes/statue.json --export rubble.glb\n"
            "  sunder run scenes/statue.json --ticks 60 --save armless.bin",
        .groups = {{"Options", {scene_argument(options->scene), json_flag(options->json)}},
                   {"Running", std::move(running)},
                   {"Files",
                    {{"--export", "OUT.glb", "Write one closed mesh for each island", set_path(options->exported)},
                     {"--animation", "OUT.glb", "Write the whole run as a glTF animation", set_path(options->animated)},
                     {"--save", "FILE", "Write a snapshot at the end", set_path(options->saved)},
                     {"--load", "FILE", "Start from a snapshot, and apply only later events", set_path(def.snapshot)},
                     {.names = "--set-piece",
                      .value = "OUT.setpiece",
                      .help = "Write the whole run as a set piece; see docs/set_pieces.md",
                      .set = set_path(options->set_piece),
                      .excludes = {"--load"}},
                     {"--record", "FILE", "Write the command log", set_path(options->recorded)},
                     {.names = "--replay",
                      .value = "FILE",
                      .help = "Apply a log instead of the scene's events",
                      .set = set_path(def.log),
                      .excludes = {"--record"}}}}},
        .run = [options] { run_scene(*options); }};
}

}  // namespace sunder::apps
