#include "io/scene/parse_grid.h"

#include <charconv>

#include "io/scene/parse_material.h"

namespace sunder::io {

namespace {

constexpr double least_cell = 0.001, largest_cell = 100;

void parse_palette(const Value& entries, const ScriptMaterials& materials, ScriptGrid& grid) {
    const bool is_sprite = grid.kind == ScriptGrid::Kind::sprite;
    for (const std::string& key : entries.keys(256)) {
        const Value entry = entries[key];
        std::uint8_t number = 0;
        std::from_chars(key.data(), key.data() + key.size(), number);
        if (std::to_string(number) != key) entry.refuse("a substance is named by a number from 0 to 255");
        entry.allow_keys(is_sprite ? Value::Names{"health"} : Value::Names{"health", "color", "material"});
        ScriptSubstance& substance = grid.palette[number];
        entry.read("health", 0.001, 1e12, substance.health);
        if (!entry.find("color") && !entry.find("material")) continue;
        if (entry.only_key_of({"color", "material"}) == "color") {
            substance.color = entry["color"].color();
        } else {
            substance.material = find_material(entry["material"], materials)->first;
        }
    }
}

std::vector<Stratum> parse_strata(const Value& list) {
    std::vector<Stratum> strata(list.size(0, 256));
    float depth = 0;
    for (std::size_t index = 0; index < strata.size(); ++index) {
        const Value entry = list.item(index);
        entry.allow_keys({"depth", "substance"});
        depth = static_cast<float>(entry["depth"].number(depth, limits::world_coordinate));
        strata[index] = {depth, static_cast<std::uint8_t>(entry["substance"].whole(0, 255))};
    }
    return strata;
}

void parse_terrain(const Value& entry, Value::Names keys, ScriptPart& part, ScriptGrid& grid) {
    const std::string_view source = entry.only_key_of({"heightmap", "box", "model"});
    keys.insert(keys.end(), {source, "is_interpolated", "uv_density"});
    if (source == "heightmap") keys.emplace_back("size");
    if (source != "model") keys.emplace_back("strata");
    entry.allow_keys(keys);
    if (source == "model") part.model = entry[source].text();
    if (source == "box") part.box = entry[source].box();
    if (source == "heightmap") {
        grid.image = entry[source].text();
        entry["size"].size(3, 3);
        const auto side = [&](std::size_t axis) {
            return static_cast<float>(entry["size"].item(axis).number(least_cell, limits::world_coordinate));
        };
        part.box = {{}, {side(0), side(1), side(2)}};
    }
    if (const auto strata = entry.find("strata")) grid.strata = parse_strata(*strata);
    if (const auto flag = entry.find("is_interpolated")) grid.is_interpolated = flag->flag();
}

void parse_voxels(const Value& entry, Value::Names keys, ScriptPart& part, ScriptGrid& grid) {
    const std::string_view source = entry.only_key_of({"model", "box"});
    keys.insert(keys.end(), {source, "keeps_thin_parts", "uv_density"});
    entry.allow_keys(keys);
    if (source == "model") part.model = entry[source].text();
    if (source == "box") part.box = entry[source].box();
    if (const auto flag = entry.find("keeps_thin_parts")) grid.keeps_thin_parts = flag->flag();
}

void parse_sprite(const Value& entry, Value::Names keys, ScriptGrid& grid) {
    keys.insert(keys.end(), {"image", "substances", "thickness", "collider_tolerance"});
    entry.allow_keys(keys);
    grid.image = entry["image"].text();
    if (const auto substances = entry.find("substances")) grid.substances = substances->text();
    entry.read("thickness", least_cell, largest_cell, grid.thickness);
    entry.read("collider_tolerance", 0, largest_cell, grid.collider_tolerance);
}

}  // namespace

void parse_grid(const Value& entry, Value::Names keys, const ScriptMaterials& materials, ScriptPart& part) {
    using Kind = ScriptGrid::Kind;
    ScriptGrid& grid = part.grid.emplace();
    grid.kind = entry["kind"].enumerator<Kind>({"terrain", "voxels", "sprite"});
    grid.cell = std::array{TerrainDef{}.cell, VoxelDef{}.cell, SpriteDef{}.cell}[static_cast<std::size_t>(grid.kind)];
    keys.insert(keys.end(), {"cell", "palette"});
    if (grid.kind == Kind::terrain) parse_terrain(entry, keys, part, grid);
    if (grid.kind == Kind::voxels) parse_voxels(entry, keys, part, grid);
    if (grid.kind == Kind::sprite) parse_sprite(entry, keys, grid);
    entry.read("cell", least_cell, largest_cell, grid.cell);
    entry.read("uv_density", 1e-3, 1e3, grid.uv_density);
    if (const auto palette = entry.find("palette")) parse_palette(*palette, materials, grid);
}

}  // namespace sunder::io
