#pragma once

#include "io/asset_file.h"
#include "io/scene/scene.h"
#include "sunder/kit.h"

namespace sunder::io {

/// Places the parts of a scene that are assets, other scenes or scaled, and its set pieces. Each file is read once, and
/// its shapes are shared. Its calls throw BadInput or FileError.
class AssetExpander {
public:
    explicit AssetExpander(Scene& scene) : scene_(scene) {}

    /// Appends the parts of the asset that `part` names to `out`, and adds its anchors to the scene. If there are
    /// several, each has "/" and its label or "#" and its number after the name.
    void expand(const ScriptPart& part, std::vector<ScriptPart>& out);

    /// For a part that has been made in its own frame.
    void scale_and_place(ScriptPart& part, const Transform& placement);

    void add_set_piece(const ScriptSetPiece& entry);

private:
    const Asset& asset_named(const std::string& name);
    AssetFile read_inner_scene(const std::filesystem::path& file, const std::string& name);
    void note_finishes(const Asset& asset, MaterialId first = 0);

    Scene& scene_;
    Kit kit_;
    std::map<std::string, Asset> assets_;  ///< Their labels count from the scene's first finish.
    std::map<std::string, SceneSetPiece> set_pieces_;
};

/// `firsts` has the new place of each part's first, and then their count. An event about one becomes one for each.
void renumber_events(std::vector<ScriptEvent>& events, std::span<const std::size_t> firsts);

}  // namespace sunder::io
