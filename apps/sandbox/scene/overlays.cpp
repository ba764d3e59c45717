#include "apps/sandbox/scene/overlays.h"

#include <algorithm>
#include <array>

#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

constexpr glm::vec4 anchor_color(0.05f, 0.45f, 1, 1), sound_color(0.02f, 0.8f, 0.05f, 1),
    spent_color(1, 0.02f, 0.01f, 1);

glm::vec4 color_of_number(std::uint32_t number) {
    const float hue = static_cast<float>(number * 2'654'435'769U) * 0x1p-32f;
    return {glm::pow(0.6f + 0.38f * glm::cos(6.2832f * (hue + glm::vec3(0, 0.33f, 0.67f))), glm::vec3(2.2f)), 0.6f};
}

std::vector<IslandId> all_islands(const World& world) {
    std::vector<IslandId> ids{ground};
    ids.insert(ids.end(), world.bodies().begin(), world.bodies().end());
    return ids;
}

/// Adds the triangle that begins at the index `first`.
void add_face(Bodies& out, std::uint32_t body, const MeshView& mesh, std::size_t first, const glm::dmat4& place,
              glm::vec4 color) {
    for (const std::uint32_t index : mesh.indices.subspan(first, 3)) {
        out.triangles[io::none].push_back(static_cast<std::uint32_t>(out.vertices.size()));
        out.vertices.push_back(
            {.position = io::moved(place, io::to_glm(mesh.positions[index])), .color = color, .body = body});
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
            out.add_line(body, at + half * corners[corner], at + half * corners[(corner + 1) % 4],
                         color_of_usage(stress.usage));
        }
    }
}

void add_bond_lines(const World& world, const IslandBodies& islands, Bodies& out) {
    for (const PartId part : world.parts()) {
        for (const BondInfo& bond : world.bonds(part)) {
            const bool is_to_anchor = bond.b.part == PartId{};
            const glm::vec4 color = is_to_anchor ? anchor_color : glm::mix(spent_color, sound_color, bond.health);
            for (const PieceId end : {bond.a, bond.b}) {
                const std::optional<PieceInfo> piece = end.part == part ? world.piece(end) : std::nullopt;
                if (!piece) continue;
                out.add_line(islands.body_of(piece->island), io::to_glm(bond.centroid),
                             io::to_glm(piece->mass.centroid), color);
            }
        }
    }
}

void add_stress_lines(const World& world, const IslandBodies& islands, Bodies& out) {
    for (const IslandId id : all_islands(world)) {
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
                out.add_line(0, io::corner_of(box, corner), io::corner_of(box, corner | axis), anchor_color);
            }
        }
    }
}

/// All the pieces of a part in colours of their own, or only one, in white.
void add_piece_faces(const World& world, const IslandBodies& islands, PartId id, std::optional<PieceId> only,
                     Bodies& out) {
    const std::optional<PartInfo> part = world.part(id);
    if (!part) return;
    const glm::dmat4 place = io::to_matrix(part->def.placement);
    const PartMesh& whole = world.part_mesh(id);
    const MeshView mesh = whole.mesh.view();
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::uint32_t index = whole.vertex_pieces[mesh.indices[first]];
        const PieceId piece = whole.pieces[index];
        if (only && piece != *only) continue;
        const glm::vec4 color = color_of_number(piece.number + 977 * static_cast<std::uint32_t>(id));
        add_face(out, islands.body_of(whole.islands[index]), mesh, first, place,
                 only ? glm::vec4(1, 1, 1, 0.7f) : color);
    }
}

void add_tile_faces(const World& world, Bodies& out) {
    for (const MeshId id : world.meshes(ground)) {
        const std::optional<PartInfo> part = id.tile == 0 ? std::nullopt : world.part(id.part);
        if (!part) continue;
        const glm::dmat4 place = io::to_matrix(part->def.placement);
        const MeshView mesh = world.mesh(id);
        const glm::vec4 color = color_of_number(id.tile + 977 * static_cast<std::uint32_t>(id.part));
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
            add_face(out, 0, mesh, first, place, color);
    }
}

void add_navigation_lines(const Bot& bot, Bodies& out) {
    const auto add = [&](Vec3 from, Vec3 to, glm::vec4 color) {
        out.add_line(0, io::to_glm(from), io::to_glm(to), color);
    };
    const std::vector<Vec3> ends = bot.mesh().edges();
    for (std::size_t end = 0; end < ends.size(); end += 2) add(ends[end], ends[end + 1], {0, 0.5f, 1, 0.55f});
    const auto add_ribbon = [&](Vec3 from, Vec3 to, glm::vec4 color) {
        for (int strand = 1; strand <= 12; ++strand) {
            const float lift = 0.015f * static_cast<float>(strand);
            add({from.x, from.y + lift, from.z}, {to.x, to.y + lift, to.z}, color);
        }
    };
    for (const recast::Link& link : bot.mesh().links()) add_ribbon(link.from, link.to, {1, 0.05f, 0.8f, 1});
    const std::vector<Vec3>& route = bot.route().corners;
    for (std::size_t corner = 1; corner < route.size(); ++corner)
        add_ribbon(route[corner - 1], route[corner], {1, 0.85f, 0, 1});
}

}  // namespace

Bodies marks_of(const Session& session, const IslandBodies& islands, const Overlays& overlays) {
    const World& world = session.world();
    Bodies out;
    if (overlays.tiles) add_tile_faces(world, out);
    if (overlays.pieces) {
        for (const PartId part : world.parts()) add_piece_faces(world, islands, part, {}, out);
    }
    if (overlays.picked) add_piece_faces(world, islands, overlays.picked->part, overlays.picked, out);
    if (overlays.bonds) add_bond_lines(world, islands, out);
    if (overlays.stress) add_stress_lines(world, islands, out);
    if (overlays.navigation && session.bot() != nullptr) add_navigation_lines(*session.bot(), out);
    if (overlays.anchors) {
        const Bounds bounds{io::to_glm(session.bounds().min), io::to_glm(session.bounds().max)};
        const float margin = bounds.radius() / 8;
        add_anchor_lines(world, {bounds.low - margin, bounds.high + margin}, out);
    }
    return out;
}

Bodies colliders_of(const World& world, const IslandBodies& islands) {
    constexpr io::Finish bare[1]{};
    Bodies out;
    std::set<PartId> standing;
    for (const MeshId id : world.meshes(ground)) standing.insert(id.part);
    for (const PartId part : standing) {
        const Colliders& colliders = world.colliders(MeshId{part, ground});
        out.add(0, {colliders.points, colliders.triangle_indices}, bare);
    }
    for (const IslandId id : world.bodies()) {
        const Colliders& colliders = world.colliders(id);
        for (std::uint32_t index = 0; index < colliders.hulls.size(); ++index) {
            const HullView hull = colliders.hull(index);
            const std::vector<std::uint32_t> indices(hull.indices.begin(), hull.indices.end());
            out.add(islands.body_of(id), {hull.points, indices}, bare);
        }
    }
    return out;
}

}  // namespace sunder::sandbox
