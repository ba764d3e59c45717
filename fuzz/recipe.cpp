// Recipe files, and the same text as a node's extras.

#include "apps/common/bake/node_rules.h"
#include "io/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    const std::string text(reinterpret_cast<const char*>(data), size);
    io::Model model;
    model.finishes.emplace_back();
    model.mesh.materials.push_back(0);
    try {
        const bool is_extras = text.find("sunder_recipe") == text.npos;
        const apps::NodeRules rules = is_extras ? apps::default_node_rules() : apps::parse_node_rules(text);
        const apps::NodeSettings settings = rules.settings_of(model, {{0, 1}, io::none, "leg", is_extras ? text : ""});
        if (settings.material && !rules.materials.contains(*settings.material)) std::abort();
        for (const apps::NamedLayer& layer : rules.layers.at(settings.layers.value_or("none"))) {
            if (!rules.materials.contains(layer.material)) std::abort();
        }
    } catch (const io::BadInput&) {
        return 0;
    }
    return 0;
}
