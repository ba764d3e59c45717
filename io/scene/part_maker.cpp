#include "io/scene/part_maker.h"

#include <fmt/core.h>

#include <limits>

#include "io/motif.h"
#include "io/require.h"
#include "io/scene/islands.h"
#include "io/scene/placing.h"

namespace sunder::io {

namespace {

constexpr float opacity_of_clear_matter = 0.22f;

Vec4 opaque(Vec3 color) {
    return {color.x, color.y, color.z, 1};
}

MaterialId next_id(const std::vector<Finish>& finishes) {
    return static_cast<MaterialId>(finishes.size());
}

Mesh mesh_of(const Box& box) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        const int across = 1 << (axis + 1) % 3, up = 1 << (axis + 2) % 3;
        for (const int side : {0, 1}) {
            const auto first = static_cast<std::uint32_t>(mesh.positions.size());
            glm::vec3 normal(0);
            normal[axis] = side == 0 ? -1 : 1;
            for (const int corner : {0, side == 0 ? up : across, across | up, side == 0 ? across : up}) {
                mesh.positions.push_back(from_glm(corner_of(box, side << axis | corner)));
                mesh.normals.push_back(from_glm(normal));
            }
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
        }
    }
    mesh.materials.assign(12, 0);
    return mesh;
}

/// From a point on the front of a surface with an outline to the shape's frame.
glm::dmat4 frame_on_front(const ScriptSurface& surface, Vec2 at) {
    const double radius = surface.bend_radius;
    const double angle = radius > 0 ? at.x / radius : 0;
    const glm::dvec3 out(std::sin(angle), 0, std::cos(angle));
    const glm::dvec3 back = radius > 0 ? glm::dvec3(0, at.y, -radius) + out * radius : glm::dvec3(at.x, at.y, 0);
    return {glm::dvec4(out.z, 0, -out.x, 0), glm::dvec4(0, 1, 0, 0), glm::dvec4(out, 0),
            glm::dvec4(back + out * double{surface.thickness}, 1)};
}

}  // namespace

void PartMaker::make(ScriptPart& part) {
    shape_name_ = scene_.nesting.prefix + part.name;
    std::vector<Finish> finishes;
    part.grid ? make_grid(part, *part.grid, finishes) : make_meshed(part, finishes);
    scene_.first_finishes[shape_name_] = place_finishes(finishes);
}

void PartMaker::make_meshed(ScriptPart& part, std::vector<Finish>& finishes) {
    const Coat& coat = coat_of(part.material);
    if (part.model.empty()) {
        finishes.push_back(coat.outside);
    } else {
        add_model_finishes(part.model, coat.outside, finishes);
        placed_model(part);
    }
    finishes.push_back(coat.rim);
    if (part.surface) {
        make_surface(part, finishes);
    } else if (part.blocks.empty()) {
        make_solid(part);
    } else {
        require(make_shape(StructureDef{.name = shape_name_, .blocks = part.blocks}, part.def.shape));
    }
}

void PartMaker::make_ground(const ScriptGround& entry) {
    std::vector<Finish> finishes;
    add_model_finishes(entry.model, coat_of("dirt").outside, finishes);
    for (Finish& finish : finishes) {
        if (!entry.material.empty()) finish.material = coat_of(entry.material).outside.material;
    }
    const MaterialId first = place_finishes(finishes);
    const Model& model = model_named(entry.model);
    append_finished(scene_, model.mesh.view(), first, to_matrix({model.origin}), scene_.ground_mesh);
}

const Model& PartMaker::model_named(const std::string& name) {
    if (const auto found = models_.find(name); found != models_.end()) return found->second;
    Model model = read_model(scene_.input(name));
    first_materials_[name] = append_look(scene_.look, model.look);
    for (const std::string& warning : model.warnings) scene_.warnings.push_back(fmt::format("{}: {}", name, warning));
    return models_.emplace(name, std::move(model)).first->second;
}

const Model& PartMaker::placed_model(ScriptPart& part) {
    const Model& model = model_named(part.model);
    part.def.placement.position = from_glm(moved(part.def.placement, model.origin));
    return model;
}

int PartMaker::image_named(const std::string& name) {
    if (const auto found = images_.find(name); found != images_.end()) return found->second;
    return images_[name] = add_image(scene_.look, read_image(scene_.input(name)));
}

Finish PartMaker::finish_of(const Material& material) {
    return {.material = add_material(scene_.look, material), .normals = true, .uv_sets = 1};
}

const PartMaker::Coat& PartMaker::coat_of(const std::string& material) {
    if (const auto found = coats_.find(material); found != coats_.end()) return found->second;
    const ScriptMaterial& own = scene_.script.materials.at(material);
    Material outside{.name = material, .color = opaque(own.color)};
    if (!own.texture.empty()) {
        outside.color = {1, 1, 1, 1};
        outside.color_map.image = image_named(own.texture);
    }
    Material rim{.name = material + " rim", .color = opaque(own.rim_color.value_or(own.color))};
    if (own.physical.is_clear) {
        outside.color.w = opacity_of_clear_matter;
        outside.alpha = Alpha::blend;
        outside.roughness = rim.roughness = 0.15f;
        rim.emission = from_glm(glm::vec3(to_glm(rim.color)) * 0.35f);  // A crack catches light from inside the pane.
    }
    const Coat coat{finish_of(outside), finish_of(rim)};
    if (own.texture.empty()) scene_.stock_uses.push_back({coat.outside.material, own.stock_texture, false});
    scene_.stock_uses.push_back({coat.rim.material, own.stock_texture, true});
    return coats_[material] = coat;
}

void PartMaker::make_solid(ScriptPart& part) {
    SolidDef def{.name = shape_name_, .box = part.box};
    std::vector<MaterialId> cutouts;
    if (!part.model.empty()) {
        const Model& model = model_named(part.model);
        cutouts = cutouts_of(model);
        def.mesh = model.mesh.view();
        def.inside = next_id(model.finishes);
        def.cutouts = cutouts;
    }
    require(make_shape(def, part.def.shape));
}

/// `finishes` ends with that of the rim.
void PartMaker::make_surface(ScriptPart& part, std::vector<Finish>& finishes) {
    if (!part.surface) return;
    const ScriptSurface& surface = *part.surface;
    const std::vector<Ring> outline = views_of(surface.outline);
    SurfaceDef def{.name = shape_name_,
                   .outline = outline,
                   .thickness = surface.thickness,
                   .bend_radius = surface.bend_radius,
                   .rim = static_cast<MaterialId>(finishes.size() - 1),
                   .uv_density = surface.uv_density,
                   .u_direction = surface.u_direction};
    if (!part.model.empty()) def.mesh = model_named(part.model).mesh.view();
    if (!surface.motif.empty()) {
        if (!motifs_.contains(surface.motif)) motifs_.emplace(surface.motif, read_motif(scene_.input(surface.motif)));
        def.motif = &motifs_.at(surface.motif);
    }
    std::vector<Decal> decals(surface.decals.size());
    for (std::size_t index = 0; index < decals.size(); ++index)
        decals[index] = make_decal(surface.decals[index], finishes);
    std::vector<Mesh> meshes(surface.fittings.size());
    std::vector<Fitting> fittings(meshes.size());
    for (std::size_t index = 0; index < fittings.size(); ++index) {
        meshes[index] = make_fitting(surface.fittings[index], surface, finishes);
        fittings[index] = {surface.fittings[index].at, meshes[index].view()};
    }
    def.decals = decals;
    def.fittings = fittings;
    require(make_shape(def, part.def.shape));
}

Decal PartMaker::make_decal(const ScriptDecal& decal, std::vector<Finish>& finishes) {
    Material material{.name = "decal", .color = opaque(decal.color)};
    if (!decal.image.empty()) {
        material.color = {1, 1, 1, 1};
        material.alpha = Alpha::mask;
        material.color_map = {.image = image_named(decal.image), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
    }
    const MaterialId id = next_id(finishes);
    finishes.push_back(finish_of(material));
    return {.place = decal.place, .material = id, .is_on_back = decal.is_on_back};
}

Mesh PartMaker::make_fitting(const ScriptFitting& fitting, const ScriptSurface& surface,
                             std::vector<Finish>& finishes) {
    const MaterialId first = next_id(finishes);
    const Finish plain = finish_of({.name = "fitting", .color = opaque(fitting.color), .roughness = 0.5f});
    Mesh mesh = fitting.model.empty() ? mesh_of(fitting.box) : model_named(fitting.model).mesh;
    if (fitting.model.empty()) {
        finishes.push_back(plain);
    } else {
        add_model_finishes(fitting.model, plain, finishes);
    }
    if (mesh.materials.empty()) mesh.materials.assign(mesh.indices.size() / 3, 0);
    for (MaterialId& id : mesh.materials) id += first;
    if (surface.outline.empty()) return mesh;

    const glm::dmat4 frame = frame_on_front(surface, fitting.at);
    const glm::mat3 turn(frame);
    for (Vec3& point : mesh.positions) point = from_glm(glm::vec3(moved(frame, to_glm(point))));
    for (Vec3& normal : mesh.normals) normal = from_glm(turn * to_glm(normal));
    for (Vec4& tangent : mesh.tangents) {
        const glm::vec3 turned = turn * glm::vec3(to_glm(tangent));
        tangent = {turned.x, turned.y, turned.z, tangent.w};
    }
    return mesh;
}

void PartMaker::add_model_finishes(const std::string& name, const Finish& fallback, std::vector<Finish>& finishes) {
    for (Finish finish : model_named(name).finishes) {
        if (finish.material != none) finish.material += first_materials_.at(name);
        if (finish.material == none && !finish.colors) finish.material = fallback.material;
        finishes.push_back(finish);
    }
}

/// Parts that look alike share a run of the scene's finishes.
MaterialId PartMaker::place_finishes(const std::vector<Finish>& finishes) {
    const auto [entry, is_new] = first_finishes_.try_emplace(finishes, next_id(scene_.finishes));
    if (is_new) scene_.finishes.insert(scene_.finishes.end(), finishes.begin(), finishes.end());
    if (scene_.finishes.size() > std::numeric_limits<MaterialId>::max()) {
        throw BadInput("the scene has more than 65,535 render materials");
    }
    return entry->second;
}

}  // namespace sunder::io
