#pragma once

#include <filesystem>
#include <functional>

#include "io/model.h"
#include "io/scene/script.h"
#include "sunder/set_piece.h"

namespace sunder::io {

struct SceneSetPiece {
    std::shared_ptr<const SetPiece> recording;
    MaterialId first_finish = 0;  ///< Where the MaterialId 0 of its clips is in the scene's finishes.
};

/// How a scene was reached from the one that the user named.
struct Nesting {
    std::string prefix{};                        ///< Of the names of its shapes.
    std::vector<std::filesystem::path> outer{};  ///< The files that it is placed in, made canonical.

    /// If given, it has the text of this scene and of those placed in it, as an editor does before it saves.
    std::function<std::string(const std::filesystem::path&)> read_text{};
};

/// A scene file with its models read and its shapes made.
struct Scene : Wardrobe {
    std::filesystem::path file;
    Nesting nesting;

    /// Each part has its shape, which is named after it or its asset. The anchors include those of assets and of the
    /// ground.
    Script script;

    std::vector<SceneSetPiece> set_pieces;   ///< One for each of the script's.
    Mesh ground_mesh;                        ///< In world space, with the scene's finishes. It may be empty.
    std::set<std::filesystem::path> inputs;  ///< The files that it names.

    /// By the name of a shape: where its MaterialId 0 is in `finishes`. Ids are in a shape's hash, so they are kept
    /// local, and a change to one part leaves the saves of the others valid.
    std::map<std::string, MaterialId, std::less<>> first_finishes;

    std::vector<std::string> warnings;

    /// The path of a file that it names, which is added to `inputs`.
    std::filesystem::path input(const std::string& name) { return *inputs.insert(file.parent_path() / name).first; }
};

/// Throws FileError.
Scene read_scene(const std::filesystem::path& file, const Nesting& nesting = {});

/// The parts and anchors that it starts with. Their labels count from its first finish.
Asset asset_of(const Scene& scene);

/// Around a part as it is built, in world space.
Box placed_bounds(const PartDef& part);

}  // namespace sunder::io
