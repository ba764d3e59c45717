#pragma once

#include "apps/sandbox/game/drafts.h"
#include "apps/sandbox/game/level.h"
#include "io/scene/scene.h"

namespace sunder::sandbox {

struct DroppedModel {
    std::filesystem::path file;
    DVec3 at;  ///< Where it stands.
};

struct ContentDef {
    std::filesystem::path file;  ///< A scene, a baked asset, or a model that is baked by `recipe`.
    std::filesystem::path recipe{};
    std::vector<DroppedModel> dropped{};
};

/// What a session plays. Its calls throw io::FileError.
struct Content {
    io::Scene scene;
    Level level;
    Box bounds;  ///< As built, down to the floor: the highest anchor under all the parts, or the lowest of the ground.

    Content(const ContentDef& def, const Drafts& drafts);

    /// Adds a loose solid of stone to the scene's parts. One that is tiny or huge is made 2 m large.
    const PartDef& add(const DroppedModel& model);
};

/// Whether it is named as a scene or an asset is. Any other file is played only by a recipe.
bool is_playable(const std::filesystem::path& file);

}  // namespace sunder::sandbox
