#include "apps/sandbox/bodies.h"

#include <glm/gtc/matrix_transform.hpp>

#include "io/vectors.h"

namespace sunder::sandbox {

namespace {

Vertex vertex_of(const MeshView& mesh, std::uint32_t index, const io::Finish& finish) {
    Vertex vertex{io::to_glm(mesh.positions[index])};
    if (finish.normals) vertex.normal = io::to_glm(mesh.normals[index]);
    if (finish.tangents) vertex.tangent = io::to_glm(mesh.tangents[index]);
    if (finish.colors) vertex.color = io::to_glm(mesh.colors[index]);
    for (int set = 0; set < 2 && set < static_cast<int>(finish.uv_sets); ++set) {
        vertex.uvs[2 * set] = mesh.uvs[set][index].x;
        vertex.uvs[2 * set + 1] = mesh.uvs[set][index].y;
    }
    return vertex;
}

}  // namespace

void Bodies::add(std::uint32_t body, const MeshView& mesh, std::span<const io::Finish> finishes, glm::vec3 offset) {
    Bounds& own = bounds[body];
    const std::size_t first = vertices.size();
    vertices.resize(first + mesh.positions.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const MaterialId id = mesh.materials.empty() ? 0 : mesh.materials[corner / 3];
        const std::uint32_t index = mesh.indices[corner];
        Vertex& vertex = vertices[first + index] = vertex_of(mesh, index, finishes[id]);
        vertex.position += offset;
        vertex.body = body;
        own.add(vertex.position);
        triangles[finishes[id].material].push_back(static_cast<std::uint32_t>(first + index));
    }
}

void Bodies::add_line(std::uint32_t body, glm::vec3 from, glm::vec3 to, glm::vec4 color) {
    for (const glm::vec3& end : {from, to}) {
        lines.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back({.position = end, .color = color, .body = body});
    }
}

Arrangement explode(const Bodies& bodies, float amount) {
    Bounds whole;
    for (const auto& [number, body] : bodies.bounds) {
        whole.add(body.low);
        whole.add(body.high);
    }
    Arrangement arrangement;
    for (const auto& [number, body] : bodies.bounds) {
        const glm::vec3 move = (body.centre() - whole.centre()) * amount;
        arrangement.poses.push_back(glm::translate(glm::mat4(1), move));
        arrangement.bounds.add(body.low + move);
        arrangement.bounds.add(body.high + move);
    }
    return arrangement;
}

}  // namespace sunder::sandbox
