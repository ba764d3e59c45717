#include "matter/surface/thick_mesh.h"

namespace sunder {
namespace {

/// Cosines: a face is of a side if it is turned toward it by more than the first, and parallel above the second.
constexpr double least_lean = 0.02;
constexpr double parallel = 0.9999;

/// The share of a side that must lie in its plane, and the metres by which it may miss that.
constexpr double least_flat_share = 0.9;
constexpr double unevenness = 2e-4;

/// That of the most area, among those of the largest triangle and of a sample. It points as most of that area does.
DVec3 main_normal(const MeshView& mesh) {
    Buffer<DVec3> areas;
    for (u32 triangle = 0; triangle < mesh.indices.size() / 3; ++triangle)
        areas.push_back(twice_area_of(corners_of(mesh, triangle)));
    double most = 0;
    DVec3 best{};
    const auto consider = [&](DVec3 candidate) {
        const DVec3 normal = normalized(candidate);
        DVec3 sum{};
        double balance = 0;
        for (const DVec3 area : areas) {
            const double along = dot(area, normal);
            if (along * along < parallel * parallel * length_squared(area)) continue;
            sum += along < 0 ? -area : area;
            balance += along;
        }
        if (length(sum) <= most * (1 + 1e-6)) return;
        most = length(sum);
        best = normalized(balance < 0 ? -sum : sum);
    };
    const auto is_smaller = [](DVec3 a, DVec3 b) { return length_squared(a) < length_squared(b); };
    consider(*std::max_element(areas.begin(), areas.end(), is_smaller));
    constexpr u32 samples = 128;
    for (u32 index = 0; index < areas.size(); index += 1 + count_of(areas) / samples) consider(areas[index]);
    return best;
}

/// Of a side, seen along its normal: all of its area, and what lies at `level`.
DVec2 areas_of(const Mesh& side, DVec3 normal, double level) {
    DVec2 areas{};
    for (u32 triangle = 0; triangle < side.indices.size() / 3; ++triangle) {
        const std::array<DVec3, 3> corners = corners_of(side.view(), triangle);
        const auto is_level = [&](DVec3 corner) { return std::abs(dot(corner, normal) - level) <= unevenness; };
        const double area = dot(twice_area_of(corners), normal);
        areas = areas + DVec2{area, std::all_of(corners.begin(), corners.end(), is_level) ? area : 0};
    }
    return areas;
}

double level_of(const MeshView& mesh, DVec3 normal) {
    double level = std::numeric_limits<double>::lowest();
    for (const u32 index : mesh.indices) level = greater(level, dot(to_double(mesh.positions[index]), normal));
    return level;
}

}  // namespace

Mesh ThickMesh::at_depth(const Mesh& face, double depth) const {
    Mesh moved = face;
    for (Vec3& position : moved.positions) {
        const DVec3 own = to_double(position);
        position = to_float(own + normal * (level - depth - dot(own, normal)));
    }
    return moved;
}

Mesh side_of(const MeshView& mesh, DVec3 normal) {
    Mesh side;
    Buffer<u32> places(mesh.positions.size(), none);
    for (u32 triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        if (dot(normalized(twice_area_of(corners_of(mesh, triangle))), normal) <= least_lean) continue;
        side.materials.push_back(mesh.materials.empty() ? 0 : mesh.materials[triangle]);
        for (const u32 vertex : mesh.indices.subspan(3 * triangle, 3)) {
            if (places[vertex] == none) {
                places[vertex] = count_of(side.positions);
                side.positions.push_back(mesh.positions[vertex]);
                if (!mesh.colors.empty()) side.colors.push_back(mesh.colors[vertex]);
                for (u32 set = 0; set < limits::uv_sets; ++set) {
                    if (!mesh.uvs[set].empty()) side.uvs[set].push_back(mesh.uvs[set][vertex]);
                }
            }
            side.indices.push_back(places[vertex]);
        }
    }
    return side;
}

Status take_apart(const MeshView& mesh, ThickMesh& out) {
    if (const Status status = check_mesh(mesh); !status) return status;
    DVec3 normal = mesh.indices.empty() ? DVec3{} : main_normal(mesh);
    if (normal == DVec3{}) return {Error::empty, "the mesh has no area"};
    const double thickness = level_of(mesh, normal) + level_of(mesh, -normal);
    const bool is_thick = thickness > unevenness;
    if (is_thick && component(normal, largest_axis(abs(normal))) < 0) normal = -normal;
    out = {normal, level_of(mesh, normal), is_thick ? thickness : 0, side_of(mesh, normal), side_of(mesh, -normal)};

    const DVec2 front = areas_of(out.front, normal, out.level);
    const DVec2 back = areas_of(out.back, -normal, thickness - out.level);
    if (is_thick && lesser(front.y, back.y) < least_flat_share * greater(front.x, back.x))
        return {Error::malformed, "it is not flat: a surface needs two parallel faces with the same outline"};
    out.front = out.at_depth(out.front, 0);
    out.back = out.at_depth(out.back, out.thickness);
    return {};
}

}  // namespace sunder
