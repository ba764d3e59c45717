#include "apps/sandbox/scene/overlays.h"

#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

const glm::vec4 anchor_color(0.05f, 0.45f, 1, 1), sound_color(0.02f, 0.8f, 0.05f, 1), spent_color(1, 0.02f, 0.01f, 1);

void add_line(Bodies& out, std::uint32_t body, glm::vec3 from, glm::vec3 to, glm::vec4 color) {
    for (const glm::vec3& end : {from, to}) {
        out.lines.push_back(static_cast<std::uint32_t>(out.vertices.size()));
        out.vertices.push_back({.position = end, .color = color, .body = body});
    }
}

}  // namespace

void add_bond_lines(const World& world, const IslandBodies& islands, Bodies& out) {
    for (const PartId part : world.parts()) {
        for (const BondInfo& bond : world.bonds(part)) {
            const bool is_to_anchor = bond.b.part == PartId{};
            const glm::vec4 color = is_to_anchor ? anchor_color : glm::mix(spent_color, sound_color, bond.health);
            for (const PieceId end : {bond.a, bond.b}) {
                const std::optional<PieceInfo> piece = end.part == part ? world.piece(end) : std::nullopt;
                if (!piece) continue;
                add_line(out, islands.body_of(piece->island), io::to_glm(bond.centroid),
                         io::to_glm(piece->mass.centroid), color);
            }
        }
    }
}

void add_anchor_lines(const World& world, const Bounds& region, Bodies& out) {
    const auto cut = [&](Vec3 point) { return io::from_glm(glm::clamp(io::to_glm(point), region.low, region.high)); };
    for (const AnchorId id : world.anchors()) {
        const Box whole = world.anchor(id).value_or(Box{});
        const Box box{cut(whole.min), cut(whole.max)};
        if (box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z) continue;
        for (int corner = 0; corner < 8; ++corner) {
            for (const int axis : {1, 2, 4}) {
                if ((corner & axis) != 0) continue;
                add_line(out, 0, io::corner_of(box, corner), io::corner_of(box, corner | axis), anchor_color);
            }
        }
    }
}

}  // namespace sunder::sandbox
