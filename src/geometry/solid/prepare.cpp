#include "sunder/prepare.h"

#include "base/float_mode.h"
#include "geometry/solid/convex_facets.h"
#include "geometry/solid/prepared_data.h"

namespace sunder {
namespace {

constexpr u32 leaf_size = 2 * lanes;

/// Grid units. Above the rounding of sites and planes, and too small to see.
constexpr double inward_nudge = 24;

/// Grid units. Keeps the mesh clear of the box that cells are cut from.
constexpr i32 clearance = 1024;

void place_on_grid(PreparedData& data) {
    Buffer<DVec3> places;
    places.resize(data.point_count);
    for (u32 vertex = 0; vertex < data.vertex_points.size(); ++vertex) {
        places[data.vertex_points[vertex]] = data.grid.to_units(to_double(data.mesh.positions[vertex]));
    }

    Buffer<DVec3> normals(data.point_count, {});
    double volume = 0;
    for (u32 triangle = 0; triangle < data.triangle_count(); ++triangle) {
        Triangle points = data.vertices_of(triangle);
        for (u32& point : points) point = data.vertex_points[point];
        const DVec3 a = places[points[0]];
        const DVec3 area = cross(places[points[1]] - a, places[points[2]] - a);
        const DVec3 normal = normalized(area);
        volume += dot(a, area);
        for (const u32 point : points) normals[point] += normal;
    }
    data.volume = volume / 6 * data.grid.step * data.grid.step * data.grid.step;

    data.grid_points.resize(data.point_count);
    data.grid_bounds = empty_box();
    for (u32 point = 0; point < data.point_count; ++point) {
        const IVec3 place = rounded(places[point] - normalized(normals[point]) * inward_nudge);
        data.grid_points[point] = {static_cast<i32>(place.x), static_cast<i32>(place.y), static_cast<i32>(place.z)};
        enclose(data.grid_bounds, to_float(places[point]));
    }
}

template <class T>
void reorder(Buffer<T>& values, const Buffer<u32>& order, u32 width) {
    if (values.empty()) return;
    Buffer<T> sorted;
    sorted.resize(values.size());
    for (u32 i = 0; i < order.size(); ++i) {
        for (u32 k = 0; k < width; ++k) sorted[i * width + k] = values[order[i] * width + k];
    }
    values.swap(sorted);
}

void sort_into_tree(PreparedData& data) {
    Buffer<Box> boxes;
    boxes.resize(data.triangle_count());
    for (u32 triangle = 0; triangle < boxes.size(); ++triangle) {
        const auto [a, b, c] = data.grid_corners(triangle);
        boxes[triangle] = bounds_of(to_float(a), to_float(b), to_float(c));
    }
    BoxTreeBuilder().build(boxes, leaf_size, data.tree);
    reorder(data.mesh.indices, data.tree.order, 3);
    reorder(data.mesh.materials, data.tree.order, 1);
    reorder(data.triangle_bodies, data.tree.order, 1);
    data.tree.order = {};
}

/// Numbers the values in the order of their first use, and returns the old number of each.
Buffer<u32> renumber(Buffer<u32>& uses, u32 count) {
    Buffer<u32> numbers(count, none);
    Buffer<u32> order;
    order.resize(count + 1);
    u32 next = 0;
    for (u32& use : uses) {
        order[next] = use;
        use = numbers[use] = lesser(numbers[use], next);
        next += use == next ? 1 : 0;
    }
    order.pop_back();
    return order;
}

/// What is close in space becomes close in memory, where a cell will read it together.
void sort_vertices(PreparedData& data) {
    Mesh& mesh = data.mesh;
    const Buffer<u32> order = renumber(mesh.indices, count_of(mesh.positions));
    reorder(mesh.positions, order, 1);
    reorder(mesh.normals, order, 1);
    reorder(mesh.tangents, order, 1);
    reorder(mesh.colors, order, 1);
    for (Buffer<Vec2>& set : mesh.uvs) reorder(set, order, 1);
    reorder(data.vertex_points, order, 1);
    reorder(data.grid_points, renumber(data.vertex_points, data.point_count), 1);
}

void fill_leaves(PreparedData& data) {
    u32 blocks = 0;
    for (const Range leaf : data.tree.leaves) {
        data.leaf_blocks.push_back(blocks);
        blocks += blocks_for(leaf.count);
    }
    data.triangle_blocks.assign(blocks, {});

    double area = 0;
    for (u32 leaf = 0; leaf < data.tree.leaves.size(); ++leaf) {
        const Range range = data.tree.leaves[leaf];
        for (u32 i = 0; i < range.count; ++i) {
            const std::array<GridPoint, 3> corners = data.grid_corners(range.first + i);
            TriangleBlock& block = data.triangle_blocks[data.leaf_blocks[leaf] + i / lanes];
            for (u32 k = 0; k < 3; ++k) block.corners[k].set(i % lanes, to_float(corners[k]));
            area += length(cross(to_double(corners[1] - corners[0]), to_double(corners[2] - corners[0])));
        }
        data.area_sums.push_back(area);
    }
}

GridPoint corner_beyond(Vec3 corner, i32 margin) {
    return {static_cast<i32>(corner.x) + margin, static_cast<i32>(corner.y) + margin,
            static_cast<i32>(corner.z) + margin};
}

}  // namespace

Status prepare(const MeshView& mesh, const PrepareDef& def, PreparedMesh& out) {
    const FloatMode mode;
    auto data = std::make_unique<PreparedData>();
    if (const Status status = repair(mesh, def, *data, data->report); !status) return status;

    data->bounds = bounds_of(data->mesh.positions);
    data->grid = grid_around(data->bounds);
    place_on_grid(*data);
    sort_into_tree(*data);
    sort_vertices(*data);
    fill_leaves(*data);
    data->box.reset_to_box(corner_beyond(data->grid_bounds.min, -clearance),
                           corner_beyond(data->grid_bounds.max, clearance));
    find_convex_facets(*data);
    out.data_ = std::move(data);
    return {};
}

PreparedMesh::PreparedMesh() = default;
PreparedMesh::PreparedMesh(PreparedMesh&&) noexcept = default;
PreparedMesh& PreparedMesh::operator=(PreparedMesh&&) noexcept = default;
PreparedMesh::~PreparedMesh() = default;

const RepairReport& PreparedMesh::report() const {
    return data_->report;
}

MeshView PreparedMesh::mesh() const {
    return data_->mesh.view();
}

Vec3 PreparedMesh::origin() const {
    return data_->origin;
}

Box PreparedMesh::bounds() const {
    return data_->bounds;
}

double PreparedMesh::volume() const {
    return data_->volume;
}

}  // namespace sunder
