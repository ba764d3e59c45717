// Makes village.vox: a MagicaVoxel scene of a green, a church, and instances of two houses and a tree, for voxels of
// 0.2 m. Z is up, as in MagicaVoxel. Usage: make_village OUT.vox

#include <fmt/core.h>

#include <glm/gtc/noise.hpp>
#include <vector>

#include "io/files.h"

namespace {

using glm::ivec2, glm::ivec3, glm::vec3;

/// Places in the palette. A name that is followed by a gap has a second shade there.
enum Paint : std::uint8_t {
    air,
    stone = 1,
    tile = 3,
    slate = 5,
    leaf = 7,
    plaster = 9,
    ochre,
    timber,
    pane,
    grass,
    path,
    soil
};

constexpr std::uint32_t colors[] = {0xa8a294, 0x948f84, 0xb5502f, 0x9c4228, 0x566170, 0x48525f, 0x4f8a35, 0x3d7430,
                                    0xefe6d2, 0xe0b565, 0x5b3c26, 0x35506b, 0x6d9c44, 0xb9a67f, 0x6a4b31};

int shaded(Paint paint, int stripe) {
    return paint + (stripe & 1);
}

int masonry(ivec3 at) {
    return shaded(stone,
                  glm::perlin(vec3((at.x + at.z / 2 * 2) / 4, (at.y + at.z / 2 * 2) / 4, at.z / 2) * 0.73f) > 0.1f);
}

/// Walls of two voxels under a gabled roof that overhangs them by two, with its ridge along X.
template <class Wall>
int building(ivec3 at, ivec3 size, int eaves, Paint roof, Wall wall) {
    const ivec2 inset = glm::min(ivec2(at), ivec2(size) - 1 - ivec2(at)) - 2;
    const int slope = eaves + inset.y;
    if (at.z > slope + 1) return air;
    if (at.z >= slope) return shaded(roof, at.z / 2);
    const int depth = std::min(inset.x, inset.y);
    if (depth < 0) return air;
    return depth < 2           ? wall(inset.x < inset.y ? at.y - size.y / 2 : at.x - size.x / 2, depth, inset)
           : at.z == eaves - 2 ? timber
                               : air;
}

int house(ivec3 at, ivec3 size, int storeys, Paint render, Paint roof) {
    if (at.x >= 6 && at.x < 9 && std::abs(at.y - size.y / 2 + 3) < 2 && at.z > 11 * storeys) return masonry(at);
    return building(at, size, 11 * storeys + 3, roof, [&](int along, int depth, ivec2 inset) -> int {
        const int level = (at.z - 2) % 11;
        const int bay = std::abs(along) % 8;
        if (at.y < 4 && std::abs(along) < 3 && at.z < 10) return depth == 0 ? air : timber;
        if (at.z < 2) return masonry(at);
        if (level == 10 || std::max(inset.x, inset.y) < 1 || bay == 4) return timber;
        const bool is_window = level >= 3 && level < 7 && (bay < 2 || bay > 6) && std::max(inset.x, inset.y) > 1;
        return !is_window ? render : depth == 0 ? air : pane;
    });
}

int nave(ivec3 at, ivec3 size) {
    return building(at, size, 22, slate, [&](int along, int depth, ivec2 inset) {
        const int bay = std::abs((std::abs(along) + 5) % 10 - 5);
        const bool is_window = bay < 2 && at.z > 6 && at.z < 17 - bay && std::max(inset.x, inset.y) > 2;
        return !is_window ? masonry(at) : depth == 0 ? air : pane;
    });
}

int tower(ivec3 at, ivec3 size) {
    constexpr int eaves = 54;
    const ivec2 out = glm::abs(ivec2(at) - ivec2(size) / 2);
    const int ring = std::max(out.x, out.y), along = std::min(out.x, out.y);
    if (at.z >= eaves) return 5 * ring <= 2 * (size.z - 1 - at.z) + 1 ? shaded(slate, at.z / 2) : air;
    if (ring > (at.z % 20 == 19 ? 8 : 7) || (ring < 6 && at.z % 20 != 19)) return air;
    if (along < 3 && at.z > 42 && at.z < 52 - along) return air;
    if (along < 3 && at.y < 4 && at.z < 12 - along) return ring == 7 ? air : timber;
    return along == 0 && at.z > 25 && at.z < 32 ? air : masonry(at);
}

int tree(ivec3 at, ivec3 size) {
    const vec3 offset = vec3(at - ivec3(size.x / 2, size.y / 2, size.z - 9));
    if (glm::length(offset) + 2 * glm::perlin(vec3(at) / 4.3f) < 7.3f)
        return shaded(leaf, glm::perlin(vec3(at) / 2.7f) > 0);
    return std::max(std::abs(offset.x), std::abs(offset.y)) < 2 && offset.z < 0 ? timber : air;
}

int green(ivec3 at, ivec3 size) {
    const glm::vec2 place = glm::vec2(at) - glm::vec2(size) / 2.0f;
    const float to_road = std::min(std::abs(place.y + 4), std::abs(place.x - 2) + std::max(place.y - 14, 0.0f));
    return at.z < size.z - 1 ? soil : to_road + 2.5f * glm::perlin(place / 6.3f) < 6 ? path : grass;
}

std::string numbers(std::initializer_list<long> values) {
    std::string bytes;
    for (const long value : values) {
        for (int byte = 0; byte < 4; ++byte) bytes.push_back(static_cast<char>(value >> 8 * byte));
    }
    return bytes;
}

std::string counted(const std::string& text) {
    return numbers({std::ssize(text)}) + text;
}

class VoxWriter {
public:
    /// `paint_at(place, size)` gives its voxels. Returns its number.
    template <class PaintAt>
    int add_model(ivec3 size, PaintAt paint_at) {
        std::string voxels;
        for (int index = 0; index < size.x * size.y * size.z; ++index) {
            const ivec3 at(index % size.x, index / size.x % size.y, index / size.x / size.y);
            if (const int paint = paint_at(at, size); paint != air)
                voxels += numbers({at.x | at.y << 8 | at.z << 16 | paint << 24});
        }
        add_chunk("SIZE", numbers({size.x, size.y, size.z}), models_);
        add_chunk("XYZI", numbers({std::ssize(voxels) / 4}) + voxels, models_);
        heights_.push_back(size.z);
        return static_cast<int>(heights_.size()) - 1;
    }

    /// With the middle of its foot at a point.
    void place(int model, ivec3 foot, int quarter_turns = 0) {
        constexpr int rotations[] = {4, 17, 52, 33};
        const long node = 2 + std::ssize(children_) / 2;
        children_ += numbers({node});
        const std::string move = fmt::format("{} {} {}", foot.x, foot.y, foot.z + heights_[model] / 2);
        add_chunk("nTRN",
                  numbers({node, 0, node + 1, -1, 0, 1, 2}) + counted("_r") +
                      counted(std::to_string(rotations[quarter_turns])) + counted("_t") + counted(move),
                  nodes_);
        add_chunk("nSHP", numbers({node + 1, 0, 1, model, 0}), nodes_);
    }

    std::string close() const {
        std::string chunks = models_, palette;
        add_chunk("nTRN", numbers({0, 0, 1, -1, -1, 1, 0}), chunks);
        add_chunk("nGRP", numbers({1, 0, std::ssize(children_) / 4}) + children_, chunks);
        chunks += nodes_;
        for (const long rgb : colors)
            palette += numbers({rgb >> 16 | (rgb & 0xff00) | (rgb & 0xff) << 16 | -0x1000000});
        palette.resize(1024);
        add_chunk("RGBA", palette, chunks);
        return "VOX " + numbers({150}) + "MAIN" + numbers({0}) + counted(chunks);
    }

private:
    static void add_chunk(const char* id, const std::string& content, std::string& out) {
        out.append(id).append(numbers({std::ssize(content), 0})).append(content);
    }

    std::string models_, nodes_, children_;
    std::vector<int> heights_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: make_village OUT.vox\n");
        return 2;
    }
    VoxWriter vox;
    vox.place(vox.add_model({160, 128, 3}, green), {0, 0, -3});
    vox.place(vox.add_model({45, 27, 36}, nave), {26, 30, 0});
    vox.place(vox.add_model({19, 19, 77}, tower), {1, 27, 0});
    const int cottage =
        vox.add_model({29, 23, 26}, [](ivec3 at, ivec3 size) { return house(at, size, 1, plaster, tile); });
    const int inn = vox.add_model({37, 25, 39}, [](ivec3 at, ivec3 size) { return house(at, size, 2, ochre, tile); });
    const int oak = vox.add_model({19, 19, 27}, tree);
    vox.place(inn, {-46, 20, 0});
    vox.place(cottage, {-52, -30, 0}, 2);
    vox.place(cottage, {-20, -42, 0}, 1);
    vox.place(cottage, {28, -36, 0}, 3);
    vox.place(inn, {63, 24, 0}, 3);
    int turns = 0;
    for (const ivec2 foot : {ivec2(-20, 48), {-66, 51}, {58, -28}, {68, -51}, {-68, -53}, {40, 54}})
        vox.place(oak, {foot, 0}, turns++ % 4);
    const std::string bytes = vox.close();
    sunder::io::write_file(argv[1], {&bytes, 1});
}
