// Writes STEM.sunder, a level with a part of every kind; STEM.log, damage to it; and STEM.hash, the state that follows.
// C, C# and JavaScript must each arrive at that hash.

#include <cinttypes>
#include <cstdio>
#include <string>

#include "sunder/sunder.h"

namespace {

using namespace sunder;

constexpr int kinds = 6;

template <class Def>
void add(Asset& level, const Def& def, const Material& material) {
    PartDef part{.material = material, .placement = {{3.0 * static_cast<double>(level.parts.size()), 0, 0}}};
    if (make_shape(def, part.shape)) level.parts.push_back(part);
}

/// They stand in a row along X, and each is 2 m square.
Asset make_level() {
    const Box block{{0, 0, 0}, {2, 2, 0.4f}};
    const Box halves[] = {{{0, 0, 0}, {2, 1, 0.4f}}, {{0, 1, 0}, {2, 2, 0.4f}}};
    const Vec2 corners[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    const Ring outline[] = {corners};
    Asset level{.anchors = {{{-1, -1, -1}, {20, 0, 1}}}};
    add(level, SolidDef{.box = block}, concrete);
    add(level, StructureDef{.blocks = halves}, brick);
    add(level, SurfaceDef{.outline = outline}, drywall);
    add(level, TerrainDef{.box = block, .cell = 0.1f}, dirt);
    add(level, VoxelDef{.box = block}, stone);
    add(level, SpriteDef{.size = {100, 100}, .cell = 0.02f}, dirt);
    return level;
}

bool write(const std::string& path, const void* bytes, std::size_t count) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return false;
    const bool is_written = std::fwrite(bytes, 1, count, file) == count;
    return std::fclose(file) == 0 && is_written;
}

}  // namespace

int main(int argc, char** argv) {
    Buffer<std::uint8_t> file;
    Asset level;
    if (argc != 2 || !write_asset(make_level(), file) || !read_asset(file, "level", level)) return 1;
    World world;
    add_instance(world, level);
    world.start_log();
    for (int index = 0; index < kinds; ++index) {
        const double x = 3 * index;
        const auto part = static_cast<PartId>(index + 1);
        const std::uint64_t before = world.hash(part);
        if (!world.submit(Bullet{{x + 0.5, 1.5, 5}, {0, 0, -1}, 1800})) return 1;
        if (!world.submit(Blast{{x + 1.4, 1, 0.1}, 0.6f, 2e5f})) return 1;
        if (!world.submit(Carve{.at = {x + 1, 0.5, 0.2}, .radius = 0.3f})) return 1;
        world.step();
        if (world.hash(part) == before) return 1;
    }

    Buffer<std::uint8_t> log;
    world.write_log(log);
    char hash[17];
    std::snprintf(hash, sizeof hash, "%016" PRIx64, world.hash());
    std::printf("C++ gives %s\n", hash);
    const std::string stem = argv[1];
    const bool is_written = write(stem + ".sunder", file.data(), file.size()) &&
                            write(stem + ".log", log.data(), log.size()) && write(stem + ".hash", hash, 16);
    return is_written ? 0 : 1;
}
