#include "matter/grid/terrain_source.h"

#include <algorithm>

#include "matter/grid/packing.h"

namespace sunder {

// clang-format off
template <class A, Is<Stratum> T> void fields(A& a, T& s) { a(s.depth, s.substance); }
// clang-format on

namespace cells {
namespace {

using contour::to_level;

enum class SourceType : u8 { heights, blocks };

constexpr i32 side = TerrainSource::side;
constexpr u32 cube_count = side * side * side;

/// Cells. A face that is meant to pass through samples keeps them inside it, however its place was rounded.
constexpr double bias = 1e-3;

/// Cells from a column to the nearest side of the box along one axis.
double inset_of(i32 column, double size) {
    return lesser(column - 1.0, size + 1 - column) + bias;
}

class Heights final : public TerrainSource {
public:
    void sample(Int3 first, i32 step, Values& out) const override {
        Patch heights;
        find_heights(first, step, heights);

        // Rows are written with all their lanes, and the next one takes the place of the spare ones.
        std::array<u8, cube_count + lanes_a_row> levels, substances;
        out.wear.clear();
        out.substance = 0;
        Row side_levels{};
        for (i32 x = 0; x < side; ++x) side_levels[x] = to_level(inset_of(first.x + x * step, size.x) / step);
        for (i32 z = 0; z < side; ++z) {
            const Columns columns = columns_of(first, step, heights, z, side_levels);
            write_levels(columns, first.y, step, &levels[z * side * side]);
            if (!strata.empty()) write_substances(columns, first.y, step, &substances[z * side * side]);
        }
        out.levels.assign(std::span(levels).first(cube_count));
        out.substances.assign(std::span(substances).first(strata.empty() ? 0 : cube_count));
        out.compact();
    }

    void write(Int3, ByteWriter& writer) const override {
        writer(SourceType::heights, size, map_size.x, map_size.y, map, strata);
    }

    bool read(Int3 extent, ByteReader& reader) {
        reader(size, map_size.x, map_size.y, map, strata);
        return reader.require(smallest(size) >= 0.5 && extent == extent_of_terrain(size) && strata.size() <= 256 &&
                              map_size.x > 0 && map_size.y > 0 &&
                              u64{map.size()} == static_cast<u64>(i64{map_size.x} * map_size.y));
    }

    DVec3 size{};  ///< Of the box, in cells, like the depths of the strata.
    Int2 map_size{};
    Buffer<u16> map;
    Buffer<Stratum> strata;

private:
    static constexpr u32 lanes_a_row = 32;
    using Row = std::array<u8, lanes_a_row>;

    /// With one more column on every side, for the slopes.
    using Patch = std::array<std::array<float, side + 2>, side + 2>;

    struct Tap {
        i32 low, high;
        float share;
    };

    static Tap tap_at(i32 column, double length, i32 count) {
        const double place = std::clamp((column - 1) / length, 0.0, 1.0) * (count - 1);
        const auto low = static_cast<i32>(place);
        return {low, lesser(low + 1, count - 1), static_cast<float>(place - low)};
    }

    void find_heights(Int3 first, i32 step, Patch& out) const {
        std::array<Tap, side + 2> taps;
        for (i32 x = 0; x < side + 2; ++x) taps[x] = tap_at(first.x + (x - 1) * step, size.x, map_size.x);
        const auto scale = static_cast<float>(size.y / 0xffff);

        // Neighbouring layers mostly lie between the same rows of the map, or have one in common.
        struct Line {
            i32 row = -1;
            Patch::value_type heights{};
        };
        std::array<Line, 2> lines;
        const auto line_at = [&](i32 row) -> const Patch::value_type& {
            Line& line = lines[row % 2];
            const u16* own = map.data() + row * map_size.x;
            for (i32 x = std::exchange(line.row, row) == row ? side + 2 : 0; x < side + 2; ++x) {
                const Tap tap = taps[x];
                line.heights[x] =
                    static_cast<float>(own[tap.low]) + static_cast<float>(own[tap.high] - own[tap.low]) * tap.share;
            }
            return line.heights;
        };
        for (i32 z = 0; z < side + 2; ++z) {
            const Tap across = tap_at(first.z + (z - 1) * step, size.z, map_size.y);
            const Patch::value_type& near = line_at(across.low);
            const Patch::value_type& far = line_at(across.high);
            for (i32 x = 0; x < side + 2; ++x) {
                const float height = (near[x] + (far[x] - near[x]) * across.share) * scale;
                out[z][x] = height + (height > 0 ? static_cast<float>(bias) : static_cast<float>(-bias));
            }
        }
    }

    /// The columns of one layer of a cube.
    struct Columns {
        std::array<float, lanes_a_row> tops{}, rates{}, caps{};
        float lowest = 1e30f, highest = -1e30f;  ///< Of the tops.
        float least_rate = 1e30f;
    };

    // The height above a sample, shortened by the slope, is near enough its distance from the surface.
    Columns columns_of(Int3 first, i32 step, const Patch& heights, i32 z, const Row& side_levels) const {
        Columns out;
        const auto scale = static_cast<float>(contour::levels_a_cell / step);
        const float per_run = 0.5f / static_cast<float>(step);
        const u8 end_level = to_level(inset_of(first.z + z * step, size.z) / step);
        for (i32 x = 0; x < side; ++x) {
            const Vec2 slope =
                Vec2{heights[z + 1][x + 2] - heights[z + 1][x], heights[z + 2][x + 1] - heights[z][x + 1]} * per_run;
            out.tops[x] = heights[z + 1][x + 1];
            out.rates[x] = scale / std::sqrt(1 + dot(slope, slope));
            out.caps[x] = lesser(side_levels[x], end_level);
        }
        for (i32 x = 0; x < side; ++x) {
            out.lowest = lesser(out.lowest, out.tops[x]);
            out.highest = greater(out.highest, out.tops[x]);
            out.least_rate = lesser(out.least_rate, out.rates[x]);
        }
        return out;
    }

    // A row that is far from the surface is the same as the one before it.
    static void write_levels(const Columns& columns, i32 bottom, i32 step, u8* out) {
        const float band = 130 / columns.least_rate;
        Row row{};
        for (i32 y = 0; y < side; ++y, out += side) {
            const auto height = static_cast<float>(bottom + y * step);
            if (height > columns.highest + band) {
                row.fill(0);
            } else if (y == 0 || height > columns.lowest - band) {
                for (u32 x = 0; x < lanes_a_row; ++x) {
                    const float level = (columns.tops[x] - height) * columns.rates[x] + 128;
                    row[x] = static_cast<u8>(static_cast<i32>(greater(0.0f, lesser(level, columns.caps[x]))));
                }
            }
            std::memcpy(out, row.data(), row.size());
        }
    }

    void write_substances(const Columns& columns, i32 bottom, i32 step, u8* out) const {
        for (i32 y = 0; y < side; ++y, out += side) {
            const auto height = static_cast<float>(bottom + y * step);
            Row row{};
            for (const Stratum stratum : strata) {
                if (columns.highest - height < stratum.depth) break;
                if (columns.lowest - height >= stratum.depth) {
                    row.fill(stratum.substance);
                    continue;
                }
                for (u32 x = 0; x < lanes_a_row; ++x)
                    row[x] = columns.tops[x] - height >= stratum.depth ? stratum.substance : row[x];
            }
            std::memcpy(out, row.data(), row.size());
        }
    }
};

class Generated final : public TerrainSource {
public:
    explicit Generated(const TerrainDef& def)
        : generator_(*def.generator),
          cell_(def.cell),
          origin_(to_double(def.box.min) - DVec3{cell_, 0, cell_}),
          size_(size_of(def.box) * (1 / cell_)) {}

    void sample(Int3 first, i32 step, Values& out) const override {
        const auto depth_at = [&](Int3 site) {
            const double walls =
                lesser(lesser(inset_of(site.x, size_.x), inset_of(site.z, size_.z)), size_.y + bias - site.y);
            const double own = walls > -contour::field_band * step ? generator_.depth(point_at(site)) / cell_ : walls;
            return (own > -1e30 ? lesser(own, walls) : -1e30) / step;
        };

        // From the middle to a corner is under 16 samples.
        const double middle = depth_at(first + all_axes(side / 2 * step));
        const bool is_uniform = std::abs(middle) > 16 + contour::field_band;
        out.levels.assign(cube_count, to_level(middle));
        out.substances.assign(cube_count, 0);
        out.wear.clear();
        u32 index = 0;
        contour::for_each_in({{}, all_axes(is_uniform && middle < 0 ? 0 : side)}, [&](Int3 place) {
            const Int3 site = first + place * step;
            if (!is_uniform) out.levels[index] = to_level(depth_at(site));
            if (out.levels[index] > 0) out.substances[index] = generator_.substance(point_at(site));
            ++index;
        });
        out.compact();
    }

private:
    DVec3 point_at(Int3 site) const { return origin_ + to_double(site) * cell_; }

    const TerrainGenerator& generator_;
    double cell_;
    DVec3 origin_, size_;
};

/// Samples that are kept, in blocks of 16³ of which the uniform ones take no room.
class Blocks final : public TerrainSource {
public:
    static constexpr u32 block_count = 4096;

    static CellBox blocks_of(Int3 extent) { return {{}, {extent.x / 16 + 1, extent.y / 16 + 1, extent.z / 16 + 1}}; }

    explicit Blocks(Int3 extent) : counts_(blocks_of(extent).high) {}

    /// Levels and then substances, for each block in turn.
    void add(std::span<const u8> both) {
        for (const std::span<const u8> own : {both.first(block_count), both.subspan(block_count)}) {
            const bool is_uniform = std::memcmp(own.data(), own.data() + 1, block_count - 1) == 0;
            planes_.push_back(is_uniform ? own[0] : 256 + count_of(bytes_) / block_count);
            if (!is_uniform) bytes_.append(own);
        }
    }

    void sample(Int3 first, i32 step, Values& out) const override {
        out.levels.assign(cube_count, 0);
        out.substances.assign(cube_count, 0);
        out.wear.clear();
        u32 index = 0;
        contour::for_each_in({{}, all_axes(side)}, [&](Int3 place) {
            const Int3 own = first + place * step;
            const Int3 site{own.x, greater(own.y, 0), own.z};
            const Int3 block{site.x >> 4, site.y >> 4, site.z >> 4};
            if (smallest(block) >= 0 && largest(block - counts_) < 0) {
                const u32 plane = 2 * ((block.z * counts_.y + block.y) * counts_.x + block.x);
                const u32 offset = (site.z & 15) << 8 | (site.y & 15) << 4 | (site.x & 15);
                out.levels[index] = value_at(plane, offset);
                out.substances[index] = value_at(plane + 1, offset);
            }
            if (step > 1) out.levels[index] = to_level((out.levels[index] - 127.5) / (contour::levels_a_cell * step));
            ++index;
        });
        out.compact();
    }

    std::size_t size() const { return bytes_.size(); }

private:
    u8 value_at(u32 plane, u32 offset) const {
        return planes_[plane] < 256 ? static_cast<u8>(planes_[plane])
                                    : bytes_[(planes_[plane] - 256) * block_count + offset];
    }

    Int3 counts_;
    Buffer<u32> planes_;  ///< A uniform value, or 256 more than a place in `bytes_`.
    Buffer<u8> bytes_;
};

}  // namespace

// Each value is written as its difference from the one before.
void TerrainSource::write(Int3 extent, ByteWriter& writer) const {
    writer(SourceType::blocks);
    Values values;
    Buffer<u8> both(2 * Blocks::block_count, 0);
    Buffer<u8> packed;
    contour::for_each_in(Blocks::blocks_of(extent), [&](Int3 block) {
        sample(block * 16, 1, values);
        u32 index = 0;
        contour::for_each_in({{}, all_axes(16)}, [&](Int3 place) {
            const u32 own = (place.z * side + place.y) * side + place.x;
            both[index] = values.levels[own];
            both[Blocks::block_count + index++] = values.substance_at(own);
        });
        for (u32 place = count_of(both); place-- > 1;) both[place] ^= both[place - 1];
        packed.clear();
        pack_bytes(both, packed);
        writer(packed);
    });
}

SourcePointer read_source(Int3 extent, ByteReader& reader) {
    const auto type = reader.get<SourceType>();
    if (type == SourceType::heights) {
        const auto heights = share<Heights>();
        return heights->read(extent, reader) ? heights : nullptr;
    }
    reader.require(type == SourceType::blocks);
    const auto blocks = share<Blocks>(extent);
    Buffer<u8> both(2 * Blocks::block_count, 0);
    contour::for_each_in(Blocks::blocks_of(extent), [&](Int3) {
        std::span<const u8> packed = reader.get_bytes();
        if (!reader.require(unpack_bytes(packed, both) && packed.empty() && blocks->size() < 4 * limits::mesh_cells))
            return;
        for (u32 place = 1; place < both.size(); ++place) both[place] ^= both[place - 1];
        blocks->add(both);
    });
    return reader.ok() ? blocks : nullptr;
}

SourcePointer source_of_heights(const TerrainDef& def) {
    const auto heights = share<Heights>();
    heights->size = size_of(def.box) * (1.0 / def.cell);
    heights->map.assign(def.heightmap.words);
    for (const u8 byte : def.heightmap.bytes) heights->map.push_back(static_cast<u16>(byte * 0x101));
    heights->map_size = heights->map.empty() ? Int2{1, 1} : def.heightmap.size;
    if (heights->map.empty()) heights->map.push_back(0xffff);
    for (const Stratum stratum : def.strata) heights->strata.push_back({stratum.depth / def.cell, stratum.substance});
    return heights;
}

SourcePointer source_of_generator(const TerrainDef& def) {
    return share<Generated>(def);
}

SourcePointer source_of_levels(const contour::SampleGrid& grid, std::span<const u8> levels) {
    const Int3 extent = grid.size - all_axes(1);
    const auto blocks = share<Blocks>(extent);
    Buffer<u8> both(2 * Blocks::block_count, 0);
    contour::for_each_in(Blocks::blocks_of(extent), [&](Int3 block) {
        u32 index = 0;
        contour::for_each_in({block * 16, block * 16 + all_axes(16)}, [&](Int3 site) {
            both[index++] = largest(site - extent) <= 0 ? levels[grid.index_of(site)] : 0;
        });
        blocks->add(both);
    });
    return blocks;
}

}  // namespace cells
}  // namespace sunder
