#include "support/grounds.h"

#include <cstdlib>

#include "base/random.h"
#include "geometry/contour/bit_grid.h"

namespace sunder::grounds {
namespace {

Shape hut() {
    std::vector<Voxel> cells;
    contour::for_each_in({{}, {20, 18, 10}}, [&](Int3 place) {
        const bool is_room = place.x >= 2 && place.x < 18 && place.y < 15 && place.z >= 2 && place.z < 8;
        if (!is_room) cells.push_back({place, static_cast<u8>(place.y < 15 ? 1 : 2)});
    });
    const std::array<Substance, 3> palette{{{}, {.material = 1}, {.material = 2, .health = 3, .color = {1, 0, 0, 1}}}};
    return voxels({.name = "hut", .voxels = cells, .cell = 0.1f, .palette = palette});
}

}  // namespace

double noise(DVec3 point, u64 seed) {
    const DVec3 low{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
    const DVec3 t = point - low;
    const DVec3 share = times(times(t, t), DVec3{3, 3, 3} - t * 2);
    double sum = 0;
    contour::for_each_in({{}, {2, 2, 2}}, [&](Int3 corner) {
        const DVec3 weights = abs(DVec3{1, 1, 1} - to_double(corner) - share);
        const auto key = static_cast<i64>(dot(low + to_double(corner), DVec3{1, 0x1p14, 0x1p28}));
        sum += Random(mix(seed) + static_cast<u64>(key)).between(-1, 1) * weights.x * weights.y * weights.z;
    });
    return sum;
}

double hills(double x, double z, double wavelength) {
    const DVec3 point = DVec3{x, 0, z} * (1 / wavelength);
    return 0.5 + 0.38 * noise(point) + 0.09 * noise(point * 3.1, 1) + 0.03 * noise(point * 7.3, 2);
}

Shape terrain(const TerrainDef& def) {
    return sites::shape_of(def);
}

Shape voxels(const VoxelDef& def) {
    return sites::shape_of(def);
}

Shape sprite(const SpriteDef& def) {
    return sites::shape_of(def);
}

Shape hillside(Vec3 size, float cell, double wavelength) {
    const Int2 count{static_cast<i32>(size.x / cell) + 1, static_cast<i32>(size.z / cell) + 1};
    std::vector<u16> heights;
    contour::for_each_in({{}, {count.x, count.y, 1}}, [&](Int3 place) {
        heights.push_back(static_cast<u16>(0xffff * (0.25 + hills(place.x, place.y, wavelength) / 2)));
    });
    const std::array<Substance, 2> palette{{{}, {.material = 1, .health = 4}}};
    const std::array<Stratum, 1> strata{{{6 * cell, 1}}};
    return terrain({.name = "hillside",
                    .box = {{}, size},
                    .heightmap = {.words = heights, .size = count},
                    .cell = cell,
                    .palette = palette,
                    .strata = strata});
}

Shape skyline(Int2 size) {
    std::vector<u8> pixels(static_cast<std::size_t>(size.x) * size.y);
    for (i32 x = 0; x < size.x; ++x) {
        const auto top = static_cast<i32>(size.y * (0.25 + hills(x, 0, size.y / 4.0) / 2));
        for (i32 row = top; row < size.y; ++row) pixels[row * size.x + x] = 1;
    }
    return sprite({.name = "skyline", .pixels = pixels, .size = size});
}

void build_quarry(World& world) {
    world.add_part({.shape = hillside({4, 2.4f, 2.2f}, 0.125f, 12), .material = dirt});
    world.add_part({.shape = hut(), .material = brick, .placement = {{0.5, 0.9, 0.5}}});
    world.add_part({.shape = sites::structure({{{0.7f, 2.7f, 0.7f}, {1.3f, 3, 1.3f}}}, "chimney")});
    world.add_part({.shape = skyline({150, 300}), .material = wood, .placement = {{3, 0, 1.3}, {0, 0.6, 0, 0.8}}});
    world.add_anchor(sites::floor);
}

void damage_quarry(World& world, u64 seed, u32 index) {
    if (index % 4 != 3) return sites::damage_yard(world, seed, index - index / 4);
    Random random(mix(seed) + index);
    const DVec3 at = random.in_box({0, 0.5, 0.5}, {4, 2.5, 1.5});
    const DVec3 to = at + random.direction();
    const auto size = static_cast<float>(random.between(0.2, 0.6));
    const PartId part{std::array{1U, 2U, 4U}[index / 8 % 3]};
    const Status status = index % 8 == 3 ? world.submit(Fill{.at = at, .radius = size, .to = to, .part = part})
                                         : world.submit(Blast{at, size, 1e6f, {}, 0.5f, {}, 6, Norm(index / 8 % 3)});
    if (!status) std::abort();
}

}  // namespace sunder::grounds
