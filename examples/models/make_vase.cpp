// Makes vase.glb: a hollow, glazed amphora with two handles. Usage: make_vase OUT.glb

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <functional>
#include <glm/gtc/constants.hpp>
#include <glm/gtx/spline.hpp>

#include "io/files.h"
#include "io/gltf/glb_writer.h"
#include "io/vectors.h"

namespace {

using namespace sunder;
using glm::vec2, glm::vec3;

constexpr float turn = glm::two_pi<float>();
constexpr int repeats = 8;  // Of the painted pattern, around the vase.

/// Radius and height in metres: from under the foot, up the outside, over the lip and down the inside.
const std::vector<vec2> profile{
    {0, 0.006},     {0.06, 0.004},  {0.098, 0},     {0.102, 0.014}, {0.08, 0.032},  {0.072, 0.058}, {0.11, 0.115},
    {0.16, 0.2},    {0.192, 0.3},   {0.188, 0.38},  {0.145, 0.445}, {0.088, 0.482}, {0.068, 0.53},  {0.076, 0.585},
    {0.102, 0.618}, {0.104, 0.636}, {0.082, 0.638}, {0.054, 0.595}, {0.044, 0.53},  {0.066, 0.466}, {0.125, 0.425},
    {0.161, 0.37},  {0.164, 0.3},   {0.134, 0.208}, {0.085, 0.128}, {0.04, 0.088},  {0, 0.08}};
constexpr float inside_begins = 16.5f / 26;  // As a fraction of the profile.

/// The middle of a handle. Both ends are buried in the wall.
const std::vector<vec2> handle_path{{0.06, 0.55},  {0.11, 0.568}, {0.172, 0.55},
                                    {0.192, 0.49}, {0.178, 0.44}, {0.158, 0.402}};

/// The point at `t`, from 0 to 1, of a smooth curve through `points`.
vec2 along(const std::vector<vec2>& points, float t) {
    const int last = static_cast<int>(points.size()) - 1;
    const int span = glm::clamp(static_cast<int>(t * float(last)), 0, last - 1);
    const auto point = [&](int index) {
        const int inside = glm::clamp(index, 0, last);
        return 2.0f * points[inside] - points[2 * inside - index];  // Mirrored beyond the ends.
    };
    return glm::catmullRom(point(span - 1), point(span), point(span + 1), point(span + 2),
                           t * float(last) - float(span));
}

/// Adds a surface that closes on itself in u, and whose first and last rows each shrink to a point.
void add_surface(Mesh& mesh, int columns, int rows, const std::function<vec3(vec2)>& place,
                 const std::function<vec2(vec2)>& map) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const bool is_pole = row == 0 || row == rows;
            const vec2 at = vec2(column % columns, row) / vec2(columns, rows);
            mesh.positions.push_back(io::from_glm(place({is_pole ? 0 : at.x, at.y})));

            const vec2 near(at.x, glm::clamp(at.y, 0.003f, 0.997f)), du(1e-3, 0), dv(0, 1e-3);
            const vec3 normal = glm::cross(place(near + du) - place(near - du), place(near + dv) - place(near - dv));
            mesh.normals.push_back(io::from_glm(glm::normalize(normal)));
            const vec2 uv = map(vec2(column, row) / vec2(columns, rows));
            mesh.uvs[0].push_back({uv.x, uv.y});
        }
    }
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::uint32_t low = first + row * (columns + 1) + column, high = low + columns + 1;
            if (row > 0) mesh.indices.append(std::array{low, low + 1, high});
            if (row < rows - 1) mesh.indices.append(std::array{low + 1, high + 1, high});
        }
    }
}

vec3 body_point(vec2 at) {
    const vec2 point = along(profile, at.y);
    return {point.x * std::sin(turn * at.x), point.y, point.x * std::cos(turn * at.x)};
}

vec3 handle_point(vec2 at, float side) {
    constexpr float cap = 1.0f / 22;  // The first and last row close the tube.
    const float t = glm::clamp((at.y - cap) / (1 - 2 * cap), 0.0f, 1.0f);
    const float girth = std::min(std::min(at.y, 1 - at.y) / cap, 1.0f);
    const vec2 forward = glm::normalize(along(handle_path, t + 0.01f) - along(handle_path, t - 0.01f));
    const vec2 point = along(handle_path, t) + vec2(-forward.y, forward.x) * girth * 0.012f * std::cos(turn * at.x);
    return {side * point.x, point.y, side * girth * 0.018f * std::sin(turn * at.x)};
}

Mesh make_mesh() {
    Mesh mesh;
    add_surface(mesh, 48, 65, body_point, [](vec2 at) { return vec2(at.x * repeats, 1 - at.y); });
    for (const float side : {-1.0f, 1.0f}) {
        const auto gold_of_the_lip = [](vec2 at) { return vec2(at.x, 0.425f - 0.01f * at.y); };
        add_surface(
            mesh, 10, 22, [side](vec2 at) { return handle_point(at, side); }, gold_of_the_lip);
    }
    return mesh;
}

const vec3 cobalt(24, 58, 138), ivory(240, 234, 218), gold(214, 160, 58);

/// A flower of eight petals in a ring. `at` is in its radii, from its middle.
vec3 paint_medallion(vec2 at) {
    const float distance = glm::length(at), petals = std::abs(std::cos(4 * std::atan2(at.y, at.x)));
    if (distance < 0.14f) return gold;
    if (distance > 0.2f && distance < 0.34f + 0.42f * std::sqrt(petals) && petals > 0.22f) return cobalt;
    return distance > 0.86f && distance < 0.96f ? cobalt : ivory;
}

/// The glaze at a point of one repeat: `across` runs from -0.5 to 0.5, and `t` along the profile.
vec3 paint(float across, float t) {
    const float height = along(profile, t).y;
    const auto within = [&](float low, float high) { return height >= low && height < high; };
    const auto comb = [&](float teeth) { return std::abs(glm::fract(across * teeth) - 0.5f) * 2; };
    if (t > inside_begins) return ivory;
    if (within(0.608f, 1) || within(0, 0.012f)) return gold;
    for (const float ring : {0.075f, 0.2f, 0.385f, 0.48f}) {
        if (within(ring - 0.004f, ring + 0.004f)) return gold;
    }
    if (within(0.075f, 0.2f)) return comb(2) < std::sqrt(std::max(0.0f, (0.19f - height) / 0.13f)) ? ivory : cobalt;
    if (within(0.214f, 0.372f)) {
        const vec2 at(across / 0.44f, (height - 0.293f) / 0.066f);
        if (glm::length(at) < 1) return paint_medallion(at);
        return (0.5f - std::abs(across)) / 0.13f + std::abs(std::abs(at.y) - 0.85f) / 0.27f < 1 ? cobalt : ivory;
    }
    if (within(0.395f, 0.47f)) return std::abs(height - 0.41f - 0.04f * comb(3)) < 0.009f ? ivory : cobalt;
    if (within(0.5f, 0.585f)) return comb(2) < (0.585f - height) / 0.1f ? ivory : cobalt;
    return cobalt;
}

io::Pixels paint_texture() {
    constexpr int samples = 3;
    io::Pixels pixels{192, 2048, {}};
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            vec3 sum(0);
            for (int sample = 0; sample < samples * samples; ++sample) {
                const vec2 within = (vec2(sample % samples, sample / samples) + 0.5f) / float(samples);
                const vec2 uv = (vec2(x, y) + within) / vec2(pixels.width, pixels.height);
                sum += paint(uv.x - 0.5f, 1 - uv.y);
            }
            const glm::u8vec3 color = glm::round(sum / float(samples * samples));
            pixels.rgba.insert(pixels.rgba.end(), {color.r, color.g, color.b, 255});
        }
    }
    return pixels;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: make_vase OUT.glb\n");
        return 2;
    }
    io::Look look;
    const int image = io::add_image(look, io::make_image("glaze", io::encode_png(paint_texture())));
    const io::Material glaze{.name = "glaze", .roughness = 0.25f, .color_map = {.image = image}};
    const io::Finish finish[] = {{.material = io::add_material(look, glaze), .normals = true, .uv_sets = 1}};
    io::GlbWriter writer;
    writer.add_node("amphora", make_mesh().view(), finish, {}, {});
    io::write_file(argv[1], writer.close("vase", {}, {}, look));
}
