#include "io/scene/wardrobe.h"

#include <limits>

#include "io/error.h"
#include "io/gltf/json.h"

namespace sunder::io {

namespace {

void shift(Json& object, const char* key, std::size_t amount) {
    if (object.contains(key)) object[key] = object[key].get<std::size_t>() + amount;
}

}  // namespace

int append_look(Look& look, const Look& other) {
    const int first = static_cast<int>(look.materials.size());
    for (const std::string& text : other.materials) {
        Json material = Json::parse(text);
        visit_texture_references(material, [&](Json& reference) {
            shift(reference, "index", look.textures.size());
            return true;
        });
        look.materials.push_back(json_text(material));
    }
    for (const std::string& text : other.textures) {
        Json texture = Json::parse(text);
        shift(texture, "sampler", look.samplers.size());
        shift(texture, "source", look.images.size());
        if (texture.contains("extensions")) {
            for (Json& extension : texture["extensions"]) shift(extension, "source", look.images.size());
        }
        look.textures.push_back(json_text(texture));
    }
    look.samplers.insert(look.samplers.end(), other.samplers.begin(), other.samplers.end());
    look.images.insert(look.images.end(), other.images.begin(), other.images.end());
    look.extensions_used.insert(other.extensions_used.begin(), other.extensions_used.end());
    look.extensions_required.insert(other.extensions_required.begin(), other.extensions_required.end());
    if (look.copyright.find(other.copyright) == std::string::npos) {
        look.copyright += (look.copyright.empty() ? "" : "; ") + other.copyright;
    }
    return first;
}

MaterialId Wardrobe::append(const Wardrobe& other) {
    if (finishes.size() + other.finishes.size() > std::numeric_limits<MaterialId>::max())
        throw BadInput("the scene has more than 65,535 render materials");
    const auto first = static_cast<MaterialId>(finishes.size());
    const int first_material = append_look(look, other.look);
    for (Finish finish : other.finishes) {
        if (finish.material != none) finish.material += first_material;
        finishes.push_back(finish);
    }
    for (const StockUse& use : other.stock_uses)
        stock_uses.push_back({first_material + use.material, use.texture, use.is_rim});
    return first;
}

}  // namespace sunder::io
