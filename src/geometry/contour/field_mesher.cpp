#include "geometry/contour/field_mesher.h"

#include "base/simd/byte_masks.h"
#include "geometry/contour/cube_cases.h"

// Rows of bits find the few cubes that the surface passes through. Each later pass is then a straight loop over a list.

namespace sunder::contour {
namespace {

constexpr u32 batch_size = 32;

/// Some edges, laid out so that their arithmetic compiles to vector instructions.
struct Batch {
    using Lanes = std::array<i32, batch_size>;
    using FloatLanes = std::array<float, batch_size>;

    Lanes low{}, high{};  ///< The levels at the ends.
    Lanes place{};
    std::array<Lanes, 3> low_slope{}, high_slope{};
    FloatLanes share{};
    std::array<FloatLanes, 3> position{}, normal{};

    template <u32 axis>
    void find_positions(const Field& field) {
        for (u32 i = 0; i < batch_size; ++i)
            share[i] = (static_cast<float>(low[i]) - 127.5f) / static_cast<float>(low[i] - high[i]);
        if (!field.is_interpolated) share.fill(0.5f);
        for (u32 own = 0; own < 3; ++own) {
            const i32 first = component(field.first, own);
            const float cell = component(field.cell, own);
            const float origin = component(field.origin, own);
            const float weight = own == axis ? 1 : 0;
            for (u32 i = 0; i < batch_size; ++i)
                position[own][i] =
                    (static_cast<float>(first + (place[i] >> 8 * own & 255)) + share[i] * weight) * cell + origin;
        }
    }

    // The slope along the edge itself is added faintly, for where the others cancel.
    template <u32 axis>
    void find_normals(const Field& field) {
        for (u32 own = 0; own < 3; ++own) {
            const float scale = field.cell.x / component(field.cell, own);
            const float weight = own == axis ? 0.00137f : 0;
            for (u32 i = 0; i < batch_size; ++i) {
                const float slope = static_cast<float>(low_slope[own][i]) +
                                    static_cast<float>(high_slope[own][i] - low_slope[own][i]) * share[i];
                normal[own][i] = (slope + static_cast<float>(low[i] - high[i]) * weight) * scale;
            }
        }
        for (u32 i = 0; i < batch_size; ++i) {
            const float squared =
                normal[0][i] * normal[0][i] + normal[1][i] * normal[1][i] + normal[2][i] * normal[2][i];
            const float scale = 1 / std::sqrt(squared + 1e-30f);
            normal[0][i] *= scale;
            normal[1][i] *= scale;
            normal[2][i] *= scale;
        }
    }
};

}  // namespace

void find_inside(const Field& field, Buffer<u64>& rows) {
    const Int3 size = field.size;
    rows.resize(static_cast<u32>(size.y * size.z));
    with_byte_rows(size.x, [&](const auto bytes) {
        u64* row = rows.data();
        for (i32 z = 0; z < size.z; ++z) {
            const u8* levels = field.levels + field.index_of({0, 0, z});
            for (i32 y = 0; y < size.y; ++y, levels += size.x + 2) *row++ = bytes.high(levels);
        }
    });
}

void FieldMesher::begin(const Field& field, bool has_normals, Mesh& mesh) {
    field_ = field;
    has_normals_ = has_normals;
    mesh_ = &mesh;
    samples_.clear();
}

void FieldMesher::add_surface(const BitGrid& inside) {
    vertices_.resize(3 * std::size_t{field_.index_of(field_.size)});
    find_sites(inside);
    sort_sites();
    add_vertices<0>(edges_[0]);
    add_vertices<1>(edges_[1]);
    add_vertices<2>(edges_[2]);
    add_triangles();
}

// The last row, layer and bit are doubled, so that the edges there are found as those of cubes that are never kept.
void FieldMesher::find_sites(const BitGrid& inside) {
    const Int3 size = inside.size;
    const u64 full = inside.full_row();
    const u64 last_bit = u64{1} << (size.x - 1);
    cubes_.clear();
    for (i32 z = 0; z < size.z; ++z) {
        const u64* const low = &inside.rows[z * size.y];
        const u64* const high = z + 1 < size.z ? low + size.y : low;
        Site* end = cubes_.grow(static_cast<u32>(size.x * size.y));
        for (i32 y = 0; y < size.y; ++y) {
            const i32 next = y + 1 < size.y ? y + 1 : y;
            std::array<u64, 4> rows{low[y], low[next], high[y], high[next]};
            if ((rows[0] | rows[1] | rows[2] | rows[3]) == 0 || (rows[0] & rows[1] & rows[2] & rows[3]) == full)
                continue;
            for (u64& row : rows) row += 2 * (row & last_bit);
            const u64 any = rows[0] | rows[1] | rows[2] | rows[3];
            const u64 all = rows[0] & rows[1] & rows[2] & rows[3];
            const u64 start = field_.index_of({0, y, z}) | static_cast<u64>(y << 8 | z << 16) << 32;
            for (u64 mixed = (any | any >> 1) & ~(all & all >> 1) & full; mixed != 0;) {
                const u64 x = pop_lowest_bit(mixed);
                const u64 corners =
                    (rows[0] >> x & 3) + 4 * ((rows[1] >> x & 3) + 4 * ((rows[2] >> x & 3) + 4 * (rows[3] >> x & 3)));
                *end++ = {start + (x << 32 | x) + (corners << 56)};
            }
        }
        cubes_.resize(static_cast<std::size_t>(end - cubes_.data()));
    }
}

// A byte of the sum below overflows into its top bit just where the site is the last along that axis.
void FieldMesher::sort_sites() {
    const Int3 spare = Int3{129, 129, 129} - field_.size;
    const u64 to_tops = static_cast<u64>(spare.x | spare.y << 8 | spare.z << 16) << 32;
    for (Buffer<Site>& edges : edges_) edges.resize(cubes_.size() + 1);
    std::array<Site*, 4> ends{edges_[0].data(), edges_[1].data(), edges_[2].data(), cubes_.data()};
    for (const Site site : cubes_) {
        const u32 changes = site.corners() ^ (0 - (site.corners() & 1));
        *ends[0] = *ends[1] = *ends[2] = *ends[3] = site;
        ends[0] += changes >> 1 & 1;
        ends[1] += changes >> 2 & 1;
        ends[2] += changes >> 4 & 1;
        ends[3] += ((site.bits + to_tops) & 0x0080808000000000) == 0 ? 1 : 0;
    }
    for (u32 axis = 0; axis < 3; ++axis)
        edges_[axis].resize(static_cast<std::size_t>(ends[axis] - edges_[axis].data()));
    cubes_.resize(static_cast<std::size_t>(ends[3] - cubes_.data()));
}

template <u32 axis>
void FieldMesher::add_vertices(std::span<const Site> edges) {
    const Field field = field_;
    const Int3 strides = field.strides();
    const i32 along = component(strides, axis);
    u32 number = count_of(mesh_->positions);
    u32* const vertices = vertices_.data();
    Vec3* position = mesh_->positions.grow(edges.size());
    Vec3* normal = has_normals_ ? mesh_->normals.grow(edges.size()) : nullptr;
    u32* sample = has_normals_ ? samples_.grow(edges.size()) : nullptr;
    Batch batch;
    batch.low.fill(1);
    for (std::size_t first = 0; first < edges.size(); first += batch_size) {
        const std::span<const Site> sites = edges.subspan(first, lesser<std::size_t>(batch_size, edges.size() - first));
        for (u32 i = 0; i < sites.size(); ++i) {
            const Site site = sites[i];
            vertices[3 * site.index() + axis] = number++;
            batch.low[i] = field.levels[site.index()];
            batch.high[i] = field.levels[site.index() + along];
            batch.place[i] = site.place();
        }
        batch.find_positions<axis>(field);
        for (u32 i = 0; i < sites.size(); ++i)
            *position++ = {batch.position[0][i], batch.position[1][i], batch.position[2][i]};
        if (normal == nullptr) continue;

        for (u32 i = 0; i < sites.size(); ++i) {
            const u8* low = field.levels + sites[i].index();
            const u8* high = low + along;
            *sample++ = sites[i].index() + (*low >= 128 ? 0 : along);
            batch.low_slope[0][i] = low[-1] - low[1];
            batch.low_slope[1][i] = low[-strides.y] - low[strides.y];
            batch.low_slope[2][i] = low[-strides.z] - low[strides.z];
            batch.high_slope[0][i] = high[-1] - high[1];
            batch.high_slope[1][i] = high[-strides.y] - high[strides.y];
            batch.high_slope[2][i] = high[-strides.z] - high[strides.z];
        }
        batch.find_normals<axis>(field);
        for (u32 i = 0; i < sites.size(); ++i) *normal++ = {batch.normal[0][i], batch.normal[1][i], batch.normal[2][i]};
    }
}

void FieldMesher::find_offsets() {
    const Int3 strides = field_.strides();
    if (std::exchange(offset_strides_, strides) == strides) return;
    offsets_.resize(256);
    for (u32 corners = 0; corners < 256; ++corners) {
        const CubeCase& own = cube_cases()[corners];
        for (u32 k = 0; k < own.edges.size(); ++k) {
            const i32 edge = own.edges[k];
            offsets_[corners][k] =
                static_cast<u16>(3 * dot(Int3{edge / 3 & 1, edge / 6 & 1, edge / 12}, strides) + edge % 3);
        }
        offsets_[corners][15] = 3 * own.triangles;
    }
}

// Most cubes have up to three triangles, so three are written without a branch and the spare ones written over.
void FieldMesher::add_triangles() {
    find_offsets();
    const std::array<u16, 16>* const offsets = offsets_.data();
    const u32* const all_vertices = vertices_.data();
    Buffer<u32>& indices = mesh_->indices;
    u32* index = indices.grow(15 * cubes_.size());
    for (const Site site : cubes_) {
        const std::array<u16, 16>& own = offsets[site.corners()];
        const u32* vertices = all_vertices + 3 * site.index();
        const auto add_triangle = [&](u32 first) {
            index[first] = vertices[own[first]];
            index[first + 1] = vertices[own[first + 1]];
            index[first + 2] = vertices[own[first + 2]];
        };
        add_triangle(0);
        add_triangle(3);
        add_triangle(6);
        if (own[15] > 9) {
            add_triangle(9);
            add_triangle(12);
        }
        index += own[15];
    }
    indices.resize(static_cast<std::size_t>(index - indices.data()));
}

}  // namespace sunder::contour
