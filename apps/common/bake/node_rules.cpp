#include "apps/common/bake/node_rules.h"

#include <fnmatch.h>

#include <algorithm>

#include "apps/common/recipe.h"
#include "io/error.h"
#include "io/scene/parse_material.h"
#include "io/text.h"

namespace sunder::apps {

namespace {

constexpr std::uint32_t recipe_version = 1;
constexpr std::size_t most_rules = 10'000;
constexpr std::size_t most_bytes = 16 << 20;
constexpr std::array<std::string_view, 3> leaves_names{"whole", "solid", "surface"};

/// Before version 3.5, Blender has no boolean properties.
bool switch_of(const io::Value& value) {
    return value.is_flag() ? value.flag() : value.whole(0, 1) == 1;
}

/// In extras, the keys have a prefix, since those are shared with other tools.
NodeSettings parse_settings(const io::Value& entry, const std::string& prefix, const NodeRules& known) {
    NodeSettings settings;
    if (const auto material = entry.find(prefix + "material"))
        settings.material = io::find_material(*material, known.materials)->first;
    if (const auto pattern = entry.find(prefix + "pattern"))
        settings.pattern = pattern->enumerator<Pattern>({io::pattern_names.begin(), io::pattern_names.end()});
    if (const auto levels = entry.find(prefix + "levels")) {
        std::vector<std::uint32_t>& counts = settings.levels.emplace(levels->size(0, most_levels));
        for (std::size_t index = 0; index < counts.size(); ++index)
            counts[index] = levels->item(index).whole(1, limits::pieces);
    }
    if (const auto leaves = entry.find(prefix + "leaves"))
        settings.leaves = parse_leaves(leaves->choice({leaves_names.begin(), leaves_names.end()}));
    if (const auto thickness = entry.find(prefix + "thickness"))
        settings.thickness = static_cast<float>(thickness->number(1e-4, 10));
    if (const auto layers = entry.find(prefix + "layers")) {
        io::Value::Names names;
        for (const auto& recipe : known.layers) names.emplace_back(recipe.first);
        settings.layers = layers->choice(names);
    }
    if (const auto reversed = entry.find(prefix + "layers_reversed")) settings.layers_reversed = switch_of(*reversed);
    if (const auto anchored = entry.find(prefix + "anchored")) settings.anchored = switch_of(*anchored);
    if (const auto state = entry.find(prefix + "state")) settings.state = state->whole(0, 16);
    if (const auto threshold = entry.find(prefix + "threshold"))
        settings.threshold = static_cast<float>(threshold->number(0.001, 1e6));
    return settings;
}

bool matches(const std::string& pattern, const std::string& name) {
    return fnmatch(io::lower_case(pattern).c_str(), io::lower_case(name).c_str(), 0) == 0;
}

/// That of most of its triangles.
std::string render_material_of(const io::Model& model, const io::ModelNode& node) {
    std::map<int, std::size_t> counts;
    for (const MaterialId id : std::span(model.mesh.materials).subspan(node.triangles.first, node.triangles.count))
        ++counts[model.finishes[id].material];
    const int material = std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) {
                             return a.second < b.second;
                         })->first;
    return material == io::none ? "" : io::material_at(model.look, material).name;
}

}  // namespace

void NodeSettings::update(const NodeSettings& later) {
    const auto take = [&](auto member) {
        if (later.*member) this->*member = later.*member;
    };
    take(&NodeSettings::material);
    take(&NodeSettings::pattern);
    take(&NodeSettings::levels);
    take(&NodeSettings::leaves);
    take(&NodeSettings::thickness);
    take(&NodeSettings::layers);
    take(&NodeSettings::layers_reversed);
    take(&NodeSettings::anchored);
    take(&NodeSettings::state);
    take(&NodeSettings::threshold);
}

NodeSettings NodeRules::settings_of(const io::Model& model, const io::ModelNode& node) const {
    NodeSettings settings;
    const std::string render_material = rules.empty() ? "" : render_material_of(model, node);
    for (const NodeRule& rule : rules) {
        if (matches(rule.node, node.name) && matches(rule.render_material, render_material))
            settings.update(rule.settings);
    }
    try {
        if (node.extras.starts_with('{'))
            settings.update(parse_settings(io::Value::parse(node.extras), "sunder_", *this));
    } catch (const io::BadInput& error) {
        throw io::BadInput("the extras of the node " + io::excerpt(node.name) + ": " + error.what());
    }
    return settings;
}

NodeRules default_node_rules() {
    return {io::parse_materials(std::nullopt), parse_layer_recipes(std::nullopt, {}), {}};
}

NodeRules parse_node_rules(std::string_view text) {
    if (text.size() > most_bytes) throw io::BadInput("a recipe holds at most 16 MiB");
    const io::Value root = io::Value::parse(text);
    const io::Value version = root["sunder_recipe"];
    if (version.whole(1, UINT32_MAX) > recipe_version) version.refuse("the recipe is from a later version of Sunder");
    root.allow_keys({"sunder_recipe", "materials", "layers", "rules"});
    NodeRules out{io::parse_materials(root.find("materials")), {}, {}};
    out.layers = parse_layer_recipes(root.find("layers"), out.materials);
    if (!root.find("rules")) return out;
    const io::Value rules = root["rules"];
    out.rules.resize(rules.size(0, most_rules));
    for (std::size_t index = 0; index < out.rules.size(); ++index) {
        const io::Value entry = rules.item(index);
        entry.allow_keys({"node", "render_material", "material", "pattern", "levels", "leaves", "thickness", "layers",
                          "layers_reversed", "anchored", "state", "threshold"});
        if (const auto node = entry.find("node")) out.rules[index].node = node->text();
        if (const auto material = entry.find("render_material")) out.rules[index].render_material = material->text();
        out.rules[index].settings = parse_settings(entry, "", out);
    }
    return out;
}

Leaves parse_leaves(std::string_view text) {
    const auto found = std::find(leaves_names.begin(), leaves_names.end(), text);
    if (found == leaves_names.end()) throw io::BadInput(io::excerpt(text) + " is not whole, solid or surface");
    return static_cast<Leaves>(found - leaves_names.begin());
}

}  // namespace sunder::apps
