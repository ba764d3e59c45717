#pragma once

#include "io/scene/script.h"
#include "io/scene/value.h"
#include "sunder/layers.h"

namespace sunder::apps {

struct NamedLayer {
    std::string material;  ///< A key of the recipe's materials.
    Layer layer;           ///< Without its materials.
};

using LayerRecipes = std::map<std::string, std::vector<NamedLayer>>;

/// The built-in ones, and a recipe's `layers` if it has any. "none" has no layers. Throws io::BadInput.
LayerRecipes parse_layer_recipes(const std::optional<io::Value>& entries, const io::ScriptMaterials& materials);

}  // namespace sunder::apps
