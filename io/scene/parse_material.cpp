#include "io/scene/parse_material.h"

#include "io/patterns.h"

namespace sunder::io {

namespace {

ScriptMaterials presets() {
    using Stock = StockTexture;
    return {{"concrete", {concrete, {0.42f, 0.42f, 0.40f}, Stock::concrete}},
            {"brick", {brick, {0.36f, 0.10f, 0.055f}, Stock::brick, Vec3{0.52f, 0.21f, 0.11f}}},
            {"stone", {stone, {0.48f, 0.42f, 0.35f}}},
            {"wood", {wood, {0.27f, 0.13f, 0.05f}, Stock::wood, Vec3{0.74f, 0.53f, 0.27f}}},
            {"drywall", {drywall, {0.2f, 0.3f, 0.33f}, Stock::drywall, Vec3{0.86f, 0.84f, 0.79f}}},
            {"glass", {glass, {0.40f, 0.62f, 0.66f}, Stock::plain, Vec3{0.62f, 0.88f, 0.82f}}},
            {"steel", {steel, {0.22f, 0.24f, 0.27f}, Stock::steel, Vec3{0.6f, 0.6f, 0.62f}}},
            {"dirt", {dirt, {0.17f, 0.10f, 0.05f}, Stock::earth}}};
}

constexpr std::pair<std::string_view, float sunder::Material::*> figures[] = {
    {"density", &sunder::Material::density},
    {"youngs_modulus", &sunder::Material::youngs_modulus},
    {"tensile_strength", &sunder::Material::tensile_strength},
    {"compressive_strength", &sunder::Material::compressive_strength},
    {"shear_strength", &sunder::Material::shear_strength},
    {"toughness", &sunder::Material::toughness},
    {"hardness", &sunder::Material::hardness},
    {"least_size", &sunder::Material::least_size}};

void parse_cutter(const Value& entry, Cutter& cutter) {
    entry.allow_keys({"kind", "size", "roughness", "corners", "fragments", "motif_size"});
    if (const auto kind = entry.find("kind")) {
        cutter.kind =
            kind->enumerator<Cutter::Kind>({"ellipse", "spline", "polygon", "voronoi", "glass", "grain", "bricks"});
    }
    entry.read("size", 0.01, 100, cutter.size);
    entry.read("roughness", 0, 1, cutter.roughness);
    entry.read("corners", 3, 256, cutter.corners);
    entry.read("fragments", 0, 1000, cutter.fragments);
    entry.read("motif_size", 0.001, 1000, cutter.motif_size);
}

void parse_scars(const Value& entry, Scars& scars) {
    entry.allow_keys({"entry_chip", "exit_chip", "splinters", "rebar"});
    entry.read("entry_chip", 0, 1, scars.entry_chip);
    entry.read("exit_chip", 0, 1, scars.exit_chip);
    entry.read("splinters", 0, 1, scars.splinters);
    entry.read("rebar", 0, limits::surface_size, scars.rebar);
    if (scars.rebar > 0 && scars.rebar < 0.02f) entry["rebar"].refuse("expected 0, or at least 0.02");
}

void parse_cutting(const Value& entry, Cutting& cutting) {
    entry.allow_keys({"bullet", "blast", "impact", "exit_scale", "lace_radius", "lace_corners", "scars"});
    if (const auto cutter = entry.find("bullet")) parse_cutter(*cutter, cutting.bullet);
    if (const auto cutter = entry.find("blast")) parse_cutter(*cutter, cutting.blast);
    if (const auto cutter = entry.find("impact")) parse_cutter(*cutter, cutting.impact);
    entry.read("exit_scale", 0.1, 10, cutting.exit_scale);
    entry.read("lace_radius", 0, 1, cutting.lace_radius);
    entry.read("lace_corners", 16, limits::corners, cutting.lace_corners);
    if (const auto scars = entry.find("scars")) parse_scars(*scars, cutting.scars);
}

void parse_breaking(const Value& entry, Breaking& breaking) {
    entry.allow_keys({"pattern", "noise", "axis", "brick_size"});
    if (const auto pattern = entry.find("pattern")) {
        breaking.pattern = pattern->enumerator<Pattern>({pattern_names.begin(), pattern_names.end()});
    }
    entry.read("noise", 0, 0.5, breaking.noise);
    const auto vector_of = [](const Value& list, double least, double most) {
        list.size(3, 3);
        const auto item = [&](std::size_t index) { return static_cast<float>(list.item(index).number(least, most)); };
        return Vec3{item(0), item(1), item(2)};
    };
    if (const auto axis = entry.find("axis")) breaking.axis = vector_of(*axis, -1e6, 1e6);
    if (const auto size = entry.find("brick_size")) breaking.brick_size = vector_of(*size, 0.001, 1000);
}

void parse_look(const Value& entry, ScriptMaterial& material) {
    if (const auto color = entry.find("color")) material.color = color->color();
    if (const auto color = entry.find("rim_color")) material.rim_color = color->color();
    if (const auto texture = entry.find("texture")) material.texture = texture->text();
    if (const auto stock = entry.find("stock_texture")) {
        material.stock_texture =
            stock->enumerator<StockTexture>({"plain", "concrete", "brick", "wood", "drywall", "steel", "earth"});
    }
}

/// An entry that is named after a preset starts from that one.
ScriptMaterial parse_material(const Value& entry, const std::string& name, const ScriptMaterials& known) {
    Value::Names keys{"preset",  "color",    "rim_color", "texture",        "stock_texture", "is_clear",
                      "cutting", "breaking", "max_depth", "pieces_per_hit", "friction",      "endurance"};
    for (const auto& figure : figures) keys.push_back(figure.first);
    entry.allow_keys(keys);

    ScriptMaterial material = known.at(known.contains(name) ? name : "concrete");
    if (const auto preset = entry.find("preset")) material = find_material(*preset, known)->second;
    for (const auto& [key, figure] : figures) entry.read(key, 1e-5, 1e19, material.physical.*figure);
    entry.read("friction", 0, 2, material.physical.friction);
    entry.read("endurance", 0, 3600, material.physical.endurance);
    entry.read("max_depth", 0, 16, material.physical.max_depth);
    entry.read("pieces_per_hit", 2, 1000, material.physical.pieces_per_hit);
    if (const auto is_clear = entry.find("is_clear")) material.physical.is_clear = is_clear->flag();
    if (const auto cutting = entry.find("cutting")) parse_cutting(*cutting, material.physical.cutting);
    if (const auto breaking = entry.find("breaking")) parse_breaking(*breaking, material.physical.breaking);
    parse_look(entry, material);
    return material;
}

}  // namespace

ScriptMaterials::const_iterator find_material(const Value& name, const ScriptMaterials& materials) {
    if (const auto found = materials.find(name.text()); found != materials.end()) return found;
    Value::Names names;
    for (const auto& entry : materials) names.emplace_back(entry.first);
    return materials.find(std::string(name.choice(names)));
}

ScriptMaterials parse_materials(const std::optional<Value>& entries) {
    const ScriptMaterials known = presets();
    ScriptMaterials materials = known;
    if (!entries) return materials;
    for (const std::string& name : entries->keys(scene_limits::materials)) {
        materials.insert_or_assign(name, parse_material((*entries)[name], name, known));
    }
    return materials;
}

}  // namespace sunder::io
