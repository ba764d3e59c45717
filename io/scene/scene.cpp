#include "io/scene/scene.h"

#include <fmt/core.h>

#include <limits>

#include "io/files.h"
#include "io/require.h"
#include "io/scene/asset_parts.h"
#include "io/scene/part_maker.h"
#include "io/scene/placing.h"
#include "io/text.h"

namespace sunder::io {

namespace {

/// Does `work`, and names the entry of the file in what it throws.
template <class Work>
void naming_entry(const Scene& scene, const std::string& place, const std::string& name, Work work) {
    try {
        work();
    } catch (const std::exception& error) {
        throw FileError(scene.file,
                        fmt::format("{}{}: {}", place, name == place ? "" : " " + excerpt(name), error.what()));
    }
}

void make_parts(Scene& scene, PartMaker& maker, AssetExpander& expander) {
    std::vector<ScriptPart>& parts = scene.script.parts;
    std::vector<std::size_t> firsts{0};
    for (ScriptPart& part : std::exchange(parts, {})) {
        naming_entry(scene, part.place, part.name, [&] {
            if (!part.asset.empty()) return expander.expand(part, parts);
            const bool is_scaled = part.scale != Vec3{1, 1, 1};
            const Transform placement = is_scaled ? std::exchange(part.def.placement, {}) : Transform{};
            maker.make(part);
            if (is_scaled) expander.scale_and_place(part, placement);
            parts.push_back(std::move(part));
        });
        firsts.push_back(parts.size());
    }
    renumber_events(scene.script.events, firsts);
}

void anchor_to_ground(Scene& scene, float gap) {
    std::vector<PartDef> parts;
    parts.reserve(scene.script.parts.size());
    for (const ScriptPart& part : scene.script.parts) parts.push_back(part.def);
    for (std::size_t index = 0; index < scene.set_pieces.size(); ++index) {
        const Asset own = placed(scene.set_pieces[index].recording->intact, scene.script.set_pieces[index].placement);
        parts.insert(parts.end(), own.parts.begin(), own.parts.end());
    }
    require(find_anchors(parts, {.mesh = scene.ground_mesh.view(), .gap = gap}, scene.script.anchors));
}

}  // namespace

Scene read_scene(const std::filesystem::path& file, const Nesting& nesting) {
    Scene scene;
    scene.file = file;
    scene.nesting = nesting;
    scene.script =
        naming(file, [&] { return parse_script(nesting.read_text ? nesting.read_text(file) : read_file(file)); });
    PartMaker maker(scene);
    AssetExpander expander(scene);
    make_parts(scene, maker, expander);
    for (const ScriptSetPiece& entry : scene.script.set_pieces)
        naming_entry(scene, entry.place, entry.name, [&] { expander.add_set_piece(entry); });
    if (const std::optional<ScriptGround>& entry = scene.script.ground) {
        naming_entry(scene, "ground", "ground", [&scene, &maker, &own = *entry] {
            maker.make_ground(own);
            anchor_to_ground(scene, own.gap);
        });
    }
    return scene;
}

Asset asset_of(const Scene& scene) {
    Asset asset{.anchors = scene.script.anchors};
    for (const ScriptPart& part : scene.script.parts) {
        if (part.is_added_later) continue;
        float& gap = asset.parts.emplace_back(part.def).contact_gap;
        if (scene.script.contact_gap > WorldDef{}.contact_gap) gap = std::max(gap, scene.script.contact_gap);
        asset.labels.push_back({part.name, scene.first_finishes.find(part.def.shape.name())->second});
    }
    return asset;
}

Box placed_bounds(const PartDef& part) {
    const glm::dmat4 placement = to_matrix(part.placement);
    glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = moved(placement, corner_of(part.shape.bounds(), corner));
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {from_glm(low), from_glm(high)};
}

}  // namespace sunder::io
