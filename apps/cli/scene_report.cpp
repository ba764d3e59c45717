#include "apps/cli/scene_report.h"

#include <fmt/core.h>

#include "apps/cli/floating_report.h"
#include "apps/cli/overload_report.h"
#include "apps/common/playback.h"

namespace sunder::apps {

namespace {

/// In the order in which a Playback builds them.
std::vector<std::string> part_names(const io::Scene& scene) {
    std::vector<std::string> names;
    for (const io::ScriptPart& part : scene.script.parts) {
        if (!part.is_added_later) names.push_back(part.name);
    }
    for (std::size_t index = 0; index < scene.set_pieces.size(); ++index) {
        const Asset& intact = scene.set_pieces[index].recording->intact;
        for (std::size_t part = 0; part < intact.parts.size(); ++part)
            names.push_back(scene.script.set_pieces[index].name + "/" + intact.label(part).name);
    }
    return names;
}

}  // namespace

std::string describe_scene(const io::Scene& scene, bool as_json) {
    PlaybackDef def;
    def.no_physics = true;
    def.threads = 1;
    def.stress = {.mode = StressMode::physical, .role = StressRole::observe};
    Playback playback(scene, def);
    World& world = playback.world();
    while (!world.is_stress_settled()) world.step();
    const std::vector<std::string> names = part_names(scene);
    std::set<const ShapeData*> shapes;
    for (const PartId id : world.parts()) {
        if (const std::optional<PartInfo> part = world.part(id)) shapes.insert(&part->def.shape.data());
    }
    const bool is_module = world.anchors().empty() && !scene.script.ground && scene.set_pieces.empty();
    const std::string floating =
        is_module ? describe_floating(io::asset_of(scene), names, as_json) : describe_floating(world, names, as_json);
    const std::string overloads = describe_overloads(world, names, as_json);
    if (as_json) {
        return fmt::format(R"({{"scene":{},"parts":{},"shapes":{},"anchors":{},"events":{},"floating":{},)"
                           R"("overloaded":{}}})",
                           io::json_string(scene.file.string()), names.size(), shapes.size(), world.anchors().size(),
                           scene.script.events.size(), floating, overloads);
    }
    return fmt::format("{}\n  Parts: {}, of {} shapes. Anchors: {}. Events: {}.\n{}{}", scene.file.string(),
                       names.size(), shapes.size(), world.anchors().size(), scene.script.events.size(), floating,
                       overloads);
}

}  // namespace sunder::apps
