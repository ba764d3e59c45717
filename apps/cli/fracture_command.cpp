#include <fmt/core.h>

#include <chrono>
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/progress_line.h"
#include "apps/cli/report.h"
#include "apps/common/recipe_flags.h"
#include "io/error.h"
#include "io/files.h"
#include "io/write_pieces.h"

namespace sunder::apps {

namespace fs = std::filesystem;

namespace {

struct FractureOptions {
    fs::path model, output, colliders;
    Recipe recipe;
    bool json = false;
};

void check_output(const char* flag, const fs::path& file, const fs::path& model) {
    if (io::extension_of(file) != ".glb") {
        throw UsageError(fmt::format("{}: {} does not end in .glb, the only format written", flag, file.string()));
    }
    if (io::resolved(file) == io::resolved(model))
        throw UsageError(fmt::format("{}: {} is the model itself", flag, file.string()));
    io::check_writable(file);
}

void check_outputs(const FractureOptions& options) {
    check_output("--output", options.output, options.model);
    if (options.colliders.empty()) return;
    check_output("--colliders", options.colliders, options.model);
    if (io::resolved(options.output) == io::resolved(options.colliders)) {
        throw UsageError(fmt::format("--colliders: {} is also the output", options.colliders.string()));
    }
}

void write_outputs(const FractureOptions& options, const io::Model& model, const Pieces& pieces,
                   ProgressLine& progress) {
    io::OutputFiles files;
    const auto stage = [&](const fs::path& file, const char* title, auto encode) {
        files.stage(file, io::naming(file, [&] { return encode(model, pieces, progress.begin(title)); }));
    };
    stage(options.output, "Writing pieces", io::pieces_as_glb);
    if (!options.colliders.empty()) stage(options.colliders, "Writing colliders", io::hulls_as_glb);
    files.commit();
}

void fracture_file(FractureOptions& options) {
    check_outputs(options);
    Recipe& recipe = options.recipe;
    recipe.fracture.colliders.enabled = !options.colliders.empty();

    ProgressLine progress;
    progress.begin("Reading");
    io::Model model = io::read_model(options.model);
    load_ingredients(recipe, model);
    progress.begin("Repairing");
    const PreparedMesh prepared = prepare_model(model, recipe.prepare);

    const auto start = std::chrono::steady_clock::now();
    const Pieces pieces = break_model(model, prepared, recipe, progress.begin("Breaking"));
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

    write_outputs(options, model, pieces, progress);
    progress.erase();
    const FractureOutcome outcome{pieces, options.output, options.colliders, taken.count()};
    print_report(model, prepared, &outcome, options.json);
}

}  // namespace

Command fracture_command() {
    const auto options = std::make_shared<FractureOptions>();
    std::vector<FlagGroup> groups = recipe_flags(options->recipe);
    groups.insert(groups.begin(),
                  {"Options",
                   {model_argument(options->model),
                    {"-o,--output", "OUT.glb", "Where to write the pieces (required)", set_path(options->output), true},
                    {"--colliders", "HULLS.glb", "Also write their convex hulls", set_path(options->colliders)},
                    json_flag(options->json)}});
    return {.name = "fracture",
            .summary = "Break a model into closed pieces, and write them as one GLB",
            .examples =
                "Points and planes are in the model's own frame, in metres, with Y up.\n\n"
                "Examples:\n"
                "  sunder fracture vase.glb -o pieces.glb --pieces 80 --colliders hulls.glb\n"
                "  sunder fracture wall.fbx -o pieces.glb --impact 0,1.5,0 --interior brick.png\n"
                "  sunder fracture log.obj -o pieces.glb --pattern slice --slice-axes xz",
            .groups = std::move(groups),
            .run = [options] { fracture_file(*options); }};
}

}  // namespace sunder::apps
