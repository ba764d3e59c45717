#include "apps/sandbox/scene/overlays.h"

#include <algorithm>
#include <array>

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

glm::vec4 color_of_usage(float usage) {
    const std::array scale{glm::vec4(0.01f, 0.06f, 0.6f, 1), sound_color, glm::vec4(1, 0.75f, 0, 1), spent_color};
    const float place = 3 * std::min(usage, 0.9999f);
    const auto step = static_cast<std::size_t>(place);
    return glm::mix(scale[step], scale[step + 1], place - float(step));
}

/// The nearer it is to failing, the more of the section its squares fill.
void add_stress_mark(Bodies& out, std::uint32_t body, const BondStress& stress) {
    const glm::vec3 at = io::to_glm(stress.at), normal = io::to_glm(stress.normal);
    const glm::vec3 up = std::abs(normal.y) < 0.7f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
    const glm::vec3 across = glm::normalize(glm::cross(normal, up)), along = glm::cross(normal, across);
    const std::array corners{across + along, across - along, -across - along, along - across};
    const int squares = 1 + static_cast<int>(4 * std::min(stress.usage, 1.0f));
    for (int square = 1; square <= squares; ++square) {
        const float half = 0.09f * float(square) * std::sqrt(stress.area);
        for (std::size_t corner = 0; corner < 4; ++corner) {
            add_line(out, body, at + half * corners[corner], at + half * corners[(corner + 1) % 4],
                     color_of_usage(stress.usage));
        }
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

void add_stress_lines(const World& world, const IslandBodies& islands, Bodies& out) {
    std::vector<IslandId> ids{ground};
    ids.insert(ids.end(), world.bodies().begin(), world.bodies().end());
    for (const IslandId id : ids) {
        const std::span<const BondStress> found = world.stresses(id);
        std::vector<BondStress> stresses(found.begin(), found.end());
        std::ranges::sort(stresses, {}, &BondStress::usage);  // The worst are drawn on top.
        for (const BondStress& stress : stresses) add_stress_mark(out, islands.body_of(id), stress);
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
