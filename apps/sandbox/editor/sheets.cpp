#include "apps/sandbox/editor/sheets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "apps/common/bake/node_rules.h"
#include "io/error.h"
#include "io/files.h"
#include "io/patterns.h"

namespace sunder::sandbox {

namespace {

using Path = std::vector<std::string>;
using Kind = Property::Kind;

/// Longer lists are cut short.
constexpr std::size_t most_items = 200;

Path patterns() {
    return {io::pattern_names.begin(), io::pattern_names.end()};
}

/// Adds the rows of one object of the file to a sheet.
struct Rows {
    Sheet& sheet;
    Path path;
    std::string group{};

    Rows within(const std::string& key, const std::string& heading) const {
        Path inner = path;
        inner.push_back(key);
        return {sheet, inner, heading};
    }

    Property& add(const std::string& key, Kind kind, float value, float least = 0, float most = 1) const {
        return sheet.properties.emplace_back(Property{group, key, within(key, {}).path, kind, value, least, most});
    }

    void number(const std::string& key, float value, float least, float most) const {
        add(key, Kind::number, value, least, most);
    }

    void whole(const std::string& key, std::uint32_t value, float least, float most) const {
        add(key, Kind::whole, static_cast<float>(value), least, most);
    }

    template <class Index>
    void choice(const std::string& key, Index index, Path choices) const {
        add(key, Kind::choice, static_cast<float>(index)).choices = std::move(choices);
    }

    void color(const std::string& key, Vec3 linear) const {
        const auto srgb = [](float part) {
            return part < 0.0031308f ? 12.92f * part : 1.055f * std::pow(part, 1 / 2.4f) - 0.055f;
        };
        add(key, Kind::color, 0).color = {srgb(linear.x), srgb(linear.y), srgb(linear.z)};
    }
};

void add_cutter(const Rows& rows, const Cutter& cutter) {
    rows.choice("kind", cutter.kind, {"ellipse", "spline", "polygon", "voronoi", "glass", "grain", "bricks"});
    rows.number("size", cutter.size, 0.05f, 50);
    rows.number("roughness", cutter.roughness, 0, 1);
    rows.whole("corners", cutter.corners, 3, 64);
    rows.whole("fragments", cutter.fragments, 0, 200);
    rows.number("motif_size", cutter.motif_size, 0.01f, 10);
}

void add_cutting(const Rows& rows, const Cutting& cutting) {
    add_cutter(rows.within("bullet", "Cutter of bullets"), cutting.bullet);
    add_cutter(rows.within("blast", "Cutter of blasts"), cutting.blast);
    add_cutter(rows.within("impact", "Cutter of impacts"), cutting.impact);
    rows.number("exit_scale", cutting.exit_scale, 0.2f, 10);
    rows.number("lace_radius", cutting.lace_radius, 0, 1);
    rows.whole("lace_corners", cutting.lace_corners, 16, 1000);
    const Rows scars = rows.within("scars", rows.group);
    scars.number("entry_chip", cutting.scars.entry_chip, 0, 0.2f);
    scars.number("exit_chip", cutting.scars.exit_chip, 0, 0.2f);
    scars.number("splinters", cutting.scars.splinters, 0, 0.5f);
    scars.number("rebar", cutting.scars.rebar, 0, 1);
}

void add_material(Rows rows, const io::ScriptMaterial& entry) {
    const Material& own = entry.physical;
    rows.color("color", entry.color);
    rows.color("rim_color", entry.rim_color.value_or(entry.color));
    rows.add("is_clear", Kind::flag, own.is_clear ? 1 : 0);
    rows.number("density", own.density, 10, 2e4f);
    rows.number("toughness", own.toughness, 1, 1e7f);
    rows.number("hardness", own.hardness, 1e5f, 1e11f);

    rows.group = "Pattern of solids";
    rows.within("breaking", rows.group).choice("pattern", own.breaking.pattern, patterns());
    rows.within("breaking", rows.group).number("noise", own.breaking.noise, 0, 0.5f);
    rows.whole("pieces_per_hit", own.pieces_per_hit, 2, 300);
    rows.number("least_size", own.least_size, 0.005f, 2);
    rows.whole("max_depth", own.max_depth, 0, 8);
    add_cutting(rows.within("cutting", "Holes and scars"), own.cutting);

    rows.group = "Stress";
    rows.number("youngs_modulus", own.youngs_modulus, 1e6f, 1e12f);
    rows.number("tensile_strength", own.tensile_strength, 1e3f, 1e9f);
    rows.number("compressive_strength", own.compressive_strength, 1e3f, 1e10f);
    rows.number("shear_strength", own.shear_strength, 1e3f, 1e9f);
    rows.number("friction", own.friction, 0, 2);
    rows.number("endurance", own.endurance, 0, 10);
}

void add_weapons(const Rows& rows, const Weapons& weapons) {
    for (std::size_t tool = 0; tool < weapons.size(); ++tool) {
        const std::string name(tool_names[tool]);
        const Rows own = rows.within(name, name);
        if (stock_weapons[tool].energy > 0)
            own.number("energy", weapons[tool].energy, least_weapon.energy, most_weapon.energy);
        if (stock_weapons[tool].radius > 0)
            own.number("radius", weapons[tool].radius, least_weapon.radius, most_weapon.radius);
        own.number("period", weapons[tool].period, least_weapon.period, most_weapon.period);
    }
}

void add_hits(const Rows& rows, const io::Script& script) {
    for (const io::ScriptEvent& event : std::span(script.events).first(std::min(script.events.size(), most_items))) {
        const auto of = [&](std::string_view type) {
            const std::string number = std::to_string(event.number);
            return rows.within(number, {}).within("hit", fmt::format("{}: {} at tick {}", number, type, event.tick));
        };
        if (const auto* bullet = std::get_if<Bullet>(&event.action)) {
            of("bullet").number("energy", bullet->energy, 10, 1e6f);
            of("bullet").number("diameter", bullet->diameter, 0.002f, 0.2f);
        } else if (const auto* blast = std::get_if<Blast>(&event.action)) {
            of("blast").number("energy", blast->energy, 1e3f, 1e9f);
            of("blast").number("radius", blast->radius, 0.05f, 20);
            of("blast").number("core", blast->core, 0, 1);
        } else if (const auto* impact = std::get_if<Impact>(&event.action)) {
            of("impact").number("energy", impact->energy, 1, 1e7f);
        }
    }
}

Path names_of(const io::ScriptMaterials& materials) {
    Path names;
    for (const auto& [name, material] : materials) names.push_back(name);
    return names;
}

std::size_t place_in(const Path& names, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

/// Adds the sheets of one file.
struct Binder {
    std::vector<Sheet>& sheets;
    std::filesystem::path file;

    Rows sheet(const std::string& title, Path path) const {
        return {sheets.emplace_back(Sheet{fmt::format("{}: {}", file.stem().string(), title), file, {}}),
                std::move(path)};
    }

    void add_materials(const std::set<std::string>& used, const io::ScriptMaterials& materials) const {
        for (const std::string& name : used) add_material(sheet(name, {"materials", name}), materials.at(name));
    }

    /// The events of a scene that is placed in another are not played.
    void add_script(const io::Script& script, bool is_placed) const {
        std::set<std::string> used;
        for (const io::ScriptPart& part : script.parts) {
            if (part.asset.empty() || part.names_material) used.insert(part.material);
        }
        add_materials(used, script.materials);
        if (!is_placed) add_hits(sheet("hits", {"events"}), script);
        const Rows parts = sheet("parts", {"parts"});
        const Path names = names_of(script.materials);
        for (std::size_t index = 0; index < std::min(script.parts.size(), most_items); ++index) {
            const io::ScriptPart& part = script.parts[index];
            if (part.is_added_later) break;
            const Rows own = parts.within(std::to_string(index), part.name);
            if (part.asset.empty() || part.names_material)
                own.choice("material", place_in(names, part.material), names);
            own.number("damage_scale", part.def.damage_scale, 0, 10);
        }
    }

    void add_recipe(const apps::NodeRules& recipe) const {
        const Path names = names_of(recipe.materials);
        add_materials({names.begin(), names.end()}, recipe.materials);
        const Rows rules = sheet("rules", {"rules"});
        for (std::size_t index = 0; index < std::min(recipe.rules.size(), most_items); ++index) {
            const auto& [node, render_material, settings] = recipe.rules[index];
            const Rows own =
                rules.within(std::to_string(index), fmt::format("{}: {}, {}", index, node, render_material));
            own.choice("material", settings.material ? static_cast<int>(place_in(names, *settings.material)) : -1,
                       names);
            own.choice("pattern", settings.pattern ? static_cast<int>(*settings.pattern) : -1, patterns());
            own.choice("leaves", settings.leaves ? static_cast<int>(*settings.leaves) : -1,
                       {"whole", "solid", "surface"});
            for (std::size_t level = 0; settings.levels && level < settings.levels->size(); ++level)
                own.within("levels", own.group).whole(std::to_string(level), (*settings.levels)[level], 1, 100);
        }
    }
};

}  // namespace

std::string Property::text() const {
    const auto level = [](float part) { return std::lround(255 * std::clamp(part, 0.0f, 1.0f)); };
    if (kind == Kind::color)
        return fmt::format("\"#{:02x}{:02x}{:02x}\"", level(color.x), level(color.y), level(color.z));
    if (kind == Kind::choice) return io::json_string(choices.at(static_cast<std::size_t>(value)));
    if (kind == Kind::flag) return value != 0 ? "true" : "false";
    return kind == Kind::whole ? fmt::format("{:.0f}", value) : fmt::format("{:.5g}", value);
}

std::vector<Sheet> sheets_of(const ContentDef& def, const io::Scene& scene, const Drafts& drafts) {
    std::vector<Sheet> sheets;
    const auto add_scene = [&](const std::filesystem::path& file) {
        io::naming(file, [&] {
            Binder{sheets, file}.add_script(io::parse_script(drafts.read(file)), file != def.file);
        });
    };
    if (!def.recipe.empty()) {
        io::naming(def.recipe, [&] {
            Binder{sheets, def.recipe}.add_recipe(apps::parse_node_rules(drafts.read(def.recipe)));
        });
    } else if (io::extension_of(def.file) == ".json") {
        add_scene(def.file);
        add_weapons(Binder{sheets, def.file}.sheet("weapons", {"sandbox", "weapons"}),
                    parse_level(drafts.read(def.file)).weapons);
        for (const std::filesystem::path& file : scene.inputs) {
            // A motif is JSON too.
            if (io::extension_of(file) == ".json" && io::Value::parse(drafts.read(file)).find("parts")) add_scene(file);
        }
    }
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.properties.empty(); });
    return sheets;
}

}  // namespace sunder::sandbox
