#include "io/scene/parse_part.h"

#include <cmath>

#include "io/scene/parse_geometry.h"
#include "io/scene/parse_grid.h"
#include "io/scene/parse_material.h"

namespace sunder::io {

namespace {

ScriptDecal parse_decal(const Value& entry) {
    entry.allow_keys({"place", "image", "color", "is_on_back"});
    ScriptDecal decal{entry["place"].rectangle()};
    if (entry.only_key_of({"image", "color"}) == "image") {
        decal.image = entry["image"].text();
    } else {
        decal.color = entry["color"].color();
    }
    if (const auto is_on_back = entry.find("is_on_back")) decal.is_on_back = is_on_back->flag();
    return decal;
}

void parse_model_or_box(const Value& entry, std::string& model, Box& box) {
    if (entry.only_key_of({"model", "box"}) == "model") {
        model = entry["model"].text();
    } else {
        box = entry["box"].box();
    }
}

ScriptFitting parse_fitting(const Value& entry) {
    entry.allow_keys({"at", "model", "box", "color"});
    ScriptFitting fitting{entry["at"].flat_point()};
    parse_model_or_box(entry, fitting.model, fitting.box);
    if (const auto color = entry.find("color")) fitting.color = color->color();
    return fitting;
}

template <class T>
std::vector<T> parse_decorations(const std::optional<Value>& list, T (*parse)(const Value&)) {
    if (!list) return {};
    std::vector<T> decorations(list->size(0, limits::decorations));
    for (std::size_t index = 0; index < decorations.size(); ++index) decorations[index] = parse(list->item(index));
    return decorations;
}

void parse_surface(const Value& entry, Value::Names keys, ScriptPart& part) {
    keys.insert(keys.end(), {"thickness", "uv_density", "motif", "decals", "fittings"});
    ScriptSurface& surface = part.surface.emplace();
    if (entry.only_key_of({"outline", "model"}) == "model") {
        keys.emplace_back("model");
        part.model = entry["model"].text();
    } else {
        keys.insert(keys.end(), {"outline", "bend_radius", "u_direction"});
        surface.outline = parse_rings(entry["outline"]);
    }
    entry.allow_keys(keys);
    surface.thickness = static_cast<float>(entry["thickness"].number(1e-4, 10));
    entry.read("bend_radius", 0, limits::world_coordinate, surface.bend_radius);
    entry.read("uv_density", 1e-3, 1e3, surface.uv_density);
    if (const auto direction = entry.find("u_direction")) {
        surface.u_direction = direction->flat_point();
        if (surface.u_direction == Vec2{0, 0}) direction->refuse("a direction cannot be zero");
    }
    if (const auto motif = entry.find("motif")) surface.motif = motif->text();
    surface.decals = parse_decorations(entry.find("decals"), parse_decal);
    surface.fittings = parse_decorations(entry.find("fittings"), parse_fitting);
}

Vec3 parse_scale(const Value& value) {
    if (value.is_list()) value.size(3, 3);
    const auto factor = [&](std::size_t axis) {
        const Value own = value.is_list() ? value.item(axis) : value;
        const double number = own.number(-1000, 1000);
        if (std::abs(number) < 0.001) own.refuse("a scale is from 0.001 to 1,000 in size");
        return static_cast<float>(number);
    };
    return {factor(0), factor(1), factor(2)};
}

void parse_matter(const Value& entry, const ScriptMaterials& materials, ScriptPart& part) {
    Value::Names keys{"name",  "kind",  "material",     "position",   "rotation",
                      "scale", "loose", "damage_scale", "contact_gap"};
    const std::string_view kind =
        entry["kind"].choice({"solid", "structure", "surface", "terrain", "voxels", "sprite", "prefab"});
    if (kind == "terrain" || kind == "voxels" || kind == "sprite") {
        parse_grid(entry, keys, materials, part);
    } else if (kind == "surface") {
        parse_surface(entry, keys, part);
    } else if (kind == "prefab" || (kind == "structure" && entry.find("asset") && !entry.find("blocks"))) {
        keys.insert(keys.end(), {"asset", "anchors"});
        entry.allow_keys(keys);
        part.asset = entry["asset"].text();
        if (const auto anchors = entry.find("anchors")) part.brings_anchors = anchors->flag();
    } else if (kind == "structure") {
        keys.insert(keys.end(), {"blocks", "asset"});
        entry.allow_keys(keys);
        part.blocks = parse_boxes(entry[entry.only_key_of({"blocks", "asset"})], 1, limits::blocks);
    } else {
        keys.insert(keys.end(), {"model", "box"});
        entry.allow_keys(keys);
        parse_model_or_box(entry, part.model, part.box);
    }
}

}  // namespace

ScriptPart parse_part(const Value& entry, const ScriptMaterials& materials) {
    ScriptPart part;
    parse_matter(entry, materials, part);
    part.place = entry.place();
    const auto name = entry.find("name");
    part.name = name ? name->text() : part.place;
    const auto material = entry.find("material");
    part.material = material ? find_material(*material, materials)->first : "concrete";
    part.def.material = materials.at(part.material).physical;
    part.def.placement = parse_placement(entry);
    if (const auto scale = entry.find("scale")) part.scale = parse_scale(*scale);
    if (const auto loose = entry.find("loose")) part.def.loose = loose->flag();
    part.names_material = material.has_value();
    entry.read("contact_gap", 0, 1, part.def.contact_gap);
    entry.read("damage_scale", 0, 255, part.def.damage_scale);
    return part;
}

}  // namespace sunder::io
