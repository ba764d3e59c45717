// Makes battlefield.png, a side-on level of 800 × 300 pixels of 5 cm, and an image of its substances: 1 is earth, 128
// rock and 255 concrete. Pixels in the air have the colour of earth too, which is what a fill shows.
// Usage: make_battlefield OUT.png SUBSTANCES.png

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/noise.hpp>

#include "io/files.h"
#include "io/image.h"

namespace {

using glm::vec2, glm::vec3;

constexpr int width = 800, height = 300;
constexpr float cell = 0.05f;
constexpr int air = 0, earth = 1, rock = 128, concrete = 255;

/// Where the ground is level, and a bunker stands on it.
constexpr vec2 sites[] = {{7, 5.5f}, {33, 6.5f}};

struct Pixel {
    vec3 color;  ///< sRGB.
    int substance;
};

float noise(vec2 place, float size) {
    return glm::perlin(place / size);
}

float ground_at(float x) {
    const auto bump = [&](float middle, float reach) { return std::exp(-std::pow((x - middle) / reach, 2.0f)); };
    float level = 5.4f + 6.2f * bump(21.5f, 3.6f) - 1.6f * bump(14, 2.2f) + noise({x, 0.5f}, 3.3f) +
                  0.2f * noise({x, 0.5f}, 0.9f);
    for (const vec2 site : sites) level = glm::mix(site.y, level, glm::smoothstep(4.8f, 6.8f, std::abs(x - site.x)));
    return level;
}

/// Metres inside a box with bevelled corners, or less than 0.
float depth_in(vec2 offset, vec2 half_size, float bevel) {
    const vec2 room = half_size - glm::abs(offset);
    return std::min({room.x, room.y, (room.x + room.y - bevel) * 0.7f});
}

Pixel soil_at(vec2 place) {
    const float depth = ground_at(place.x) - place.y;
    const float grit = 0.07f * noise(place, 0.13f) + 0.06f * noise(place, 0.6f);
    const float in_rock = std::max(
        2.1f + 1.3f * noise({place.x, 3.5f}, 4.1f) + 2.5f * std::exp(-std::pow(place.x / 3 - 7.2f, 2.0f)) - place.y,
        std::min(4 * (noise(place * vec2(0.7f, 1), 1.3f) - 0.45f), depth - 0.8f));
    if (in_rock > 0) {
        const float seam = std::abs(noise(place * vec2(0.5f, 1), 0.7f)) < 0.035f || in_rock < 0.08f ? 0.75f : 1;
        return {vec3(0.47f, 0.46f, 0.48f) * (1 + grit) * seam, rock};
    }
    const float turf = 0.3f + 0.14f * noise({place.x, 0.5f}, 0.17f);
    if (depth >= 0 && depth < turf) return {vec3(0.45f, 0.66f, 0.22f) * (1.1f + grit - depth), earth};
    const float band =
        std::sin(5 * (place.y - 0.35f * ground_at(place.x) + 0.5f * noise(place, 2.3f))) > 0.45f ? 0.88f : 1;
    return {vec3(0.55f, 0.37f, 0.21f) * (1 + grit) * band, depth >= 0 ? earth : air};
}

Pixel pixel_at(vec2 place) {
    const Pixel soil = soil_at(place);
    for (const vec2 site : sites) {
        const vec2 offset = (place - site) * vec2(site.x < 20 ? 1 : -1, 1);
        const float shell = depth_in(offset - vec2(1, 0), {2.8f, 2.7f}, 1.1f);
        if (shell <= 0) continue;
        const float hollow = std::max({depth_in(offset - vec2(1, 0.95f), {2, 0.95f}, 0.3f),
                                       depth_in(offset - vec2(1, -1.25f), {2, 0.75f}, 0.3f)});
        if (hollow > 0) return {soil.color, air};
        const bool is_joint =
            glm::any(glm::lessThan(glm::fract((offset + 0.01f) / vec2(1.2f, 0.6f)), vec2(0.04f, 0.08f)));
        const float shade = std::min(shell, -hollow) < 0.07f ? 0.72f : is_joint ? 0.88f : 1;
        return {vec3(0.76f, 0.76f, 0.72f) * (1 + 0.05f * noise(place, 0.11f)) * shade, concrete};
    }
    return soil;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace sunder;
    if (argc != 3) {
        fmt::print(stderr, "Usage: make_battlefield OUT.png SUBSTANCES.png\n");
        return 2;
    }
    io::Pixels image{width, height, {}}, substances{width, height, {}};
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const Pixel pixel = pixel_at((vec2(column, height - 1 - row) + 0.5f) * cell);
            const glm::u8vec3 color(glm::round(glm::clamp(pixel.color, 0.0f, 1.0f) * 51.0f) * 5.0f);
            const auto grey = static_cast<std::uint8_t>(pixel.substance);
            image.rgba.insert(image.rgba.end(),
                              {color.x, color.y, color.z, static_cast<std::uint8_t>(grey == air ? 0 : 255)});
            substances.rgba.insert(substances.rgba.end(), {grey, grey, grey, 255});
        }
    }
    const std::string files[] = {io::encode_png(image), io::encode_png(substances)};
    io::write_file(argv[1], {&files[0], 1});
    io::write_file(argv[2], {&files[1], 1});
}
