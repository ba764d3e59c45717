#include "apps/sandbox/game/content.h"

#include <algorithm>

#include "apps/common/bake/bake_model.h"
#include "apps/sandbox/game/space.h"
#include "io/error.h"
#include "io/files.h"
#include "io/scene/asset_parts.h"
#include "io/scene/parse_material.h"
#include "io/scene/part_maker.h"

namespace sunder::sandbox {

namespace {

Box bounds_of(const io::Scene& scene) {
    const io::Script& script = scene.script;
    glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
    const auto add = [&](const PartDef& part) {
        const Box box = io::placed_bounds(part);
        low = glm::min(low, io::to_glm(box.min));
        high = glm::max(high, io::to_glm(box.max));
    };
    for (const io::ScriptPart& part : script.parts) add(part.def);
    for (std::size_t index = 0; index < scene.set_pieces.size(); ++index) {
        const Asset intact = placed(scene.set_pieces[index].recording->intact, script.set_pieces[index].placement);
        for (const PartDef& part : intact.parts) add(part);
    }
    for (const Vec3 point : scene.ground_mesh.positions) low.y = std::min(low.y, point.y - 0.01f);

    constexpr float deepest_footing = 1;
    std::optional<float> floor;
    for (const Box& anchor : script.anchors) {
        const bool is_under_all = anchor.min.x <= low.x && anchor.min.z <= low.z && anchor.max.x >= high.x &&
                                  anchor.max.z >= high.z && anchor.max.y < high.y;
        if (anchor.max.y <= low.y + (is_under_all ? deepest_footing : script.contact_gap))
            floor = std::max(floor.value_or(-1e9f), anchor.max.y);
    }
    low.y = floor.value_or(low.y);
    return {io::from_glm(low), io::from_glm(high)};
}

io::AssetFile bake_by_recipe(const ContentDef& def, const Drafts& drafts) {
    apps::BakeSettings settings;
    settings.rules = io::naming(def.recipe, [&] { return apps::parse_node_rules(drafts.read(def.recipe)); });
    ThreadPool pool(0);
    Workspace workspace({.tasks = &pool});
    return apps::bake_model(io::read_model(def.file), std::move(settings), workspace);
}

/// An asset with no anchors of its own is stood on a floor.
io::Scene scene_of(const std::filesystem::path& file, const io::AssetFile& baked) {
    io::Scene scene;
    scene.file = file;
    scene.append(baked.wardrobe);
    scene.script.materials = io::parse_materials(std::nullopt);
    scene.script.anchors = baked.asset.anchors;
    for (std::size_t index = 0; index < baked.asset.parts.size(); ++index) {
        io::ScriptPart& part = scene.script.parts.emplace_back();
        part.def = baked.asset.parts[index];
        part.name = part.def.shape.name();
        scene.first_finishes[part.name] = baked.asset.label(index).first_material;
    }
    if (scene.script.anchors.empty()) {
        const auto [low, high] = bounds_of(scene);
        scene.script.anchors.push_back({{low.x - 50, low.y - 1, low.z - 50}, {high.x + 50, low.y, high.z + 50}});
    }
    return scene;
}

Level read_level(const io::Scene& scene, const Drafts& drafts) {
    Level level = io::naming(scene.file, [&] { return parse_level(drafts.read(scene.file)); });
    const auto is_bulldozer = [&](const io::ScriptPart& part) {
        return part.name == level.bulldozer && part.def.loose;
    };
    if (!level.bulldozer.empty() && std::ranges::none_of(scene.script.parts, is_bulldozer))
        throw io::FileError(scene.file, "sandbox.bulldozer: no loose part has that name");
    return level;
}

}  // namespace

Content::Content(const ContentDef& def, const Drafts& drafts) {
    if (!def.recipe.empty()) {
        scene = scene_of(def.file, bake_by_recipe(def, drafts));
    } else if (io::extension_of(def.file) == ".sunder") {
        scene = scene_of(def.file, io::read_asset_file(def.file, def.file.filename().string()));
    } else {
        scene = io::read_scene(def.file, {.read_text = [&](const auto& file) { return drafts.read(file); }});
        level = read_level(scene, drafts);
    }
    bounds = bounds_of(scene);
    for (const DroppedModel& model : def.dropped) add(model);
}

const PartDef& Content::add(const DroppedModel& model) {
    const std::filesystem::path& file = model.file;
    if (scene.script.is_flat) throw io::FileError(file, "a model cannot be added to a flat scene");
    io::ScriptPart part;
    part.name = file.filename().string() + " #" + std::to_string(scene.script.parts.size());
    part.model = std::filesystem::absolute(file).string();
    part.material = "stone";
    part.def = {.material = scene.script.materials.at(part.material).physical, .loose = true};
    io::naming(file, [&] {
        io::PartMaker(scene).make(part);
        const Box own = part.def.shape.bounds();
        const glm::vec3 sides = io::to_glm(own.max) - io::to_glm(own.min);
        const float size = std::max({sides.x, sides.y, sides.z});
        part.def.placement = {};
        if (size > 0.5f && size < 8) return;
        part.scale = io::from_glm(glm::vec3(2 / size));
        io::AssetExpander(scene).scale_and_place(part, {});
    });
    const auto [low, high] = io::placed_bounds(part.def);
    const glm::vec3 foot((low.x + high.x) / 2, low.y - 0.01f, (low.z + high.z) / 2);
    part.def.placement.position = wide(narrow(part.def.placement.position) + narrow(model.at) - foot);
    return scene.script.parts.emplace_back(std::move(part)).def;
}

bool is_playable(const std::filesystem::path& file) {
    const std::string extension = io::extension_of(file);
    return extension == ".json" || extension == ".sunder";
}

}  // namespace sunder::sandbox
