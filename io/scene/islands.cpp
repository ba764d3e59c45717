#include "io/scene/islands.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/error.h"
#include "io/scene/placing.h"

namespace sunder::io {

namespace {

template <class T>
T value_or(std::span<const T> values, std::size_t index, T otherwise) {
    return values.empty() ? otherwise : values[index];
}

}  // namespace

void append_finished(const Scene& scene, const MeshView& mesh, MaterialId first_finish, const glm::dmat4& place,
                     Mesh& out) {
    std::uint32_t uv_sets = 0;
    for (const Finish& finish : scene.finishes) uv_sets = std::max(uv_sets, finish.uv_sets);
    const glm::mat3 turn(place);
    const auto first = static_cast<std::uint32_t>(out.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        out.positions.push_back(from_glm(glm::vec3(moved(place, to_glm(mesh.positions[vertex])))));
        out.normals.push_back(from_glm(turn * to_glm(value_or(mesh.normals, vertex, {}))));
        const glm::vec4 tangent = to_glm(value_or(mesh.tangents, vertex, {}));
        const glm::vec3 turned = turn * glm::vec3(tangent);
        out.tangents.push_back({turned.x, turned.y, turned.z, tangent.w});
        out.colors.push_back(value_or(mesh.colors, vertex, {1, 1, 1, 1}));
        for (std::uint32_t set = 0; set < uv_sets; ++set) out.uvs[set].push_back(value_or(mesh.uvs[set], vertex, {}));
    }
    for (const std::uint32_t index : mesh.indices) out.indices.push_back(first + index);
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        out.materials.push_back(static_cast<MaterialId>(first_finish + value_or(mesh.materials, triangle, {})));
    }
}

std::vector<IslandInfo> islands_of(const World& world) {
    std::vector<IslandId> ids(world.bodies().begin(), world.bodies().end());
    ids.push_back(ground);
    std::sort(ids.begin(), ids.end());
    std::vector<IslandInfo> islands;
    for (const IslandId id : ids) {
        const std::optional<IslandInfo> island = world.island(id);
        if (island && island->pieces > 0) islands.push_back(*island);
    }
    return islands;
}

void append_placed(const Scene& scene, const PartDef& part, const MeshView& mesh, const Transform& pose, Mesh& out) {
    const MaterialId first_finish = scene.first_finishes.find(part.shape.name())->second;
    append_finished(scene, mesh, first_finish, to_matrix(pose) * to_matrix(part.placement), out);
}

Mesh island_mesh(const Scene& scene, const World& world, IslandId island, const Transform& pose) {
    std::set<PartId> parts;
    for (const MeshId id : world.meshes(island)) parts.insert(id.part);
    Mesh mesh;
    for (const PartId id : parts) {
        if (const std::optional<PartInfo> part = world.part(id))
            append_placed(scene, part->def, world.mesh({id, island}), pose, mesh);
    }
    return mesh;
}

FileParts islands_as_glb(const Scene& scene, const World& world) {
    const std::vector<IslandInfo> islands = islands_of(world);
    if (islands.empty()) throw BadInput("nothing is left of the scene to export");
    GlbWriter writer;
    for (const IslandInfo& island : islands) {
        const auto id = static_cast<std::uint32_t>(island.id);
        const glm::vec3 pivot = place_of(island);
        writer.add_node(
            fmt::format("island_{}", id), island_mesh(scene, world, island.id, island.motion.pose).view(),
            scene.finishes, from_glm(pivot),
            fmt::format(R"({{"island":{},"anchored":{},"volume":{}}})", id, island.id == ground, island.mass.volume));
    }
    return writer.close("islands", {}, {}, scene.look);
}

}  // namespace sunder::io
