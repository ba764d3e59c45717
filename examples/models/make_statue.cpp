// Makes statue.glb: a figure 1.9 m tall that faces +Z and holds one arm out along +X. Usage: make_statue OUT.glb
//
// The figure is a smooth union of rounded cones, meshed with surface nets: a vertex in each cell that the surface
// crosses, and a quad for each edge of the grid that it crosses.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

#include "io/files.h"
#include "io/gltf/glb_writer.h"
#include "io/vectors.h"

namespace {

using namespace sunder;
using glm::ivec3, glm::vec3;

constexpr float cell = 0.025f;
const ivec3 first_sample(-20, 0, -14), last_sample(44, 80, 16);

struct Limb {
    vec3 from, to;
    float from_radius, to_radius;
    float blend = 0.03f;  ///< The width of its fillet with the limbs before it.
    float depth = 1;      ///< Scales its thickness along Z.
};

// clang-format off
const Limb limbs[] = {
    {{0, 1.08, 0},         {0, 1.36, 0.01},      0.145, 0.185, 0.03, 0.72},  // Chest.
    {{-0.18, 1.47, 0},     {0.18, 1.49, 0},      0.075, 0.075, 0.06},        // Shoulders.
    {{0, 1.5, 0},          {0.005, 1.66, 0.01},  0.058, 0.05},               // Neck.
    {{0, 1.76, 0},         {0.025, 1.68, 0.04},  0.098, 0.062, 0.015},       // Head.
    {{0.05, 1.745, 0.08},  {0.062, 1.71, 0.105}, 0.012, 0.02,  0.015},       // Nose.
    {{-0.01, 1.79, -0.02}, {-0.03, 1.7, -0.06},  0.095, 0.06,  0.01},        // Hair.
    {{0.2, 1.49, 0},       {0.49, 1.53, 0.02},   0.066, 0.047},              // The arm that points.
    {{0.52, 1.535, 0.02},  {0.76, 1.61, 0.04},   0.052, 0.034, 0.015},
    {{0.8, 1.625, 0.04},   {0.91, 1.66, 0.05},   0.044, 0.024, 0.02},
    {{-0.21, 1.46, 0},     {-0.37, 1.21, -0.04}, 0.066, 0.048},              // The arm on the hip.
    {{-0.37, 1.21, -0.04}, {-0.19, 1.03, 0.05},  0.05,  0.038, 0.015},
    {{-0.08, 0.92, 0},     {-0.1, 0.52, 0.01},   0.095, 0.06},               // The standing leg.
    {{-0.1, 0.4, -0.01},   {-0.1, 0.08, -0.01},  0.068, 0.042, 0.05},
    {{-0.1, 0.03, -0.02},  {-0.13, 0.01, 0.13},  0.055, 0.045},
    {{0.08, 0.92, 0},      {0.13, 0.53, 0.09},   0.095, 0.06},               // The forward leg.
    {{0.135, 0.41, 0.07},  {0.16, 0.08, 0.07},   0.068, 0.042, 0.05},
    {{0.16, 0.03, 0.06},   {0.22, 0.01, 0.2},    0.055, 0.045}};
// clang-format on

float distance_to(const Limb& limb, vec3 point) {
    const vec3 axis = limb.to - limb.from, offset = (point - limb.from) / vec3(1, 1, limb.depth);
    const float along = glm::clamp(glm::dot(offset, axis) / glm::dot(axis, axis), 0.0f, 1.0f);
    return glm::length(offset - axis * along) - glm::mix(limb.from_radius, limb.to_radius, along);
}

float smooth_union(float a, float b, float width) {
    const float overlap = std::max(width - std::abs(a - b), 0.0f);
    return std::min(a, b) - overlap * overlap / (4 * width);
}

/// A pleated cone from the waist to above the knees.
float distance_to_tunic(vec3 point) {
    const float drop = (1.08f - point.y) / 0.42f;
    const glm::vec2 across(point.x, (point.z - 0.03f * drop) / 0.76f);
    const float pleats = 0.012f * drop * std::cos(11 * std::atan2(across.y, across.x));
    const float side = glm::length(across) - (0.165f + 0.085f * drop + pleats);
    return -smooth_union(-side, 0.21f - std::abs(point.y - 0.87f), 0.03f);
}

/// Roughly the distance to the figure; negative inside it.
float field(vec3 point) {
    float distance = 1;
    for (const Limb& limb : limbs) distance = smooth_union(distance, distance_to(limb, point), limb.blend);
    return smooth_union(distance, distance_to_tunic(point), 0.01f);
}

vec3 normal_at(vec3 point) {
    const glm::mat3 steps(cell / 3);
    vec3 slope;
    for (int axis = 0; axis < 3; ++axis) slope[axis] = field(point + steps[axis]) - field(point - steps[axis]);
    return glm::normalize(slope);
}

vec3 place_of(ivec3 sample) {
    return (vec3(sample) - vec3(0, 0.5f, 0)) * cell;
}

/// The lowest layer lies under the floor and counts as air, which closes the soles.
bool is_inside(ivec3 sample) {
    return sample.y > 0 && field(place_of(sample)) < 0;
}

class NetBuilder {
public:
    /// Adds the quad around the edge from `sample` along `axis`, if the surface crosses it.
    void add_edge(ivec3 sample, int axis) {
        ivec3 along(0), u(0), v(0);
        along[axis] = u[(axis + 1) % 3] = v[(axis + 2) % 3] = 1;
        if (is_inside(sample) == is_inside(sample + along)) return;
        if (!is_inside(sample)) std::swap(u, v);
        const std::array quad{vertex_in(sample - u - v), vertex_in(sample - v), vertex_in(sample),
                              vertex_in(sample - u)};
        mesh_.indices.append(std::array{quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
    }

    const Mesh& mesh() const { return mesh_; }

private:
    /// Draws the middle of the cell onto the surface. The soles are exactly flat, so that they bond to a pedestal.
    std::uint32_t vertex_in(ivec3 low) {
        const auto next = static_cast<std::uint32_t>(mesh_.positions.size());
        const auto [entry, is_new] = vertices_.try_emplace({low.x, low.y, low.z}, next);
        if (!is_new) return entry->second;
        const vec3 middle = place_of(low) + cell / 2;
        const vec3 room(0.48f * cell, low.y == 0 ? 0 : 0.48f * cell, 0.48f * cell);
        vec3 point = middle;
        for (int round = 0; round < 4 && (low.y > 0 || field(middle) > -cell / 2); ++round) {
            point = glm::clamp(point - normal_at(point) * field(point), middle - room, middle + room);
        }
        mesh_.positions.push_back(io::from_glm(point));
        mesh_.normals.push_back(io::from_glm(normal_at(point)));
        return next;
    }

    Mesh mesh_;
    std::map<std::array<int, 3>, std::uint32_t> vertices_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: make_statue OUT.glb\n");
        return 2;
    }
    NetBuilder net;
    for (int y = first_sample.y; y < last_sample.y; ++y) {
        for (int z = first_sample.z; z < last_sample.z; ++z) {
            for (int x = first_sample.x; x < last_sample.x; ++x) {
                for (int axis = 0; axis < 3; ++axis) net.add_edge({x, y, z}, axis);
            }
        }
    }
    io::Look look;
    const io::Material marble{.name = "marble", .color = {0.72f, 0.7f, 0.65f, 1}, .roughness = 0.45f};
    const io::Finish finish[] = {{.material = io::add_material(look, marble), .normals = true}};
    io::GlbWriter writer;
    writer.add_node("figure", net.mesh().view(), finish, {}, {});
    io::write_file(argv[1], writer.close("statue", {}, {}, look));
}
