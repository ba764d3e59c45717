#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

constexpr auto shape_from = [](const auto& def, Shape& out) { return make_shape(def, out); };

}  // namespace

const sunder_material* sunder_preset_material(sunder_preset preset) {
    static const auto presets = [] {
        constexpr std::array natives{concrete, brick, stone, wood, drywall, glass, steel, dirt};
        std::array<sunder_material, natives.size()> all{};
        for (const Material& material : natives) Writer{}(all[material.id - 1], material);
        return all;
    }();
    return preset >= 1 && preset <= presets.size() ? &presets[preset - 1] : nullptr;
}

sunder_status sunder_shape_create_solid(const sunder_solid_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_create_structure(const sunder_structure_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_create_surface(const sunder_surface_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_create_terrain(const sunder_terrain_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_create_voxels(const sunder_voxel_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_create_sprite(const sunder_sprite_def* def, sunder_shape* out) {
    return Call(__func__).make(out, shape_from, def);
}

sunder_status sunder_shape_destroy(sunder_shape shape) {
    return Call(__func__).destroy(shape);
}

sunder_status sunder_shape_get_name(sunder_shape shape, const char** out) {
    return Call(__func__).ask(out, &Shape::name, shape);
}

sunder_status sunder_shape_get_kind(sunder_shape shape, const char** out) {
    return Call(__func__).ask(out, &Shape::kind, shape);
}

sunder_status sunder_shape_get_hash(sunder_shape shape, uint64_t* out) {
    return Call(__func__).ask(out, &Shape::hash, shape);
}

sunder_status sunder_shape_get_bounds(sunder_shape shape, sunder_box* out) {
    return Call(__func__).ask(out, &Shape::bounds, shape);
}

sunder_status sunder_shape_get_highest_material(sunder_shape shape, sunder_material_id* out) {
    return Call(__func__).ask(out, &Shape::highest_material, shape);
}
