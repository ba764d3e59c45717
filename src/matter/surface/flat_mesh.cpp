#include "matter/surface/flat_mesh.h"

#include "geometry/mesh/well_formed.h"
#include "geometry/polygon/clip_ring.h"

namespace sunder {
namespace {

constexpr u32 most_charts = 1024;
constexpr Status too_many_charts{Error::over_limit,
                                 "a surface's mesh has more than 1,024 regions of unlike materials, UVs or colours"};

/// How far, in UV units or in colour, a corner may be from what a chart gives.
constexpr double chart_tolerance = 2e-4;

/// It faces as the largest triangle does. Those that face the other way are the back of a two-sided mesh, and are left
/// out.
void lay_plane(const MeshView& mesh, SheetMap& map) {
    const u32 triangles = count_of(mesh.indices) / 3;
    u32 largest = 0;
    DVec3 facing{};
    for (u32 triangle = 0; triangle < triangles; ++triangle) {
        const DVec3 area = twice_area_of(corners_of(mesh, triangle));
        if (length_squared(area) <= length_squared(facing) * (1 + 1e-6)) continue;
        facing = area;
        largest = triangle;
    }
    DVec3 sum{};
    for (u32 triangle = 0; triangle < triangles; ++triangle) {
        const DVec3 area = twice_area_of(corners_of(mesh, triangle));
        sum += dot(area, facing) > 0 ? area : DVec3{};
    }
    const DVec3 normal = normalized(sum, DVec3{0, 0, 1});
    map.lay(normal, dot(normal, corners_of(mesh, largest)[0]) - map.thickness);
}

/// Sorts triangles into charts.
class Charter {
public:
    Charter(const MeshView& mesh, SheetShape& shape, Buffer<Chart>& charts) : mesh_(mesh), charts_(charts) {
        shape.has_colors = shape.has_colors || !mesh.colors.empty();
        for (u32 set = shape.uv_sets; set < limits::uv_sets; ++set)
            shape.uv_sets = mesh.uvs[set].empty() ? shape.uv_sets : set + 1;
    }

    /// From 1, or 0 if there are too many.
    u32 label(u32 triangle, const std::array<DVec2, 3>& corners) {
        const MaterialId material = mesh_.materials.empty() ? 0 : mesh_.materials[triangle];
        for (u32 index = count_of(charts_); index-- > 0;) {
            bool fits = charts_[index].material == material;
            for_each_attribute(charts_[index], triangle, [&](const Gradient& gradient, DVec3 values) {
                for (u32 k = 0; k < 3 && fits; ++k)
                    fits = std::abs(gradient.at(corners[k]) - component(values, k)) <= chart_tolerance;
            });
            if (fits) return index + 1;
        }
        if (charts_.size() == most_charts) return 0;
        Chart chart{material};
        const DVec2 p = corners[1] - corners[0];
        const DVec2 q = corners[2] - corners[0];
        for_each_attribute(chart, triangle, [&](Gradient& gradient, DVec3 values) {
            const DVec2 across = p * (values.z - values.x) - q * (values.y - values.x);
            gradient.slope = DVec2{-across.y, across.x} * (1 / cross(p, q));
            gradient.base = values.x - dot(gradient.slope, corners[0]);
        });
        charts_.push_back(chart);
        return count_of(charts_);
    }

private:
    /// Calls `visit(gradient, values at the three corners)`.
    template <class Visit>
    void for_each_attribute(Chart& chart, u32 triangle, Visit visit) const {
        const u32* index = &mesh_.indices[3 * triangle];
        const auto values = [&](auto attribute, auto member) {
            return DVec3{attribute[index[0]].*member, attribute[index[1]].*member, attribute[index[2]].*member};
        };
        for (u32 set = 0; set < limits::uv_sets; ++set) {
            if (mesh_.uvs[set].empty()) continue;
            visit(chart.uvs[2 * set], values(mesh_.uvs[set], &Vec2::x));
            visit(chart.uvs[2 * set + 1], values(mesh_.uvs[set], &Vec2::y));
        }
        constexpr std::array channels{&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w};
        for (u32 k = 0; !mesh_.colors.empty() && k < 4; ++k) visit(chart.color[k], values(mesh_.colors, channels[k]));
    }

    const MeshView& mesh_;
    Buffer<Chart>& charts_;
};

/// Adds the triangles that face as that side does. Those of the front are matter, with their chart in `cell`; those of
/// the back only give theirs, in `holes`.
Status add_side(const MeshView& mesh, bool is_back, SheetShape& shape, planar::Overlay& overlay) {
    Charter charter(mesh, shape, is_back ? shape.back_charts : shape.charts);
    for (u32 triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        std::array<DVec2, 3> corners;
        std::array<planar::Point, 3> ring;
        for (u32 k = 0; k < 3; ++k) {
            const DVec3 point = shape.map.plane.undo(corners_of(mesh, triangle)[k]);
            corners[k] = shape.map.to_grid({point.x, point.y});
            ring[k] = planar::nearest_within(corners[k], whole_grid);
        }
        if (cross(corners[1] - corners[0], corners[2] - corners[0]) * (is_back ? -1 : 1) <= 1e-6) continue;
        const u32 label = charter.label(triangle, corners);
        if (label == 0) return too_many_charts;
        if (!is_back) overlay.add_ring(ring, {.matter = 1, .cell = label - 1});
        if (is_back && label > 1) overlay.add_ring(ring, -planar::Winding{.holes = label - 1});
    }
    return {};
}

/// Where triangles meet in T-junctions, rounding can leave specks that are joined to nothing.
void drop_specks(const SheetMap& map, planar::Figures& figures) {
    constexpr double least_area = 1e-9;  // m².
    figures.entries.erase_if([&](const planar::Figures::Entry& entry) {
        const planar::Figure figure{part_of(figures.points, entry.points), part_of(figures.contours, entry.contours)};
        return static_cast<double>(figure.twice_area()) * map.unit * map.unit < 2 * least_area;
    });
}

/// Labels come as a front chart and a back one, and leave as one number for each pair that there is.
Status pair_charts(SheetShape& shape, std::span<planar::Contour> contours) {
    const Buffer<Chart> fronts = std::exchange(shape.charts, {});
    const Buffer<Chart> backs = std::exchange(shape.back_charts, {});
    const auto chart_or_first = [](const Buffer<Chart>& charts, u32 index) {
        return charts[index < charts.size() ? index : 0];
    };
    Buffer<u32> pairs;
    for (planar::Contour& contour : contours) {
        const auto place = static_cast<u32>(std::find(pairs.begin(), pairs.end(), contour.label) - pairs.begin());
        if (place == most_charts) return too_many_charts;
        if (place == pairs.size()) {
            pairs.push_back(contour.label);
            shape.charts.push_back(chart_or_first(fronts, (contour.label & 0xffff) - 1));
            shape.back_charts.push_back(chart_or_first(backs, contour.label >> 16));
        }
        contour.label = place + 1;
    }
    return {};
}

}  // namespace

std::array<DVec3, 3> corners_of(const MeshView& mesh, u32 triangle) {
    const auto corner = [&](u32 k) { return to_double(mesh.positions[mesh.indices[3 * triangle + k]]); };
    return {corner(0), corner(1), corner(2)};
}

DVec3 twice_area_of(const std::array<DVec3, 3>& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

Status check_mesh(const MeshView& mesh) {
    if (mesh.positions.size() > limits::corners || mesh.indices.size() > 3 * limits::corners) {
        return {Error::over_limit, "a surface's mesh has more than 100,000 vertices or triangles"};
    }
    if (!is_well_formed(mesh)) return {Error::malformed, "a mesh's indices or attributes do not fit its positions"};
    bool is_in_range = true;
    const auto check = [&](Vec3 v) { is_in_range = is_in_range && is_in_world(v); };
    for (const Vec3 position : mesh.positions) check(position);
    for (const Vec4 color : mesh.colors) check(xyz(color) * color.w);
    for (const std::span<const Vec2> set : mesh.uvs) {
        for (const Vec2 uv : set) check({uv.x, uv.y, 0});
    }
    return is_in_range ? Status{}
                       : Status{Error::not_finite, "a mesh has a number that is not finite, or is beyond 1e6"};
}

Status read_flat_mesh(const MeshView& mesh, const MeshView& back, SheetShape& shape, planar::Figures& out) {
    if (const Status status = check_mesh(mesh); !status) return status;
    if (const Status status = check_mesh(back); !status) return status;
    SheetMap& map = shape.map;
    lay_plane(mesh, map);
    Box box = empty_box();
    for (const u32 index : mesh.indices) enclose(box, to_float(map.plane.undo(to_double(mesh.positions[index]))));
    const DVec3 size = size_of(box);
    if (largest(size) > limits::surface_size) return {Error::over_limit, "a surface is more than 64 m across"};
    if (size.z > 1e-3 * greater(largest(size), 1.0)) return {Error::malformed, "a surface's mesh is not flat"};
    map.fit({box.min.x, box.min.y}, {box.max.x, box.max.y}, false);

    planar::Overlay overlay;
    if (const Status status = add_side(mesh, false, shape, overlay); !status) return status;
    if (const Status status = add_side(back, true, shape, overlay); !status) return status;

    // Where triangles overlap, any chart will do, and their mean is one.
    const planar::Rule rule = [](planar::Winding w) {
        const bool is_covered = static_cast<i32>(w.matter) > 0;
        return planar::Fill{
            is_covered ? 1 + lesser(w.cell / w.matter, most_charts) + (lesser(w.holes, most_charts) << 16) : 0, 0};
    };
    if (!overlay.run(rule, out)) return {Error::over_limit, "a surface's triangles cross too often"};
    drop_specks(map, out);
    if (!shape.back_charts.empty()) return pair_charts(shape, out.contours);
    while (std::any_of(out.contours.begin(), out.contours.end(),
                       [&](planar::Contour c) { return c.label > shape.charts.size(); })) {
        shape.charts.push_back(shape.charts[0]);
    }
    return {};
}

}  // namespace sunder
