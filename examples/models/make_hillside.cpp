// Makes hillside.r16: 193 × 193 heights for 48 × 16 × 48 m, with a level hilltop at 12 m around x = 17, z = 15 and a
// gully before it. Usage: make_hillside OUT.r16

#include <fmt/core.h>

#include <glm/gtc/noise.hpp>

#include "io/files.h"

namespace {

using glm::vec2;

constexpr int side = 193;
constexpr float cell = 0.25f, highest = 16;

float bump(vec2 offset) {
    return std::exp(-glm::dot(offset, offset));
}

float height_at(vec2 place) {
    const vec2 top(17, 15);
    const vec2 warped = place + 2.5f * vec2(glm::perlin(place / 11.0f), glm::perlin(place / 11.0f + 7.3f));
    float height =
        4.2f + 8.6f * bump((warped - top) / vec2(13, 12)) + 4.6f * bump((warped - vec2(41, 17)) / vec2(7, 12));
    height -= 1.8f * bump({(warped.x - 31.5f) / 2.6f, (warped.y - 22) / 22});
    height += 0.9f * glm::perlin(place / 8.0f) + 0.3f * glm::perlin(place / 3.1f) + 0.08f * glm::perlin(place / 1.1f);
    return glm::mix(12.0f, height, glm::smoothstep(3.2f, 6.5f, glm::distance(place, top)));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: make_hillside OUT.r16\n");
        return 2;
    }
    std::string bytes;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const long level = std::lround(0xffff * height_at(vec2(x, z) * cell) / highest);
            bytes.append({static_cast<char>(level), static_cast<char>(level >> 8)});
        }
    }
    sunder::io::write_file(argv[1], {&bytes, 1});
}
