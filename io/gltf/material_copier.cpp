#include "io/gltf/material_copier.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/gltf/accessor.h"
#include "io/gltf/json.h"

namespace sunder::io {

namespace {

Json parse_material_sections(std::string_view json) {
    const auto keep = [](int depth, Json::parse_event_t event, const Json& parsed) {
        constexpr int deepest = 100;
        if (depth > deepest) throw BadInput("its JSON is nested too deeply");
        return depth != 1 || event != Json::parse_event_t::key || parsed == "materials" || parsed == "textures" ||
               parsed == "samplers" || parsed == "extensionsRequired";
    };
    try {
        return Json::parse(json, keep);
    } catch (const Json::parse_error& error) {
        if (error.byte > json.size()) throw BadInput("the file is truncated: its JSON ends early");
        throw BadInput(fmt::format("it is not glTF: its JSON has an error at byte {}", error.byte));
    }
}

Json object_at(const Json& root, const char* section, int index, const char* what) {
    const Json& object = item_at(member(root, section), index, what);
    if (!object.is_object()) throw BadInput(fmt::format("{} {} is not an object", what, index));
    return object;
}

template <class Copy>
int copy_once(std::map<int, int>& copies, int index, const Copy& copy) {
    const auto found = copies.find(index);
    return found != copies.end() ? found->second : copies.emplace(index, copy()).first->second;
}

Image load_image(const tinygltf::Model& gltf, const tinygltf::Image& source) {
    const std::span<const unsigned char> data =
        source.bufferView >= 0 ? view_bytes(gltf, source.bufferView) : std::span(source.image);
    std::string bytes(data.begin(), data.end());
    if (bytes.empty()) throw BadInput("it is missing");
    // Formats of texture extensions, which are passed on without being understood.
    if (bytes.starts_with("RIFF")) return {source.name, "image/webp", std::move(bytes)};
    if (bytes.starts_with("\xABKTX 20")) return {source.name, "image/ktx2", std::move(bytes)};
    return make_image(source.name, std::move(bytes));
}

}  // namespace

MaterialCopier::MaterialCopier(std::string_view json, ModelBuilder& builder)
    : builder_(builder), root_(std::make_unique<Json>(parse_material_sections(json))) {}

MaterialCopier::~MaterialCopier() = default;

int MaterialCopier::material(const tinygltf::Model& gltf, int index) {
    if (index == none) return none;
    return copy_once(materials_, index, [&] {
        Json object = object_at(*root_, "materials", index, "material");
        visit_texture_references(object, [&](Json& reference) {
            reference["index"] = texture(gltf, reference["index"].get<int>());
            return reference["index"] != none;
        });
        return keep(object, builder_.look().materials);
    });
}

int MaterialCopier::texture(const tinygltf::Model& gltf, int index) {
    return copy_once(textures_, index, [&] {
        Json object = object_at(*root_, "textures", index, "texture");
        bool has_image = false;
        const auto copy_source = [&](Json& owner) {
            if (!owner.contains("source")) return true;
            owner["source"] = image(gltf, owner["source"].get<int>());
            has_image |= owner["source"] != none;
            return owner["source"] != none;
        };
        if (!copy_source(object)) object.erase("source");
        if (const auto extensions = object.find("extensions"); extensions != object.end()) {
            for (auto entry = extensions->begin(); entry != extensions->end();) {
                entry = copy_source(*entry) ? std::next(entry) : extensions->erase(entry);
            }
        }
        if (!has_image) return none;

        if (const int sampler = object.value("sampler", none); sampler != none) {
            object["sampler"] = copy_once(samplers_, sampler, [&] {
                return keep(object_at(*root_, "samplers", sampler, "sampler"), builder_.look().samplers);
            });
        }
        return keep(object, builder_.look().textures);
    });
}

int MaterialCopier::image(const tinygltf::Model& gltf, int index) {
    return copy_once(images_, index, [&] {
        const tinygltf::Image& source = item_at(gltf.images, index, "image");
        try {
            return add_image(builder_.look(), load_image(gltf, source));
        } catch (const BadInput& error) {
            const std::string& name = source.uri.empty() ? source.name : source.uri;
            builder_.warn_of_texture(name.empty() ? fmt::format("image {}", index) : name, error.what());
            return none;
        }
    });
}

int MaterialCopier::keep(const Json& object, std::vector<std::string>& objects) {
    note_extensions(object);
    objects.push_back(json_text(object));
    return static_cast<int>(objects.size()) - 1;
}

void MaterialCopier::note_extensions(const Json& object) {
    if (!object.is_object()) return;
    const Json& required = member(*root_, "extensionsRequired");
    for (const auto& extension : member(object, "extensions").items()) {
        builder_.look().extensions_used.insert(extension.key());
        if (std::find(required.begin(), required.end(), extension.key()) != required.end()) {
            builder_.look().extensions_required.insert(extension.key());
        }
    }
    for (const auto& entry : object.items()) {
        if (entry.key() != "extras") note_extensions(entry.value());
    }
}

}  // namespace sunder::io
