#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <map>
#include <vector>

#include "io/model.h"

namespace sunder::sandbox {

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    glm::vec3 centre() const { return (low + high) / 2.0f; }
    float radius() const { return glm::distance(low, high) / 2; }
};

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal{0};  ///< Zero for flat shading.
    glm::vec4 tangent{0};
    glm::vec4 color{1};
    glm::vec4 uvs{0};  ///< The first two sets.
    std::uint32_t body = 0;
};

/// The meshes of many rigid bodies in one vertex array, so that a material takes one draw call however many there are.
struct Bodies {
    std::vector<Vertex> vertices;
    std::map<int, std::vector<std::uint32_t>> triangles;  ///< Indices, by Finish::material.
    std::map<std::uint32_t, Bounds> bounds;               ///< By body.
    std::vector<std::uint32_t> lines;                     ///< Indices, two a line.

    /// Adds the triangles of `mesh`, moved by `offset`, to `body`. Attributes that their finish lacks are left out.
    void add(std::uint32_t body, const MeshView& mesh, std::span<const io::Finish> finishes, glm::vec3 offset = {});

    void add_line(std::uint32_t body, glm::vec3 from, glm::vec3 to, glm::vec4 color);
};

/// Where the bodies are in one frame.
struct Arrangement {
    std::vector<glm::mat4> poses;
    Bounds bounds;
};

/// Moves each body away from the middle of all, by `amount` times its distance from there.
Arrangement explode(const Bodies& bodies, float amount);

}  // namespace sunder::sandbox
