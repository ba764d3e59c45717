#pragma once

#include <map>

#include "apps/common/recipe_flags.h"
#include "apps/sandbox/play/capture.h"

namespace sunder::sandbox {

/// What a flag would do nothing without.
enum class Need { model, scene, host, frames };

/// What the command line says.
struct Options {
    std::filesystem::path file, hulls;
    glm::ivec2 size{1280, 800};
    apps::Recipe recipe;
    ShowDef show;
    CaptureDef capture;
    std::optional<Tab> tab;
    bool is_muted = false;
    std::map<Need, std::string> needs;  ///< Each with a flag that was given and has it.

    /// It names a model, rather than a scene, an asset or nothing.
    bool has_model() const { return !file.empty() && !is_playable(file); }

    /// It asks for a game, rather than a model on a turntable.
    bool plays() const { return !has_model() || !show.session.content.recipe.empty(); }
};

/// The flags write to `options`, which must outlive them.
std::vector<apps::FlagGroup> flags_of(Options& options);

/// Throws apps::UsageError if a flag would do nothing or lacks another, and io::FileError if an output cannot be
/// written.
void check_flags(const Options& options);

}  // namespace sunder::sandbox
