#include "geometry/contour/mesh_sampler.h"

#include <algorithm>
#include <tuple>

#include "geometry/mesh/contact.h"

namespace sunder::contour {
namespace {

/// Where a line passes through a triangle.
struct Crossing {
    u32 line;
    double along;  ///< In cells.
    u32 triangle;
    float facing;  ///< The cosine between the line and the triangle's normal: below 0 on the way in.
};

/// A stretch of a line that lies in matter.
struct Stretch {
    Int3 start;  ///< The line's first point.
    Crossing entry, exit;
};

/// Its Z is along the lines.
template <class T>
Vector3<T> seen_along(u32 axis, Vector3<T> v) {
    return {component(v, (axis + 1) % 3), component(v, (axis + 2) % 3), component(v, axis)};
}

i32 clamped(double place, i32 end) {
    return static_cast<i32>(greater(0.0, lesser(place, static_cast<double>(end))));
}

void find_crossings(const MeshView& mesh, const SampleGrid& grid, u32 axis, Buffer<Crossing>& out) {
    const Int3 size = seen_along(axis, grid.size);
    const DVec3 scale{1 / grid.cell.x, 1 / grid.cell.y, 1 / grid.cell.z};
    for (u32 triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        std::array<DVec3, 3> p;
        for (u32 k = 0; k < 3; ++k) {
            const DVec3 position = to_double(mesh.positions[mesh.indices[3 * triangle + k]]);
            p[k] = seen_along(axis, times(position - grid.origin, scale));
        }
        const DVec3 low = min(min(p[0], p[1]), p[2]);
        const DVec3 high = max(max(p[0], p[1]), p[2]);
        const auto slant = static_cast<float>(greater(std::abs(normal_of(p).z), 1e-9));
        const CellBox lines{{clamped(std::ceil(low.x), size.x), clamped(std::ceil(low.y), size.y), 0},
                            {clamped(std::floor(high.x) + 1, size.x), clamped(std::floor(high.y) + 1, size.y), 1}};
        for_each_in(lines, [&](Int3 line) {
            const DVec3 a = p[0] - to_double(line);
            const DVec3 b = p[1] - to_double(line);
            const DVec3 c = p[2] - to_double(line);
            const bool leaves = passes_left(a, b);
            if (passes_left(b, c) != leaves || passes_left(c, a) != leaves) return;
            const DVec3 weights = cross(DVec3{a.x, b.x, c.x}, DVec3{a.y, b.y, c.y});
            const double along = sum_of(weights) != 0 ? dot(weights, DVec3{a.z, b.z, c.z}) / sum_of(weights) : a.z;
            out.push_back({static_cast<u32>(line.y * size.x + line.x), along, triangle, leaves ? slant : -slant});
        });
    }
}

template <class Visit>
void for_each_stretch(const MeshView& mesh, const SampleGrid& grid, u32 axis, Visit visit) {
    Buffer<Crossing> crossings;
    find_crossings(mesh, grid, axis, crossings);
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
        return std::tie(a.line, a.along, a.facing, a.triangle) < std::tie(b.line, b.along, b.facing, b.triangle);
    });
    const auto width = static_cast<u32>(seen_along(axis, grid.size).x);
    Crossing entry{none, 0, 0, 0};
    i32 depth = 0;
    for (const Crossing& crossing : crossings) {
        if (crossing.line != entry.line) depth = 0;
        if (depth <= 0) entry = crossing;
        depth += crossing.facing < 0 ? 1 : -1;
        if (depth != 0 || crossing.facing < 0) continue;
        const Int3 start = unit_axis<i32>((axis + 1) % 3) * static_cast<i32>(crossing.line % width) +
                           unit_axis<i32>((axis + 2) % 3) * static_cast<i32>(crossing.line / width);
        visit(Stretch{start, entry, crossing});
    }
}

}  // namespace

void sample_materials(const MeshView& mesh, const SampleGrid& grid, bool keeps_thin_parts, Buffer<u8>& out) {
    out.assign(grid.count(), 0);
    const auto value_of = [&](const Crossing& crossing) {
        return static_cast<u8>(mesh.materials.empty() ? 1 : lesser(mesh.materials[crossing.triangle] + 1, 255));
    };
    for (u32 axis = 0; axis < (keeps_thin_parts ? 3U : 1U); ++axis) {
        const i32 end = component(grid.size, axis);
        for_each_stretch(mesh, grid, axis, [&](const Stretch& stretch) {
            const auto at = [&](i32 place) -> u8& {
                return out[grid.index_of(stretch.start + unit_axis<i32>(axis) * place)];
            };
            const double middle = (stretch.entry.along + stretch.exit.along) / 2;
            const i32 first = clamped(std::ceil(stretch.entry.along), end);
            const i32 last = clamped(std::ceil(stretch.exit.along), end) - 1;
            for (i32 place = first; place <= last; ++place) {
                if (axis == 0 || place == first || place == last)
                    at(place) = value_of(place < middle ? stretch.entry : stretch.exit);
            }

            // Where a line only grazes a bulge, the faces are steep to it.
            const bool is_thin = first > last && greater(-stretch.entry.facing, stretch.exit.facing) > 0.5f;
            if (keeps_thin_parts && is_thin) at(clamped(middle + 0.5, end - 1)) = value_of(stretch.entry);
        });
    }
}

// A point's distance is taken as that to the plane of the nearest face that a line through it meets.
void sample_levels(const MeshView& mesh, const SampleGrid& grid, Buffer<u8>& out) {
    sample_materials(mesh, grid, false, out);
    for (u8& level : out) level = level != 0 ? 255 : 0;
    for (u32 axis = 0; axis < 3; ++axis) {
        const i32 end = component(grid.size, axis);
        for_each_stretch(mesh, grid, axis, [&](const Stretch& stretch) {
            for (const Crossing& crossing : {stretch.entry, stretch.exit}) {
                const double slant = std::abs(crossing.facing);
                const double reach = slant < 0.5 ? 1 : field_band / slant;
                for (i32 place = clamped(std::ceil(crossing.along - reach), end);
                     place < clamped(crossing.along + reach + 1, end); ++place) {
                    u8& level = out[grid.index_of(stretch.start + unit_axis<i32>(axis) * place)];
                    const u8 deep = to_level(std::abs(place - crossing.along) * slant);
                    level = level >= 128 ? lesser(level, deep) : greater(level, static_cast<u8>(255 - deep));
                }
            }
        });
    }
}

}  // namespace sunder::contour
