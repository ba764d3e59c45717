#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/progress_line.h"
#include "apps/cli/report.h"
#include "apps/common/recipe_flags.h"

namespace sunder::apps {

namespace {

struct InspectOptions {
    std::filesystem::path model;
    PrepareDef prepare{.count_self_crossings = true};
    bool json = false;
};

void inspect(const InspectOptions& options) {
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
    return {.name = "inspect",
            .summary = "Report what a model needs to become a solid, and write nothing",
            .groups = {{"Options", {model_argument(options->model), json_flag(options->json)}},
                       repair_flags(options->prepare)},
            .run = [options] { inspect(*options); }};
}

}  // namespace sunder::apps
