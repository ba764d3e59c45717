#pragma once

#include "apps/common/bake/node_rules.h"
#include "apps/common/recipe.h"
#include "io/asset_file.h"

namespace sunder::apps {

/// How to bake a model. A rule or a node's extras come before what is set here.
struct BakeSettings {
    Recipe recipe;
    NodeRules rules = default_node_rules();
    NodeSettings defaults;

    /// For each level; the last goes for those that follow. Without any, it is the material's pattern, and 1.
    std::vector<Pattern> patterns;
    std::vector<float> thresholds;

    bool has_interior = false;  ///< The recipe's is wanted; otherwise cut faces have their material's colour.
    bool joins_nodes = false;
    std::optional<std::uint32_t> support_level;
    BakeDef def;  ///< Its switches and its tolerance.
};

/// One baked part for each physical material, and the surfaces of the nodes that ask for them. Throws io::FileError.
io::AssetFile bake_model(io::Model model, BakeSettings settings, Workspace& workspace);

}  // namespace sunder::apps
