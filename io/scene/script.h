#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sunder/part.h"

// What a scene file says, before any file that it names is opened. docs/scenes.md gives the format.

namespace sunder::io {

namespace scene_limits {
inline constexpr std::uint32_t bytes = 256 << 20;
inline constexpr std::uint32_t materials = 1'000;
inline constexpr std::uint32_t anchors = 10'000;
inline constexpr std::uint32_t parts = 100'000;
inline constexpr std::uint32_t events = 1'000'000;
inline constexpr std::uint32_t tick = 1'000'000;
}  // namespace scene_limits

struct ScriptMaterial {
    sunder::Material physical;
    Vec3 color;  ///< Linear. Of boxes, blocks and cut faces.
};

struct ScriptPart {
    std::string name;
    std::string material;  ///< A key of Script::materials.
    PartDef def;           ///< Without its shape.

    /// A structure has `blocks`. A solid has a `model`, as written in the file, or else is `box`.
    std::vector<Box> blocks;
    std::string model;
    Box box{};
};

using Damage = std::variant<Bullet, Blast, Impact, Slice, Carve>;

struct ScriptEvent {
    std::uint32_t tick;
    std::uint32_t number;  ///< Its place in the file's list.
    Damage damage;
};

struct Script {
    float contact_gap = 1e-4f;
    std::map<std::string, ScriptMaterial> materials;  ///< The presets too.
    std::vector<Box> anchors;
    std::vector<ScriptPart> parts;
    std::vector<ScriptEvent> events;  ///< By tick, then by number.
};

/// Throws BadInput, which names the place.
Script parse_script(std::string_view text);

}  // namespace sunder::io
