#include "support/shapes.h"

#include <array>

namespace sunder::shapes {
namespace {

constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// One side of the unit cube: a corner, and two edges whose cross product points outward.
struct Side {
    Vec3 corner, u, v;
};

Side side_of_cube(u32 index) {
    const u32 axis = index / 2;
    const Vec3 u = axes[(axis + 1) % 3];
    const Vec3 v = axes[(axis + 2) % 3];
    return index % 2 == 1 ? Side{axes[axis], u, v} : Side{{}, v, u};
}

void add_quad(Mesh& mesh, u32 a, u32 b, u32 c, u32 d) {
    for (const u32 index : {a, b, c, a, c, d}) mesh.indices.push_back(index);
}

void add_side(Mesh& mesh, const Side& side, Vec3 low, Vec3 high) {
    const u32 first = count_of(mesh.positions);
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
        const Vec3 t = side.corner + side.u * uv.x + side.v * uv.y;
        mesh.positions.push_back(times(low, Vec3{1, 1, 1} - t) + times(high, t));
        mesh.normals.push_back(cross(side.u, side.v));
        mesh.uvs[0].push_back(uv);
    }
    add_quad(mesh, first, first + 1, first + 2, first + 3);
}

/// A closed surface that lies `radius(direction)` from the origin in each direction.
template <class Radius>
Mesh star_shape(int detail, Radius radius) {
    const auto place = [&](DVec3 direction) { return direction * radius(direction); };
    const auto steps = static_cast<u32>(detail);
    Mesh mesh;
    for (u32 index = 0; index < 6; ++index) {
        const Side side = side_of_cube(index);
        const u32 first = count_of(mesh.positions);
        for (u32 i = 0; i < (steps + 1) * (steps + 1); ++i) {
            const u32 column = i % (steps + 1);
            const u32 row = i / (steps + 1);
            const DVec3 node = to_double(side.corner) * steps + to_double(side.u) * column + to_double(side.v) * row;
            const DVec3 direction = normalized(node - DVec3{1, 1, 1} * (steps * 0.5));
            const DVec3 across = perpendicular(direction) * 1e-4;
            const DVec3 position = place(direction);
            const DVec3 along_u = place(normalized(direction + across)) - position;
            const DVec3 along_v = place(normalized(direction + cross(direction, across))) - position;
            mesh.positions.push_back(to_float(position));
            mesh.normals.push_back(to_float(normalized(cross(along_u, along_v))));
            mesh.uvs[0].push_back(Vec2{float(column), float(row)} * (1 / float(steps)));
            if (column == steps || row == steps) continue;
            add_quad(mesh, first + i, first + i + 1, first + i + steps + 2, first + i + steps + 1);
        }
    }
    return mesh;
}

}  // namespace

Mesh box(Vec3 low, Vec3 high) {
    Mesh mesh;
    for (u32 index = 0; index < 6; ++index) add_side(mesh, side_of_cube(index), low, high);
    return mesh;
}

Mesh blocks(int size_x, int size_y, int size_z, const std::function<bool(int, int, int)>& filled) {
    const auto is_filled = [&](Vec3 cell) {
        const bool in_grid = smallest(cell) >= 0 && largest(cell - to_float(Vector3<int>{size_x, size_y, size_z})) < 0;
        return in_grid && filled(int(cell.x), int(cell.y), int(cell.z));
    };
    Mesh mesh;
    for (int i = 0; i < size_x * size_y * size_z; ++i) {
        const Vec3 cell = to_float(Vector3<int>{i % size_x, i / size_x % size_y, i / size_x / size_y});
        for (u32 index = 0; index < 6 && is_filled(cell); ++index) {
            const Side side = side_of_cube(index);
            if (!is_filled(cell + cross(side.u, side.v))) add_side(mesh, side, cell, cell + Vec3{1, 1, 1});
        }
    }
    return mesh;
}

Mesh random_blocks(int size, double fill, Random& random, int& count) {
    std::vector<bool> cells;
    count = 0;
    for (int i = 0; i < size * size * size; ++i) {
        const bool chosen = random.unit() < fill;
        cells.push_back(chosen || i == 0);
        count += cells.back() ? 1 : 0;
    }
    return blocks(size, size, size, [&](int x, int y, int z) -> bool { return cells[(z * size + y) * size + x]; });
}

Mesh sphere(int detail) {
    return star_shape(detail, [](DVec3) { return 1.0; });
}

Mesh creature(int detail) {
    struct Limb {
        DVec3 direction;
        double length, sharpness;
    };
    constexpr std::array<Limb, 8> limbs{{{{0.4, -1, 0.7}, 0.55, 45},
                                         {{-0.4, -1, 0.7}, 0.55, 45},
                                         {{0.4, -1, -0.7}, 0.55, 45},
                                         {{-0.4, -1, -0.7}, 0.55, 45},
                                         {{0, 0.7, 1}, 0.55, 12},
                                         {{0.5, 1, 0.7}, 0.3, 90},
                                         {{-0.5, 1, 0.7}, 0.3, 90},
                                         {{0, 0.3, -1}, 0.3, 70}}};
    return star_shape(detail, [&](DVec3 direction) {
        double radius = 1 / length(times(direction, DVec3{2.8, 2.6, 1.5}));
        for (const Limb& limb : limbs) {
            const double away = limb.sharpness * (1 - dot(direction, normalized(limb.direction)));
            radius += limb.length / (1 + away * away);
        }
        return radius;
    });
}

void append(Mesh& mesh, const Mesh& other) {
    for (const u32 index : other.indices) mesh.indices.push_back(index + count_of(mesh.positions));
    mesh.positions.append(other.positions);
    mesh.normals.append(other.normals);
    mesh.tangents.append(other.tangents);
    mesh.colors.append(other.colors);
    for (u32 set = 0; set < limits::uv_sets; ++set) mesh.uvs[set].append(other.uvs[set]);
    mesh.materials.append(other.materials);
}

Mesh transformed(Mesh mesh, float scale, Vec3 offset) {
    for (Vec3& position : mesh.positions) position = position * scale + offset;
    return mesh;
}

Mesh inverted(Mesh mesh) {
    for (u32 i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    for (Vec3& normal : mesh.normals) normal = -normal;
    return mesh;
}

}  // namespace sunder::shapes
