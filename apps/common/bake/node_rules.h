#pragma once

#include "apps/common/bake/layer_recipes.h"
#include "io/model.h"
#include "io/scene/script.h"
#include "sunder/fracture.h"

// What is said about the nodes of a model, by a recipe file or by their own extras. docs/assets.md gives the format.

namespace sunder::apps {

inline constexpr std::size_t most_levels = 8;

/// How the smallest chunks go on breaking at run time.
enum class Leaves : std::uint8_t { whole, solid, surface };

/// What it leaves unset is left to whatever was said before.
struct NodeSettings {
    std::optional<std::string> material{};  ///< A key of NodeRules::materials.
    std::optional<Pattern> pattern{};
    std::optional<std::vector<std::uint32_t>> levels{};
    std::optional<Leaves> leaves{};
    std::optional<float> thickness{};     ///< Of a surface whose mesh is a single face.
    std::optional<std::string> layers{};  ///< A key of NodeRules::layers.
    std::optional<bool> layers_reversed{};
    std::optional<bool> anchored{};
    std::optional<std::uint32_t> state{};  ///< Its place among the damage states, from 1; 0 if it is none.
    std::optional<float> threshold{};      ///< Of that state.

    void update(const NodeSettings& later);
};

struct NodeRule {
    std::string node = "*";  ///< These two are shell patterns.
    std::string render_material = "*";
    NodeSettings settings;
};

struct NodeRules {
    io::ScriptMaterials materials;
    LayerRecipes layers;
    std::vector<NodeRule> rules;

    /// Those of each rule that matches, in order, and then those of its extras. Throws io::BadInput.
    NodeSettings settings_of(const io::Model& model, const io::ModelNode& node) const;
};

/// Those of no file: the presets and the built-in layers alone.
NodeRules default_node_rules();

/// These throw io::BadInput.
NodeRules parse_node_rules(std::string_view text);
Leaves parse_leaves(std::string_view text);

}  // namespace sunder::apps
