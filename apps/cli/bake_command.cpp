#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "apps/cli/asset_report.h"
#include "apps/cli/commands.h"
#include "apps/common/bake/bake_model.h"
#include "apps/common/playback.h"
#include "apps/common/recipe_flags.h"
#include "io/asset_file.h"
#include "io/error.h"
#include "io/files.h"
#include "io/text.h"

namespace sunder::apps {

namespace fs = std::filesystem;

namespace {

using Text = const std::string&;

struct BakeOptions {
    std::vector<fs::path> models;
    fs::path output, rules;
    BakeSettings settings;
    bool json = false;
};

struct Task {
    fs::path model, output;
    std::string report{}, failure{};
    std::vector<std::string> warnings{};
};

std::vector<Task> tasks_of(const BakeOptions& options) {
    const bool is_one_file = io::extension_of(options.output) == ".sunder";
    if (is_one_file && options.models.size() > 1) throw UsageError("--output: several models need a folder");
    std::error_code missing;
    if (!is_one_file && !fs::is_directory(options.output, missing)) {
        throw UsageError(
            fmt::format("--output: {} is no folder, and does not end in .sunder", options.output.string()));
    }
    std::vector<Task> tasks;
    std::set<fs::path> outputs;
    for (const fs::path& model : options.models) {
        tasks.push_back(
            {model, is_one_file ? options.output : options.output / model.filename().replace_extension(".sunder")});
        if (!outputs.insert(tasks.back().output).second) {
            throw UsageError(fmt::format("two models would be written to {}", tasks.back().output.string()));
        }
    }
    return tasks;
}

io::AssetFile bake_file(const BakeOptions& options, TaskSystem* workers, Task& task) {
    if (io::extension_of(task.model) == ".json") {
        const io::Scene scene = io::read_scene(task.model);
        task.warnings = scene.warnings;
        if (!scene.set_pieces.empty()) task.warnings.emplace_back("an asset holds no set pieces, so they are left out");
        return {io::asset_of(scene), scene};
    }
    io::Model model = io::read_model(task.model);
    task.warnings = model.warnings;
    Workspace workspace({.tasks = workers});
    return bake_model(std::move(model), options.settings, workspace);
}

void run_task(const BakeOptions& options, TaskSystem* workers, Task& task) {
    try {
        io::check_writable(task.output);
        const io::AssetFile baked = bake_file(options, workers, task);
        io::write_file(task.output,
                       io::naming(task.model, [&] { return io::asset_as_file(baked.asset, baked.wardrobe); }));
        task.report = describe_asset(task.output, baked.asset, options.json);
    } catch (const std::exception& error) {
        task.failure = error.what();
    }
}

// One model shares its cells among the workers; several are a task each.
void run_tasks(const BakeOptions& options, std::vector<Task>& tasks) {
    ThreadPool pool(options.settings.recipe.threads);
    if (tasks.size() == 1) return run_task(options, &pool, tasks[0]);
    auto run = [&](std::uint32_t index) { run_task(options, nullptr, tasks[index]); };
    const auto call = [](void* context, std::uint32_t index, std::uint32_t) {
        (*static_cast<decltype(run)*>(context))(index);
    };
    pool.parallel_for(static_cast<std::uint32_t>(tasks.size()), call, &run);
}

void bake_files(BakeOptions& options) {
    BakeSettings& settings = options.settings;
    std::vector<Task> tasks = tasks_of(options);
    if (!options.rules.empty())
        settings.rules = io::naming(options.rules, [&] { return parse_node_rules(io::read_file(options.rules)); });
    if (const auto& name = settings.defaults.material; name && !settings.rules.materials.contains(*name)) {
        throw UsageError(fmt::format("--material: {} is neither a preset nor in the recipe", io::excerpt(*name)));
    }
    if (const auto& name = settings.defaults.layers; name && !settings.rules.layers.contains(*name))
        throw UsageError(fmt::format("--layers: {} is neither built in nor in the recipe", io::excerpt(*name)));
    run_tasks(options, tasks);
    if (tasks.size() == 1 && !tasks[0].failure.empty()) throw std::runtime_error(tasks[0].failure);

    std::vector<std::string> reports;
    std::size_t failures = 0;
    for (const Task& task : tasks) {
        for (const std::string& warning : task.warnings) warn(task.model, warning);
        if (task.failure.empty()) {
            reports.push_back(task.report);
            continue;
        }
        ++failures;
        fmt::print(stderr, "sunder: {}\n", task.failure);
        if (options.json)
            reports.push_back(fmt::format(R"({{"model":{},"error":{}}})", io::json_string(task.model.string()),
                                          io::json_string(task.failure)));
    }
    fmt::print("{}", options.json ? fmt::format("[{}]\n", fmt::join(reports, ","))
                                  : fmt::format("{}", fmt::join(reports, "")));
    if (failures > 0) throw std::runtime_error(fmt::format("{} of {} models were not baked", failures, tasks.size()));
}

/// The items of a list with commas, one for each level.
std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        items.emplace_back(io::trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    if (items.size() > most_levels) throw io::BadInput("there are at most 8 levels");
    return items;
}

std::vector<std::uint32_t> parse_levels(std::string_view text) {
    std::vector<std::uint32_t> counts;
    for (const std::string& item : split_list(text))
        counts.push_back(static_cast<std::uint32_t>(io::parse_whole(item, 1, limits::pieces)));
    return counts;
}

std::vector<Flag> hierarchy_flags(BakeSettings& settings) {
    const auto set_patterns = [&](Text text) {
        for (const std::string& item : split_list(text)) settings.patterns.push_back(parse_pattern(item));
    };
    const auto set_thresholds = [&](Text text) {
        for (const std::string& item : split_list(text))
            set_number(settings.thresholds.emplace_back(), 0.001, 1e6)(item);
    };
    return {{"--levels", "N,N,...", "Pieces of each chunk on each level (default 8,6; none for a split model)",
             [&](Text text) { settings.defaults.levels = parse_levels(text); }},
            {"--pattern", "P,P,...", "For each level (default the material's)", set_patterns},
            {"--threshold", "T,T,...", "Times the usual damage that it takes to open each level (default 1)",
             set_thresholds},
            {"--cluster", "", "Break once into the smallest pieces, and group those upward",
             set_true(settings.def.clusters_upward)},
            {"--support-level", "N", "Whose chunks an intact part is made of (default 1; 0 for a split model)",
             [&](Text text) { set_whole(settings.support_level.emplace(), 0, 8)(text); }},
            {"--leaves", "KIND", "How the smallest chunks go on breaking: whole (default), solid or surface",
             [&](Text text) { settings.defaults.leaves = parse_leaves(text); }}};
}

std::vector<Flag> node_flags(BakeOptions& options) {
    BakeSettings& settings = options.settings;
    return {{"--material", "NAME", "A preset, or one of the recipe's (default concrete)",
             [&](Text text) { settings.defaults.material = text; }},
            {"--layers", "NAME",
             "Make walls of layers: stud_wall, timber_wall, brick_veneer, plastered_brick, or the recipe's",
             [&](Text text) { settings.defaults.layers = text; }},
            {"--recipe", "FILE", "Rules that match the names of nodes and materials; see docs/assets.md",
             set_path(options.rules)},
            {"--join", "", "Take the nodes of each material as one mesh", set_true(settings.joins_nodes)},
            {"--tolerance", "METRES", "Nodes this close are bonded (default 0.003)",
             set_number(settings.def.tolerance, 1e-6, 1)}};
}

/// Those of `sunder fracture` that do not say how many pieces there are, or where.
std::vector<FlagGroup> shared_flags(BakeSettings& settings) {
    std::vector<FlagGroup> groups = recipe_flags(settings.recipe);
    for (FlagGroup& group : groups) {
        std::erase_if(group.flags, [](const Flag& flag) {
            return flag.names == "--pieces" || flag.names == "--pattern" || flag.names == "--sites" ||
                   flag.names == "--plane";
        });
        for (Flag& flag : group.flags) {
            flag.excludes.clear();
            if (flag.names != "--interior") continue;
            flag.set = [&settings, set = flag.set](Text text) {
                set(text);
                settings.has_interior = true;
            };
        }
    }
    return groups;
}

}  // namespace

Command bake_command() {
    const auto options = std::make_shared<BakeOptions>();
    const auto add_model = [&models = options->models](Text text) { set_path(models.emplace_back())(text); };
    std::vector<FlagGroup> groups{
        {"Options",
         {{"MODEL", "FILE", "One or more glTF, GLB, OBJ, FBX, STL, PLY or OFF files, or scenes in .json", add_model,
           true, true},
          {"-o,--output", "OUT", "A .sunder file, or a folder for one of each model (required)",
           set_path(options->output), true},
          json_flag(options->json)}},
        {"Hierarchy", hierarchy_flags(options->settings)},
        {"Nodes", node_flags(*options)}};
    for (FlagGroup& group : shared_flags(options->settings)) groups.push_back(std::move(group));
    return {.name = "bake",
            .summary = "Break models beforehand into assets that open where they are hit",
            .examples =
                "Examples:\n"
                "  sunder bake statue.glb -o statue.sunder --levels 8,6,4 --material stone\n"
                "  sunder bake props/*.glb -o baked/ --recipe props.json",
            .groups = std::move(groups),
            .run = [options] { bake_files(*options); }};
}

}  // namespace sunder::apps
