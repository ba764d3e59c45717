#include <fmt/core.h>

#include <memory>

#include "apps/cli/asset_report.h"
#include "apps/cli/commands.h"
#include "apps/cli/progress_line.h"
#include "apps/cli/report.h"
#include "apps/cli/scene_report.h"
#include "apps/common/playback.h"
#include "apps/common/recipe_flags.h"
#include "io/asset_file.h"
#include "io/files.h"

namespace sunder::apps {

namespace {

struct InspectOptions {
    std::filesystem::path model;
    PrepareDef prepare{.count_self_crossings = true};
    bool json = false;
};

/// Nothing for a model.
std::optional<std::string> describe_own_file(const std::filesystem::path& file, bool as_json) {
    const std::string extension = io::extension_of(file);
    if (extension == ".sunder") return describe_asset(file, io::read_asset_file(file).asset, as_json);
    if (extension == ".setpiece") return describe_set_piece(file, io::read_set_piece_file(file).set_piece, as_json);
    if (extension != ".json") return std::nullopt;
    const io::Scene scene = io::read_scene(file);
    for (const std::string& warning : scene.warnings) warn(file, warning);
    return describe_scene(scene, as_json);
}

void inspect(const InspectOptions& options) {
    if (const std::optional<std::string> report = describe_own_file(options.model, options.json))
        return fmt::print("{}{}", *report, options.json ? "\n" : "");
    ProgressLine progress;
    progress.begin("Reading");
    const io::Model model = io::read_model(options.model);
    progress.begin("Repairing");
    const PreparedMesh prepared = prepare_model(model, options.prepare);
    progress.erase();
    print_report(model, prepared, nullptr, options.json);
}

}  // namespace

Command inspect_command() {
    const auto options = std::make_shared<InspectOptions>();
    Flag file = model_argument(options->model);
    file.help += ", or a .sunder asset, a .setpiece or a scene in .json";
    return {.name = "inspect",
            .summary = "Report what a model needs to become a solid, or what an asset or a scene holds",
            .groups = {{"Options", {file, json_flag(options->json)}}, repair_flags(options->prepare)},
            .run = [options] { inspect(*options); }};
}

}  // namespace sunder::apps
