#include "apps/sandbox/render/gpu_bodies.h"

#include <algorithm>
#include <cstddef>
#include <unordered_map>

namespace sunder::sandbox {

namespace {

std::vector<std::uint32_t> find_creases(std::span<const Vertex> vertices, std::span<const std::uint32_t> triangles) {
    std::vector<std::uint32_t> lines;
    std::unordered_map<std::uint64_t, glm::dvec3> unpaired;  // The normal beside each edge that has been met once.
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto point = [&](int corner) { return glm::dvec3(vertices[triangles[first + corner]].position); };
        const glm::dvec3 normal = glm::normalize(glm::cross(point(1) - point(0), point(2) - point(0)));
        for (int corner = 0; corner < 3; ++corner) {
            const auto [low, high] = std::minmax(triangles[first + corner], triangles[first + (corner + 1) % 3]);
            const auto [edge, is_new] = unpaired.try_emplace(std::uint64_t{low} << 32 | high, normal);
            if (is_new) continue;
            if (!(glm::dot(normal, edge->second) > 0.99999)) lines.insert(lines.end(), {low, high});
            unpaired.erase(edge);
        }
    }
    return lines;
}

void describe_vertex() {
    GLuint location = 0;
    const auto add_floats = [&](int width, std::size_t offset) {
        glVertexAttribPointer(location, width, GL_FLOAT, false, sizeof(Vertex), reinterpret_cast<void*>(offset));
        glEnableVertexAttribArray(location++);
    };
    add_floats(3, offsetof(Vertex, position));
    add_floats(3, offsetof(Vertex, normal));
    add_floats(4, offsetof(Vertex, tangent));
    add_floats(4, offsetof(Vertex, color));
    add_floats(4, offsetof(Vertex, uvs));
    glVertexAttribIPointer(location, 1, GL_UNSIGNED_INT, sizeof(Vertex),
                           reinterpret_cast<void*>(offsetof(Vertex, body)));
    glEnableVertexAttribArray(location);
}

template <class T>
void upload(GLenum target, GLuint buffer, const std::vector<T>& values) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
}

}  // namespace

GpuBodies::GpuBodies(const Bodies& bodies, Edges edges) {
    std::vector<std::uint32_t> indices;
    const auto append = [&](const std::vector<std::uint32_t>& run) {
        const Range range{static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(run.size())};
        indices.insert(indices.end(), run.begin(), run.end());
        return range;
    };
    for (const std::vector<std::uint32_t>& run : bodies.triangles) triangles_.push_back(append(run));
    edges_ = append(edges == Edges::creases ? find_creases(bodies.vertices, indices) : bodies.lines);

    glBindVertexArray(layout_);
    upload(GL_ARRAY_BUFFER, vertices_, bodies.vertices);
    upload(GL_ELEMENT_ARRAY_BUFFER, indices_, indices);
    describe_vertex();
}

void GpuBodies::draw(GLenum mode, Range indices) const {
    glBindVertexArray(layout_);
    glDrawElements(mode, static_cast<GLsizei>(indices.count), GL_UNSIGNED_INT,
                   reinterpret_cast<void*>(indices.first * sizeof(std::uint32_t)));
}

}  // namespace sunder::sandbox
