#pragma once

#include "apps/sandbox/game/content.h"

// What the property editor shows, as plain data.

namespace sunder::sandbox {

/// One row: a value in a file, or the default that holds while the file has none.
struct Property {
    enum class Kind { number, whole, flag, choice, color };

    std::string group, label;       ///< Its heading in the sheet, which may be empty, and its own name.
    std::vector<std::string> path;  ///< In the file.
    Kind kind = Kind::number;
    float value = 0;            ///< Of a choice, its index.
    float least = 0, most = 1;  ///< Of its slider. What a file may hold is the reader's to say.
    std::vector<std::string> choices{};
    Vec3 color{};  ///< sRGB.

    /// The value as JSON.
    std::string text() const;
};

struct Sheet {
    std::string title;
    std::filesystem::path file;
    std::vector<Property> properties;
};

/// Of a scene and those placed in it: each material in use, the hits and the parts, and the weapons. Of a recipe: its
/// materials and rules. A baked asset has none. Throws io::FileError.
std::vector<Sheet> sheets_of(const ContentDef& def, const io::Scene& scene, const Drafts& drafts);

}  // namespace sunder::sandbox
