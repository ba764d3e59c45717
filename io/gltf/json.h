#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace sunder::io {

using Json = nlohmann::json;

/// Compact JSON. Bytes that are not UTF-8, as in the names of old OBJ files, become U+FFFD.
inline std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The member `key` of `object`, or an empty object.
inline const Json& member(const Json& object, const char* key) {
    static const Json absent = Json::object();
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

/// Calls `visit` on each texture reference in a material, and erases those for which it returns false. By glTF's
/// convention, which its extensions follow, they are the objects whose key ends in "Texture".
template <class Visit>
void visit_texture_references(Json& object, const Visit& visit) {
    if (!object.is_object()) return;
    for (auto entry = object.begin(); entry != object.end();) {
        const bool is_reference = entry.key().ends_with("Texture") && entry->contains("index");
        if (!is_reference && entry.key() != "extras") visit_texture_references(*entry, visit);
        entry = is_reference && !visit(*entry) ? object.erase(entry) : std::next(entry);
    }
}

}  // namespace sunder::io
