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
    std::array<Lanes, 3> place{}, low_slope{}, high_slope{};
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
                position[own][i] = (static_cast<float>(first + place[own][i]) + share[i] * weight) * cell + origin;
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
    u64* row = rows.data();
    for (i32 z = 0; z < size.z; ++z) {
        const u8* levels = field.levels + field.index_of({0, 0, z});
        for (i32 y = 0; y < size.y; ++y, levels += size.x + 2) *row++ = high_bytes(levels, size.x);
    }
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
    add_vertices<0>(edges_[0]);
    add_vertices<1>(edges_[1]);
    add_vertices<2>(edges_[2]);
    add_triangles();
}

// The last row, layer and bit are doubled, so that the edges there are found as those of cubes that are never kept.
void FieldMesher::find_sites(const BitGrid& inside) {
    const Int3 size = inside.size;
    const u64 full = inside.full_row();
    const auto doubled = [&](i32 y, i32 z) {
        const u64 row = inside.row(lesser(y, size.y - 1), lesser(z, size.z - 1));
        return row | (row >> (size.x - 1)) << size.x;
    };
    std::array<u32, 4> counts{};
    const std::array<Buffer<Site>*, 4> lists{&edges_[0], &edges_[1], &edges_[2], &cubes_};
    for (i32 z = 0; z < size.z; ++z) {
        std::array<Site*, 4> ends;
        for (u32 k = 0; k < 4; ++k) {
            lists[k]->resize(counts[k]);
            ends[k] = lists[k]->grow(static_cast<u32>(size.x * size.y) + 1);
        }
        u64 next = doubled(0, z);
        u64 next_above = doubled(0, z + 1);
        for (i32 y = 0; y < size.y; ++y) {
            const u64 own = std::exchange(next, doubled(y + 1, z));
            const u64 above = std::exchange(next_above, doubled(y + 1, z + 1));
            const u64 any = own | next | above | next_above;
            const u64 all = own & next & above & next_above;
            const u32 last_cube = y + 1 < size.y && z + 1 < size.z ? size.x - 1 : 0;
            const u32 start = field_.index_of({0, y, z});
            for (u64 mixed = (any | any >> 1) & ~(all & all >> 1) & full; mixed != 0;) {
                const u32 x = pop_lowest_bit(mixed);
                const auto corners = static_cast<u32>((own >> x & 3) | (next >> x & 3) << 2 | (above >> x & 3) << 4 |
                                                      (next_above >> x & 3) << 6);
                const Site site{
                    start + x, {static_cast<u8>(x), static_cast<u8>(y), static_cast<u8>(z)}, static_cast<u8>(corners)};
                *ends[0] = *ends[1] = *ends[2] = *ends[3] = site;
                ends[0] += (corners ^ corners >> 1) & 1;
                ends[1] += (corners ^ corners >> 2) & 1;
                ends[2] += (corners ^ corners >> 4) & 1;
                ends[3] += x < last_cube ? 1 : 0;
            }
        }
        for (u32 k = 0; k < 4; ++k) counts[k] = static_cast<u32>(ends[k] - lists[k]->data());
    }
    for (u32 k = 0; k < 4; ++k) lists[k]->resize(counts[k]);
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
            vertices[3 * site.index + axis] = number++;
            batch.low[i] = field.levels[site.index];
            batch.high[i] = field.levels[site.index + along];
            batch.place[0][i] = site.place[0];
            batch.place[1][i] = site.place[1];
            batch.place[2][i] = site.place[2];
        }
        batch.find_positions<axis>(field);
        for (u32 i = 0; i < sites.size(); ++i)
            *position++ = {batch.position[0][i], batch.position[1][i], batch.position[2][i]};
        if (normal == nullptr) continue;

        for (u32 i = 0; i < sites.size(); ++i) {
            const u8* low = field.levels + sites[i].index;
            const u8* high = low + along;
            *sample++ = sites[i].index + (*low >= 128 ? 0 : along);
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

// Most cubes have up to three triangles, so three are written without a branch and the spare ones written over.
void FieldMesher::add_triangles() {
    const Int3 strides = field_.strides();
    std::array<u32, cube_edge_numbers> offsets;
    for (i32 edge = 0; edge < static_cast<i32>(cube_edge_numbers); ++edge)
        offsets[edge] = 3 * dot(Int3{edge / 3 & 1, edge / 6 & 1, edge / 12}, strides) + edge % 3;
    const CubeCase* cases = cube_cases().data();
    Buffer<u32>& indices = mesh_->indices;
    u32* index = indices.grow(15 * cubes_.size());
    for (const Site site : cubes_) {
        const CubeCase& own = cases[site.corners];
        const u32* vertices = vertices_.data() + 3 * site.index;
        const auto add_triangle = [&](u32 first) {
            index[first] = vertices[offsets[own.edges[first]]];
            index[first + 1] = vertices[offsets[own.edges[first + 1]]];
            index[first + 2] = vertices[offsets[own.edges[first + 2]]];
        };
        add_triangle(0);
        add_triangle(3);
        add_triangle(6);
        if (own.triangles > 3) {
            add_triangle(9);
            add_triangle(12);
        }
        index += 3 * own.triangles;
    }
    indices.resize(static_cast<std::size_t>(index - indices.data()));
}

}  // namespace sunder::contour
