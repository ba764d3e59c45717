#include "apps/common/bake/layer_recipes.h"

#include "io/scene/parse_material.h"

namespace sunder::apps {

namespace {

constexpr std::size_t most_recipes = 1'000;
constexpr std::size_t most_layers = 16;

std::vector<NamedLayer> by_presets(std::span<const Layer> layers) {
    const io::ScriptMaterials presets = io::parse_materials(std::nullopt);
    std::vector<NamedLayer> named;
    for (const Layer& layer : layers) {
        for (const auto& [name, preset] : presets) {
            if (preset.physical.id == layer.material.id) named.push_back({name, layer});
        }
    }
    return named;
}

NamedLayer parse_layer(const io::Value& entry, const io::ScriptMaterials& materials) {
    entry.allow_keys({"material", "thickness", "stud_spacing", "stud_width"});
    NamedLayer own{io::find_material(entry["material"], materials)->first, {}};
    entry.read("thickness", 1e-4, 10, own.layer.thickness);
    entry.read("stud_spacing", 0.05, 64, own.layer.stud_spacing);
    entry.read("stud_width", 0.005, 1, own.layer.stud_width);
    if (entry.find("stud_width") && own.layer.stud_spacing == 0) entry.refuse("studs need a stud_spacing");
    return own;
}

}  // namespace

LayerRecipes parse_layer_recipes(const std::optional<io::Value>& entries, const io::ScriptMaterials& materials) {
    LayerRecipes recipes{{"none", {}},
                         {"stud_wall", by_presets(layers::stud_wall)},
                         {"timber_wall", by_presets(layers::timber_wall)},
                         {"brick_veneer", by_presets(layers::brick_veneer)},
                         {"plastered_brick", by_presets(layers::plastered_brick)}};
    if (!entries) return recipes;
    for (const std::string& name : entries->keys(most_recipes)) {
        const io::Value list = (*entries)[name];
        std::vector<NamedLayer>& own = recipes[name];
        own.resize(list.size(1, most_layers));
        for (std::size_t index = 0; index < own.size(); ++index) own[index] = parse_layer(list.item(index), materials);
    }
    return recipes;
}

}  // namespace sunder::apps
