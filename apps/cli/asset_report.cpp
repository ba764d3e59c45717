#include "apps/cli/asset_report.h"

#include <fmt/format.h>

#include "apps/cli/floating_report.h"
#include "io/look.h"

namespace sunder::apps {

namespace {

std::string baked_members(const BakeInfo& info) {
    return fmt::format(R"(,"chunks":[{}],"states":{},"support_level":{},"leaves":{},"bonds":{},"groups":{},"hulls":{},)"
                       R"("triangles":{},"leaves_break":{})",
                       fmt::join(info.chunks, ","), info.states, info.support_level, info.leaves, info.bonds,
                       info.groups, info.hulls, info.triangles, info.leaves_break);
}

std::string baked_lines(const BakeInfo& info) {
    return fmt::format(
        "    Chunks by level  {}{}\n"
        "    Pieces           {} when intact, {} at most{}\n"
        "    Bonds            {} between leaves, which hold together in {}\n"
        "    Geometry         {} triangles, {} hulls\n",
        fmt::join(info.chunks, ", "), info.states > 0 ? fmt::format(" (damage states: the first {})", info.states) : "",
        info.pieces, info.leaves, info.leaves_break ? " before they break at run time" : "", info.bonds,
        info.groups == 1 ? "one group" : fmt::format("{} groups", info.groups), info.triangles, info.hulls);
}

std::string describe_part(const std::string& name, const PartDef& part, std::span<const PieceInfo> pieces,
                          bool as_json) {
    double volume = 0;
    for (const PieceInfo& piece : pieces) volume += piece.mass.volume;
    const std::optional<BakeInfo> info = describe(part.shape);
    if (as_json) {
        return fmt::format(R"({{"name":{},"kind":"{}","material":{},"volume":{},"pieces":{}{}}})",
                           io::json_string(name), part.shape.kind(), part.material.id, volume, pieces.size(),
                           info ? baked_members(*info) : "");
    }
    return fmt::format("  {}: a {} of material {}, {:.4g} m³, {:.4g} kg\n{}", name, part.shape.kind(), part.material.id,
                       volume, volume * part.material.density, info ? baked_lines(*info) : "");
}

}  // namespace

std::string describe_asset(const std::filesystem::path& file, const Asset& asset, bool as_json) {
    World alone;
    add_instance(alone, asset);
    alone.step();
    std::vector<std::string> names, parts;
    for (std::uint32_t index = 0; index < asset.parts.size(); ++index) {
        const std::string name = asset.label(index).name;
        names.push_back(name.empty() ? fmt::format("part {}", index) : name);
        parts.push_back(describe_part(names.back(), asset.parts[index], alone.pieces(PartId{index + 1}), as_json));
    }
    const std::string floating =
        asset.anchors.empty() ? describe_floating(asset, names, as_json) : describe_floating(alone, names, as_json);
    if (as_json) {
        return fmt::format(R"({{"asset":{},"parts":[{}],"anchors":{},"loose_bodies":{},"floating":{}}})",
                           io::json_string(file.string()), fmt::join(parts, ","), asset.anchors.size(),
                           alone.bodies().size(), floating);
    }
    return fmt::format("{}\n{}  Anchors: {}.\n{}", file.string(), fmt::join(parts, ""), asset.anchors.size(), floating);
}

std::string describe_set_piece(const std::filesystem::path& file, const SetPiece& set_piece, bool as_json) {
    std::size_t triangles = 0, keys = 0;
    for (const Clip& clip : set_piece.clips) {
        triangles += clip.mesh.materials.size();
        keys += clip.keys.size();
    }
    if (as_json) {
        return fmt::format(R"({{"set_piece":{},"parts":{},"frames":{},"clips":{},"triangles":{},"keys":{}}})",
                           io::json_string(file.string()), set_piece.intact.parts.size(), set_piece.frames,
                           set_piece.clips.size(), triangles, keys);
    }
    return fmt::format("{}\n  Parts: {}. Frames: {}. Clips: {}, with {} triangles and {} keys.\n", file.string(),
                       set_piece.intact.parts.size(), set_piece.frames, set_piece.clips.size(), triangles, keys);
}

}  // namespace sunder::apps
