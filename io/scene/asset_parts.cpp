#include "io/scene/asset_parts.h"

#include <algorithm>

#include "io/asset_file.h"
#include "io/files.h"
#include "io/require.h"

namespace sunder::io {

void AssetExpander::expand(const ScriptPart& part, std::vector<ScriptPart>& out) {
    Asset asset;
    require(kit_.place(asset_named(part.asset), {part.def.placement, part.scale, part.def.contact_gap}, asset));
    if (out.size() + asset.parts.size() > scene_limits::parts) throw BadInput("the scene has more than 100,000 parts");
    note_finishes(asset);
    for (std::size_t index = 0; index < asset.parts.size(); ++index) {
        ScriptPart& own = out.emplace_back(part);
        own.def = asset.parts[index];
        own.def.loose = own.def.loose || part.def.loose;
        own.def.damage_scale = std::min(own.def.damage_scale * part.def.damage_scale, 255.0f);
        if (part.names_material) own.def.material = part.def.material;
        const std::string& label = asset.labels[index].name;
        if (asset.parts.size() > 1) own.name += label.empty() ? "#" + std::to_string(index) : "/" + label;
    }
    if (part.def.loose || !part.brings_anchors) return;
    std::vector<Box>& anchors = scene_.script.anchors;
    if (anchors.size() + asset.anchors.size() > scene_limits::parts)
        throw BadInput("with those of its assets, the scene has more than 100,000 anchors");
    anchors.insert(anchors.end(), asset.anchors.begin(), asset.anchors.end());
}

void AssetExpander::scale_and_place(ScriptPart& part, const Transform& placement) {
    const PartLabel label{.first_material = scene_.first_finishes.find(part.def.shape.name())->second};
    const float gap = part.def.contact_gap;
    Asset asset;
    require(kit_.place({.parts = {part.def}, .labels = {label}}, {placement, part.scale}, asset));
    note_finishes(asset);
    part.def = asset.parts[0];
    part.def.contact_gap = gap;
}

void AssetExpander::add_set_piece(const ScriptSetPiece& entry) {
    SceneSetPiece& own = set_pieces_[entry.file];
    if (own.recording == nullptr) {
        SetPieceFile file = read_set_piece_file(scene_.input(entry.file), scene_.nesting.prefix + entry.file);
        own.first_finish = scene_.append(file.wardrobe);
        note_finishes(file.set_piece.intact, own.first_finish);
        note_finishes(file.set_piece.aftermath, own.first_finish);
        own.recording = std::make_shared<SetPiece>(std::move(file.set_piece));
    }
    scene_.set_pieces.push_back(own);
}

void AssetExpander::note_finishes(const Asset& asset, MaterialId first) {
    for (std::size_t index = 0; index < asset.parts.size(); ++index) {
        scene_.first_finishes[std::string(asset.parts[index].shape.name())] =
            static_cast<MaterialId>(first + asset.label(index).first_material);
    }
}

const Asset& AssetExpander::asset_named(const std::string& name) {
    if (const auto found = assets_.find(name); found != assets_.end()) return found->second;
    const std::filesystem::path path = scene_.input(name);
    AssetFile file = extension_of(path) == ".json" ? read_inner_scene(path, name)
                                                   : read_asset_file(path, scene_.nesting.prefix + name);
    const MaterialId first = scene_.append(file.wardrobe);
    for (PartLabel& label : file.asset.labels) label.first_material += first;
    return assets_.emplace(name, std::move(file.asset)).first->second;
}

AssetFile AssetExpander::read_inner_scene(const std::filesystem::path& file, const std::string& name) {
    Nesting nesting{scene_.nesting.prefix + name + "/", scene_.nesting.outer, scene_.nesting.read_text};
    nesting.outer.push_back(resolved(scene_.file));
    const std::filesystem::path own = resolved(file);
    if (std::find(nesting.outer.begin(), nesting.outer.end(), own) != nesting.outer.end())
        throw FileError(file, "it is placed in itself");
    if (nesting.outer.size() > scene_limits::nesting) throw FileError(file, "scenes nest at most 16 deep");
    const Scene inner = read_scene(file, nesting);
    scene_.inputs.insert(inner.inputs.begin(), inner.inputs.end());
    for (const std::string& warning : inner.warnings) scene_.warnings.push_back((name + ": ").append(warning));
    if (!inner.set_pieces.empty()) scene_.warnings.push_back(name + ": the set pieces of a placed scene are left out");
    return {asset_of(inner), inner};
}

void renumber_events(std::vector<ScriptEvent>& events, std::span<const std::size_t> firsts) {
    std::vector<ScriptEvent> all;
    all.reserve(events.size());
    const auto repeat = [&]<class Change>(const ScriptEvent& event, const Change* change) {
        for (std::size_t part = change != nullptr ? firsts[change->part] : 0;
             change != nullptr && part < firsts[change->part + 1]; ++part) {
            all.push_back({event.tick, event.number, Change{part}});
        }
        return change != nullptr;
    };
    for (ScriptEvent& event : events) {
        if (Filling* filling = std::get_if<Filling>(&event.action); filling != nullptr && filling->part)
            filling->part = firsts[*filling->part];
        if (!repeat(event, std::get_if<AddPart>(&event.action)) &&
            !repeat(event, std::get_if<RemovePart>(&event.action))) {
            all.push_back(std::move(event));
        }
    }
    events = std::move(all);
}

}  // namespace sunder::io
