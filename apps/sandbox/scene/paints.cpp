#include "apps/sandbox/scene/paints.h"

#include <cmath>

namespace sunder::sandbox {

namespace {

/// From -1 to 1.
float random_at(int x, int y, std::uint32_t seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 73'471U + static_cast<std::uint32_t>(y) * 9'176'533U + seed;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 2'654'435'769U;
    return static_cast<float>(bits >> 8) * 0x1p-23f - 1;
}

/// Smooth, from -1 to 1, with `cells` bumps across the unit square, which it tiles.
float noise(glm::vec2 place, glm::ivec2 cells) {
    const glm::vec2 scaled = place * glm::vec2(cells);
    const glm::ivec2 low(scaled), high = (low + 1) % cells;
    const glm::vec2 blend = glm::smoothstep(0.0f, 1.0f, scaled - glm::vec2(low));
    const auto seed = static_cast<std::uint32_t>(cells.x * 7919 + cells.y * 104'729);
    const auto row = [&](int y) { return glm::mix(random_at(low.x, y, seed), random_at(high.x, y, seed), blend.x); };
    return glm::mix(row(low.y), row(high.y), blend.y);
}

float clouds(glm::vec2 place, glm::ivec2 cells) {
    return 0.55f * noise(place, cells) + 0.3f * noise(place, cells * 3) + 0.15f * noise(place, cells * 8);
}

Spot concrete_face(glm::vec2 place, glm::vec3 color) {
    const float grit = noise(place, {200, 200});
    const float pore = glm::smoothstep(0.85f, 0.95f, noise(place, {110, 110}));
    return {color * (1 + 0.16f * clouds(place, {4, 4}) + 0.07f * grit - 0.3f * pore), 2e-4f * grit - 6e-4f * pore};
}

Spot brick_face(glm::vec2 place, glm::vec3 color) {
    constexpr int columns = 4, courses = 12;
    constexpr float half_joint = 0.005f;
    const int course = static_cast<int>(place.y * courses);
    const glm::vec2 cell(place.x * columns + (course % 2 == 1 ? 0.5f : 0), place.y * courses);
    const int column = static_cast<int>(cell.x) % columns;
    const glm::vec2 to_edge = (0.5f - glm::abs(glm::fract(cell) - 0.5f)) / glm::vec2(columns, courses);
    const float inside = std::min(to_edge.x, to_edge.y) + 0.0012f * noise(place, {90, 90});
    const float share = glm::smoothstep(half_joint - 0.001f, half_joint + 0.0015f, inside);

    const float grit = noise(place, {300, 300}), blotch = clouds(place, {20, 30});
    const glm::vec3 firing = glm::vec3(1, 1.2f, 1.1f) * (0.3f * random_at(column, course, 1)) + 1.0f;
    const glm::vec3 clay = color * firing * (1 + 0.25f * blotch), mortar(0.46f, 0.43f, 0.38f);
    return {glm::mix(mortar, clay, share) * (1 + 0.12f * grit), 0.002f * share + 3e-4f * grit + 8e-4f * blotch};
}

Spot wood_face(glm::vec2 place, glm::vec3 color) {
    const float year = glm::fract(place.y * 60 + 2.2f * noise(place, {2, 6}) + 0.6f * noise(place, {3, 29}));
    const float late = glm::smoothstep(0.35f, 0.9f, year) * (1 - glm::smoothstep(0.9f, 1.0f, year));
    const float fibre = noise(place, {24, 480});
    const glm::vec3 ring = glm::mix(glm::vec3(1.2f), glm::vec3(0.72f, 0.6f, 0.5f), late);
    return {color * ring * (1 + 0.18f * noise(place, {2, 12}) + 0.16f * fibre), 8e-5f * (fibre + late)};
}

Spot painted_face(glm::vec2 place, glm::vec3 color) {
    return {color * (1 + 0.025f * clouds(place, {3, 3})), 7e-5f * noise(place, {100, 100})};
}

Spot steel_face(glm::vec2 place, glm::vec3 color) {
    return {color * (1 + 0.2f * clouds(place, {3, 3}) + 0.08f * noise(place, {6, 250})), 0};
}

Spot earth_face(glm::vec2 place, glm::vec3 color) {
    const float patches = clouds(place, {5, 5}), clods = clouds(place, {40, 40});
    return {color * (0.8f + 0.13f * patches + 0.14f * clods), 0.06f * patches + 0.035f * clods};
}

Spot crumbly_rim(glm::vec2 place, glm::vec3 color) {
    const float lumps = clouds(place, {12, 12});
    return {color * (1 + 0.14f * lumps + 0.08f * noise(place, {110, 110})), 0.002f * lumps};
}

Spot torn_rim(glm::vec2 place, glm::vec3 color) {
    const float fibre = clouds(place, {2, 30});
    return {color * (1 + 0.3f * fibre), 6e-4f * fibre};
}

}  // namespace

Paint paint_of(io::StockTexture texture, bool is_rim) {
    using Stock = io::StockTexture;
    if (texture == Stock::steel) return {steel_face, 256, 1, 0.45f, 0.6f};
    if (texture == Stock::earth) return {earth_face, 1024, 0.125f, 1, 0, true};
    if (is_rim) return {texture == Stock::wood ? torn_rim : crumbly_rim, 256, 5};
    if (texture == Stock::brick) return {brick_face, 1024, 1};
    if (texture == Stock::wood) return {wood_face, 1024, 1, 0.6f};
    if (texture == Stock::drywall) return {painted_face, 256, 3, 0.7f};
    return {concrete_face, 512, 1};
}

}  // namespace sunder::sandbox
