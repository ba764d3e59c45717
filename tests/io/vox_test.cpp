#include "io/vox.h"

#include <gtest/gtest.h>

#include <map>

#include "io/error.h"
#include "tests/io/fixtures.h"

namespace sunder::io {
namespace {

std::string numbers(std::initializer_list<std::size_t> values) {
    std::string bytes;
    for (const std::size_t value : values) {
        for (int byte = 0; byte < 4; ++byte) bytes.push_back(static_cast<char>(value >> 8 * byte));
    }
    return bytes;
}

std::string dictionary(const std::map<std::string, std::string>& entries = {}) {
    std::string bytes = numbers({entries.size()});
    for (const auto& [key, value] : entries)
        bytes.append(numbers({key.size()})).append(key).append(numbers({value.size()})).append(value);
    return bytes;
}

std::string chunk(const std::string& id, const std::string& content) {
    return id + numbers({content.size(), 0}) + content;
}

std::string file_of(const std::string& chunks) {
    return "VOX " + numbers({150}) + "MAIN" + numbers({0, chunks.size()}) + chunks;
}

/// Three long, with colour 1 at x = 0 and colour 2 at x = 2, one step up.
std::string rod() {
    return chunk("SIZE", numbers({3, 1, 2})) + chunk("XYZI", numbers({2, 0x01000000, 0x02010002}));
}

std::string placing(std::size_t id, std::size_t child, const std::string& frame, std::size_t layer = 0) {
    return chunk("nTRN", numbers({id}) + dictionary() + numbers({child, 0xffffffff, layer, 1}) + frame);
}

using Cells = std::map<std::array<int, 3>, int>;

Cells cells_of(const std::string& chunks) {
    Cells cells;
    for (const Voxel& voxel : parse_vox(file_of(chunks)).voxels)
        cells[{voxel.place.x, voxel.place.y, voxel.place.z}] = voxel.substance;
    return cells;
}

TEST(Vox, AModelStandsWithYUpAndHasTheDefaultPaletteOrItsOwn) {
    EXPECT_EQ(cells_of(rod() + chunk("NOTE", "ignored")), (Cells{{{0, 0, 0}, 1}, {{2, 1, 0}, 2}}));
    const VoxModel plain = parse_vox(file_of(rod()));
    EXPECT_NEAR(plain.palette[2].color.y, 1, 1e-6);
    EXPECT_NEAR(plain.palette[2].color.z, 0.604, 1e-3);
    EXPECT_NEAR(plain.palette[216].color.x, 0.855, 1e-3);
    EXPECT_NEAR(plain.palette[255].color.y, 0.0056, 1e-4);

    const VoxModel colored = parse_vox(file_of(rod() + chunk("RGBA", numbers({0xff00ff00}) + std::string(1020, '\0'))));
    EXPECT_EQ(colored.palette[1].color.x, 0);
    EXPECT_NEAR(colored.palette[1].color.y, 1, 1e-6);
}

// The rod's pivot is (1, 0, 1), so its centres are at (-0.5, 0.5, -0.5) and (1.5, 0.5, 0.5). Rotation 17 takes (x, y)
// to (-y, x), and 20 mirrors X.
TEST(Vox, InstancesTurnAboutTheirPivotAndHiddenLayersAreLeftOut) {
    const std::string graph =
        placing(0, 1, dictionary()) + chunk("nGRP", numbers({1}) + dictionary() + numbers({4, 2, 3, 4, 5})) +
        placing(2, 9, dictionary()) + placing(3, 6, dictionary({{"_r", "17"}, {"_t", "10 0 0"}})) +
        placing(6, 9, dictionary({{"_t", "2 0 0"}})) + placing(4, 9, dictionary({{"_r", "20"}, {"_t", "0 0 5"}})) +
        placing(5, 9, dictionary({{"_t", "50 0 0"}}), 7) +
        chunk("nSHP", numbers({9}) + dictionary() + numbers({1, 0}) + dictionary()) +
        chunk("LAYR", numbers({7}) + dictionary({{"_hidden", "1"}}) + numbers({0xffffffff}));
    const Cells expected{{{1, 0, 3}, 1},  {{3, 1, 3}, 2}, {{11, 0, 2}, 1},
                         {{11, 1, 0}, 2}, {{2, 5, 3}, 1}, {{0, 6, 3}, 2}};
    EXPECT_EQ(cells_of(rod() + graph), expected);
}

TEST(Vox, DamagedFilesAreRefused) {
    const std::string whole = file_of(rod());
    for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_THROW(parse_vox(whole.substr(0, size)), BadInput);
    EXPECT_THROW(cells_of(""), BadInput);
    EXPECT_THROW(cells_of(chunk("XYZI", numbers({0x40000001, 0x01000000}))), BadInput);
    EXPECT_THROW(cells_of(rod() + placing(0, 0, dictionary())), BadInput);
    EXPECT_THROW(cells_of(rod() + placing(0, 1, dictionary())), BadInput);
    EXPECT_THROW(cells_of(rod() + placing(0, 1, dictionary({{"_r", "5"}}))), BadInput);
}

/// Groups within groups, each of which has the next once or twice. The last has the first model.
std::string nest(std::size_t depth, bool doubles) {
    std::string chunks = chunk("nSHP", numbers({depth}) + dictionary() + numbers({1, 0}) + dictionary());
    for (std::size_t id = 0; id < depth; ++id)
        chunks += chunk("nGRP", numbers({id}) + dictionary() + numbers({doubles ? 2U : 1U, id + 1, id + 1}));
    return chunks;
}

TEST(Vox, WhatIsPastALimitIsRefused) {
    const std::string crowd = chunk("XYZI", numbers({1000}) + std::string(4000, '\1'));
    const std::string apart = chunk("nGRP", numbers({0}) + dictionary() + numbers({2, 1, 2})) +
                              chunk("nSHP", numbers({1}) + dictionary() + numbers({1, 0}) + dictionary()) +
                              placing(2, 1, dictionary({{"_t", "8001 0 0"}}));
    const std::pair<std::string, std::string> cases[] = {{rod() + nest(257, false), "256 deep"},
                                                         {rod() + nest(40, true), "1,000,000 nodes"},
                                                         {crowd + nest(15, true), "30,000,000 voxels"},
                                                         {rod() + apart, "8,000 voxels across"}};
    for (const auto& each : cases)
        EXPECT_TRUE(fixtures::contains(fixtures::error_of([&] { cells_of(each.first); }), each.second));
    EXPECT_EQ(cells_of(rod() + nest(256, false)).size(), 2U);
}

}  // namespace
}  // namespace sunder::io
