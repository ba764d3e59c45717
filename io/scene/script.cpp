#include "io/scene/script.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/error.h"
#include "io/scene/parse_event.h"
#include "io/text.h"

namespace sunder::io {

namespace {

using Materials = std::map<std::string, ScriptMaterial>;

Materials presets() {
    return {{"concrete", {concrete, {0.42f, 0.42f, 0.40f}}}, {"brick", {brick, {0.42f, 0.13f, 0.07f}}},
            {"stone", {stone, {0.48f, 0.42f, 0.35f}}},       {"wood", {wood, {0.45f, 0.26f, 0.11f}}},
            {"drywall", {drywall, {0.75f, 0.73f, 0.68f}}},   {"glass", {glass, {0.40f, 0.62f, 0.66f}}},
            {"steel", {steel, {0.22f, 0.24f, 0.27f}}},       {"dirt", {dirt, {0.17f, 0.10f, 0.05f}}}};
}

constexpr std::pair<std::string_view, float Material::*> figures[] = {
    {"density", &Material::density},
    {"youngs_modulus", &Material::youngs_modulus},
    {"tensile_strength", &Material::tensile_strength},
    {"compressive_strength", &Material::compressive_strength},
    {"shear_strength", &Material::shear_strength},
    {"toughness", &Material::toughness},
    {"hardness", &Material::hardness},
    {"least_size", &Material::least_size}};

Materials::const_iterator find_material(const Value& name, const Materials& materials) {
    if (const auto found = materials.find(name.text()); found != materials.end()) return found;
    Value::Names names;
    for (const auto& entry : materials) names.emplace_back(entry.first);
    return materials.find(std::string(name.choice(names)));
}

Vec3 color_of(const Value& value) {
    const std::string text = value.text();
    const std::optional<Vec3> color = text.find(',') == std::string::npos ? parse_color(text) : std::nullopt;
    if (!color) value.refuse("expected a colour such as \"#b5651d\"");
    return *color;
}

/// An entry that is named after a preset starts from that one.
ScriptMaterial parse_material(const Value& entry, const std::string& name, const Materials& known) {
    Value::Names keys{"preset", "color", "max_depth", "pieces_per_hit"};
    for (const auto& figure : figures) keys.push_back(figure.first);
    entry.allow_keys(keys);

    ScriptMaterial material = known.at(known.contains(name) ? name : "concrete");
    if (const auto preset = entry.find("preset")) material = find_material(*preset, known)->second;
    for (const auto& [key, figure] : figures) {
        if (const auto value = entry.find(key)) material.physical.*figure = float(value->number(1e-5, 1e19));
    }
    if (const auto depth = entry.find("max_depth")) material.physical.max_depth = depth->whole(0, 16);
    if (const auto pieces = entry.find("pieces_per_hit")) material.physical.pieces_per_hit = pieces->whole(2, 1000);
    if (const auto color = entry.find("color")) material.color = color_of(*color);
    return material;
}

Materials parse_materials(const std::optional<Value>& entries) {
    const Materials known = presets();
    Materials materials = known;
    if (!entries) return materials;
    for (const std::string& name : entries->keys(scene_limits::materials)) {
        materials.insert_or_assign(name, parse_material((*entries)[name], name, known));
    }
    return materials;
}

std::vector<Box> parse_boxes(const Value& list, std::size_t least, std::size_t most) {
    std::vector<Box> boxes(list.size(least, most));
    for (std::size_t index = 0; index < boxes.size(); ++index) boxes[index] = list.item(index).box();
    return boxes;
}

Rotation parse_rotation(const Value& value) {
    const std::vector<double> q = value.numbers(4);
    const double length = std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (std::abs(length - 1) > 0.02) value.refuse("expected a unit quaternion [x, y, z, w]");
    return {q[0] / length, q[1] / length, q[2] / length, q[3] / length};
}

void parse_matter(const Value& entry, ScriptPart& part) {
    Value::Names keys{"name", "kind", "material", "position", "rotation", "loose", "damage_scale"};
    if (entry["kind"].choice({"solid", "structure"}, {"surface", "terrain", "voxels", "sprite"}) == "structure") {
        keys.emplace_back("blocks");
        entry.allow_keys(keys, {"asset"});
        part.blocks = parse_boxes(entry["blocks"], 1, limits::blocks);
        return;
    }
    keys.insert(keys.end(), {"model", "box"});
    entry.allow_keys(keys);
    if (entry.only_key_of({"model", "box"}) == "model") {
        part.model = entry["model"].text();
    } else {
        part.box = entry["box"].box();
    }
}

ScriptPart parse_part(const Value& entry, const Materials& materials) {
    ScriptPart part;
    parse_matter(entry, part);
    const auto name = entry.find("name");
    part.name = name ? name->text() : entry.place();
    const auto material = entry.find("material");
    part.material = material ? find_material(*material, materials)->first : "concrete";
    part.def.material = materials.at(part.material).physical;
    if (const auto position = entry.find("position")) part.def.placement.position = position->point();
    if (const auto rotation = entry.find("rotation")) part.def.placement.rotation = parse_rotation(*rotation);
    if (const auto loose = entry.find("loose")) part.def.loose = loose->flag();
    if (const auto scale = entry.find("damage_scale")) part.def.damage_scale = float(scale->number(0, 255));
    return part;
}

std::vector<ScriptPart> parse_parts(const Value& list, const Materials& materials) {
    std::vector<ScriptPart> parts(list.size(1, scene_limits::parts));
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        parts[index] = parse_part(list.item(index), materials);
        const std::string& name = parts[index].name;
        if (!names.insert(name).second) list.item(index).refuse("an earlier part is also named " + excerpt(name));
    }
    return parts;
}

std::vector<ScriptEvent> parse_events(const Value& list) {
    const std::size_t count = list.size(0, scene_limits::events);
    std::vector<ScriptEvent> events;
    events.reserve(count);
    for (std::uint32_t number = 0; number < count; ++number) events.push_back(parse_event(list.item(number), number));
    std::sort(events.begin(), events.end(), [](const ScriptEvent& a, const ScriptEvent& b) {
        return std::pair(a.tick, a.number) < std::pair(b.tick, b.number);
    });
    return events;
}

}  // namespace

Script parse_script(std::string_view text) {
    if (text.size() > scene_limits::bytes) throw BadInput("a scene file holds at most 256 MiB");
    const Value root = Value::parse(text);
    root.allow_keys({"$schema", "materials", "anchors", "contact_gap", "stress", "parts", "events"});
    Script script;
    if (const auto stress = root.find("stress")) stress->choice({"off", "as_authored"}, {"physical"});
    if (const auto gap = root.find("contact_gap")) script.contact_gap = float(gap->number(1e-6, 1));
    if (const auto anchors = root.find("anchors")) script.anchors = parse_boxes(*anchors, 0, scene_limits::anchors);
    script.materials = parse_materials(root.find("materials"));
    script.parts = parse_parts(root["parts"], script.materials);
    if (const auto events = root.find("events")) script.events = parse_events(*events);
    return script;
}

}  // namespace sunder::io
