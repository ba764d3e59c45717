#include "io/look.h"

#include <algorithm>
#include <array>

#include "io/gltf/json.h"

namespace sunder::io {

namespace {

constexpr int nearest_filter = 9728;
constexpr int linear_filter = 9729;
constexpr int trilinear_filter = 9987;
constexpr const char* transform_extension = "KHR_texture_transform";
constexpr std::array<const char*, 3> alpha_modes{"OPAQUE", "MASK", "BLEND"};

int find_or_add(std::vector<std::string>& objects, const Json& object) {
    const std::string text = json_text(object);
    const auto index = static_cast<std::size_t>(std::find(objects.begin(), objects.end(), text) - objects.begin());
    if (index == objects.size()) objects.push_back(text);
    return static_cast<int>(index);
}

/// glTF refuses factors outside 0 to 1, which other formats hold freely. NaN gives 0.
float factor(float value) {
    return value > 0 ? std::min(value, 1.0f) : 0;
}

void write_map(Look& look, Json& owner, const char* key, const TextureMap& map) {
    if (map.image == none) return;
    const int sampler = find_or_add(look.samplers, {{"wrapS", static_cast<int>(map.wrap_u)},
                                                    {"wrapT", static_cast<int>(map.wrap_v)},
                                                    {"magFilter", map.nearest ? nearest_filter : linear_filter},
                                                    {"minFilter", trilinear_filter}});
    Json& reference = owner[key];
    reference["index"] = find_or_add(look.textures, {{"sampler", sampler}, {"source", map.image}});
    if (map.uv_set != 0) reference["texCoord"] = map.uv_set;
    if (map.offset == Vec2{0, 0} && map.rotation == 0 && map.scale == Vec2{1, 1}) return;

    reference["extensions"][transform_extension] = {
        {"offset", {map.offset.x, map.offset.y}}, {"rotation", map.rotation}, {"scale", {map.scale.x, map.scale.y}}};
    look.extensions_used.insert(transform_extension);
}

const Json& transform_of(const Json& reference) {
    return member(member(reference, "extensions"), transform_extension);
}

int uv_set_of(const Json& reference) {
    return transform_of(reference).value("texCoord", reference.value("texCoord", 0));
}

TextureMap read_map(const Look& look, const Json& owner, const char* key) {
    const Json& reference = member(owner, key);
    if (!reference.contains("index")) return {};
    const Json texture = Json::parse(look.textures.at(reference.value("index", 0)));
    const int sampler_index = texture.value("sampler", none);
    const Json sampler = sampler_index == none ? Json::object() : Json::parse(look.samplers.at(sampler_index));
    const Json& transform = transform_of(reference);
    const auto offset = transform.value("offset", std::array{0.0f, 0.0f});
    const auto scale = transform.value("scale", std::array{1.0f, 1.0f});
    return {.image = texture.value("source", none),
            .uv_set = uv_set_of(reference),
            .offset = {offset[0], offset[1]},
            .rotation = transform.value("rotation", 0.0f),
            .scale = {scale[0], scale[1]},
            .wrap_u = sampler.value("wrapS", Wrap::repeat),
            .wrap_v = sampler.value("wrapT", Wrap::repeat),
            .nearest = sampler.value("magFilter", linear_filter) == nearest_filter};
}

void shift(Json& object, const char* key, std::size_t amount) {
    if (object.contains(key)) object[key] = object[key].get<std::size_t>() + amount;
}

}  // namespace

int add_image(Look& look, Image image) {
    look.images.push_back(std::move(image));
    return static_cast<int>(look.images.size()) - 1;
}

int add_material(Look& look, const Material& material) {
    const auto [red, green, blue, opacity] = material.color;
    Json pbr = {{"baseColorFactor", {factor(red), factor(green), factor(blue), factor(opacity)}},
                {"metallicFactor", factor(material.metallic)},
                {"roughnessFactor", factor(material.roughness)}};
    write_map(look, pbr, "baseColorTexture", material.color_map);
    write_map(look, pbr, "metallicRoughnessTexture", material.metallic_roughness_map);

    Json object = {{"name", material.name}, {"pbrMetallicRoughness", pbr}};
    write_map(look, object, "normalTexture", material.normal_map);
    write_map(look, object, "emissiveTexture", material.emission_map);
    if (const Vec3 glow = material.emission; glow != Vec3{0, 0, 0}) {
        object["emissiveFactor"] = {factor(glow.x), factor(glow.y), factor(glow.z)};
    }
    if (material.alpha != Alpha::opaque) object["alphaMode"] = alpha_modes.at(static_cast<std::size_t>(material.alpha));
    if (material.alpha == Alpha::mask) object["alphaCutoff"] = material.alpha_cutoff;
    if (material.double_sided) object["doubleSided"] = true;
    look.materials.push_back(json_text(object));
    return static_cast<int>(look.materials.size()) - 1;
}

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

Material material_at(const Look& look, int index) {
    const Json object = Json::parse(look.materials.at(index));
    const Json& pbr = member(object, "pbrMetallicRoughness");
    const auto color = pbr.value("baseColorFactor", std::array{1.0f, 1.0f, 1.0f, 1.0f});
    const auto emission = object.value("emissiveFactor", std::array{0.0f, 0.0f, 0.0f});
    const auto mode = std::find(alpha_modes.begin(), alpha_modes.end(), object.value("alphaMode", ""));
    return {.name = object.value("name", ""),
            .color = {color[0], color[1], color[2], color[3]},
            .metallic = pbr.value("metallicFactor", 1.0f),
            .roughness = pbr.value("roughnessFactor", 1.0f),
            .emission = {emission[0], emission[1], emission[2]},
            .alpha = mode == alpha_modes.end() ? Alpha::opaque : static_cast<Alpha>(mode - alpha_modes.begin()),
            .alpha_cutoff = object.value("alphaCutoff", 0.5f),
            .double_sided = object.value("doubleSided", false),
            .color_map = read_map(look, pbr, "baseColorTexture"),
            .normal_map = read_map(look, object, "normalTexture"),
            .metallic_roughness_map = read_map(look, pbr, "metallicRoughnessTexture"),
            .emission_map = read_map(look, object, "emissiveTexture")};
}

int uv_sets_needed(const Look& look, int index) {
    Json object = Json::parse(look.materials.at(index));
    int needed = 0;
    visit_texture_references(object, [&](const Json& reference) {
        needed = std::max(needed, std::min(uv_set_of(reference), 255) + 1);
        return true;
    });
    return needed;
}

std::string json_string(const std::string& text) {
    return json_text(text);
}

}  // namespace sunder::io
