#include "geometry/lattice/lattice.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr u32 most_cells = 40;
constexpr u32 most_steps = 16;
constexpr u32 most_necks = 4;
constexpr u32 most_probes = 400;
constexpr u32 run_length = 16;

/// A cell's skin ends where its points would be too many to number in 16 bits.
constexpr u32 most_points = 65'000;

constexpr MaterialId cut = InteriorDef{}.material;

/// A cell under this share of a usual one joins a neighbour. The ragged edges of a sheet leave many.
constexpr float sliver = 1e-4f;
constexpr float sliver_of_a_sheet = 0.02f;

/// A neck is narrower than this share of a cell.
constexpr double narrow = 0.15;

DVec3 steps_for(DVec3 size, double side, u32 whole_axis, double& cells) {
    double steps[3];
    cells = 1;
    for (u32 axis = 0; axis < 3; ++axis) {
        const double count = axis == whole_axis ? 1 : greater(round_even(component(size, axis) / side), 1.0);
        steps[axis] = axis == whole_axis ? 0 : component(size, axis) / count;
        cells *= count;
    }
    return {steps[0], steps[1], steps[2]};
}

Box way_of(DVec3 point, DVec3 direction, double range) {
    const Vec3 from = to_float(point), to = to_float(point + direction * range);
    return padded({min(from, to), max(from, to)}, largest(max(abs(from), abs(to))) * 0x1p-20f);
}

}  // namespace

ContactPatch Lattice::Link::patch() const {
    return {area,
            to_double(centroid),
            to_double(normal),
            {moments.x, moments.y, moments.z, products.x, products.y, products.z}};
}

BoundedSurface Lattice::skin(u32 cell, Buffer<Triangle>& room) const {
    room.clear();
    for (const auto [a, b, c] : part_of(triangles, cells[cell].triangles)) room.push_back({a, b, c});
    return {{part_of(points, cells[cell].points), room, cells[cell].bounds}, {}};
}

LatticeGrid LatticeGrid::over(const Box& bounds, u32 whole_axis) {
    const DVec3 size = size_of(bounds);
    DVec3 steps{};
    double cells = most_cells + 1;
    for (u32 count = most_steps; cells > most_cells; --count)
        steps = steps_for(size, largest(size) / count, whole_axis, cells);
    return {to_double(bounds.min), steps};
}

bool LatticeMaker::divide(const BoundedSurface& surface, const LatticeGrid& grid, Lattice& out, double& budget) {
    planes_.clear();
    cost_ = 1;
    add_grid_planes(surface.bounds, grid);
    find_necks(surface, grid);
    add_neck_planes(surface, grid);
    budget -= cost_;
    if (planes_.empty()) return false;

    PreparedMesh prepared;
    const MeshView mesh{.positions = surface.points,
                        .indices = {surface.triangles[0].data(), 3 * surface.triangles.size()}};
    budget -= 30 + 0.8 * static_cast<double>(surface.triangles.size());
    if (!prepare(mesh, {.keep_closed = true}, prepared)) return false;
    const bool is_sheet = smallest(grid.steps) == 0;
    const FractureDef def{
        .planes = planes_, .sliver = is_sheet ? sliver_of_a_sheet : sliver, .colliders = {.enabled = false}};
    if (!fracture(prepared, def, workspace_, pieces_)) return false;
    budget -= 8.0 * count_of(pieces_.pieces);
    take_cells(out);
    return out.cells.size() > 1;
}

// A plane that would only shave a piece is left out.
void LatticeMaker::add_grid_planes(const Box& bounds, const LatticeGrid& grid) {
    for (u32 axis = 0; axis < 3; ++axis) {
        const double step = component(grid.steps, axis);
        for (u32 index = 1; index < most_steps; ++index) {
            const double place = component(grid.origin, axis) + step * index;
            const double margin = lesser(place - component(bounds.min, axis), component(bounds.max, axis) - place);
            if (step > 0 && margin > 0.3 * step) planes_.push_back({unit_axis<double>(axis), place});
        }
    }
}

/// How far matter goes on from a point inside it.
double LatticeMaker::depth_from(const BoundedSurface& surface, DVec3 point, DVec3 direction) {
    const Box way = way_of(point, direction, 2 * largest(size_of(surface.bounds)));
    const DVec3 right = perpendicular(direction), up = cross(direction, right);
    const double rounding = largest(max(abs(way.min), abs(way.max))) * 0x1p-20;
    const auto is_beside = [&](const Box& box, DVec3 axis) {
        return std::abs(dot(center_of(box) - point, axis)) > dot(size_of(box), abs(axis)) / 2 + rounding;
    };
    const auto is_in_the_way = [&](const Box& box) {
        return overlap(box, way) && !is_beside(box, right) && !is_beside(box, up);
    };
    near_.clear();
    for (u32 run = 0; run < runs_.size(); ++run) {
        if (!is_in_the_way(runs_[run])) continue;
        cost_ += 0.005 * run_length;
        for (u32 index = run * run_length; index < lesser((run + 1) * run_length, count_of(faces_)); ++index) {
            if (is_in_the_way(faces_[index].bounds)) near_.push_back(surface.triangles[index]);
        }
    }
    cost_ += 0.3 + 0.004 * count_of(runs_) + 0.02 * count_of(near_);
    const std::span<const RaySpan> spans =
        tracer_.trace({{surface.points, near_, surface.bounds}, {}}, {point, direction});
    return spans.empty() || spans[0].entry > 0 ? 0 : spans[0].exit;
}

/// Far quicker than a ray, and nearly always false.
bool LatticeMaker::may_end_within(DVec3 point, DVec3 direction, double range) {
    cost_ += 0.1 + 0.002 * count_of(runs_);
    const Box way = way_of(point, direction, range);
    const auto is_reached = [&](const Face& face) {
        if (!overlap(face.bounds, way)) return false;
        const double height = face.offset - dot(face.normal, point);
        return height >= 0 && height <= range * dot(face.normal, direction);
    };
    for (u32 run = 0; run < runs_.size(); ++run) {
        if (!overlap(runs_[run], way)) continue;
        cost_ += 0.002 * run_length;
        const Face* first = &faces_[run * run_length];
        if (std::any_of(first, first + lesser(run_length, count_of(faces_) - run * run_length), is_reached))
            return true;
    }
    return false;
}

void LatticeMaker::list_faces(const BoundedSurface& surface) {
    faces_.clear();
    runs_.clear();
    for (const Triangle& triangle : surface.triangles) {
        const auto [a, b, c] = surface.corners(triangle);
        const DVec3 normal = normal_of(a, b, c);
        if (faces_.size() % run_length == 0) runs_.push_back(empty_box());
        faces_.push_back({bounds_of(to_float(a), to_float(b), to_float(c)), normal, dot(normal, a)});
        enclose(runs_.back(), faces_.back().bounds);
    }
}

// It looks inward from near each corner of a triangle, or on a fine mesh from the middles of some.
void LatticeMaker::find_necks(const BoundedSurface& surface, const LatticeGrid& grid) {
    necks_.clear();
    const DVec3 size = size_of(surface.bounds);
    const double widest = narrow * lesser(largest(grid.steps), largest(size));
    const double nudge = 1e-6 * largest(max(size, abs(center_of(surface.bounds))));
    const u32 stride = count_of(surface.triangles) / most_probes + 1;
    list_faces(surface);
    for (u32 index = 0; index < surface.triangles.size(); index += stride) {
        const std::array<DVec3, 3> corners = surface.corners(surface.triangles[index]);
        const DVec3 inward = -faces_[index].normal;
        const u32 axis = largest_axis(abs(inward));
        if (inward == DVec3{} || component(grid.steps, axis) == 0) continue;
        const DVec3 middle = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
        for (const DVec3 corner : std::span(corners).first(stride > 1 ? 1 : 3)) {
            const DVec3 step = (middle - corner) * (stride > 1 ? 1 : 0.03);
            const DVec3 start = corner + step + inward * nudge;
            const double width = may_end_within(start, inward, widest) ? depth_from(surface, start, inward) : 0;
            if (width == 0 || width >= widest || 4 * width >= component(size, axis)) continue;

            // A wedge narrows to nothing at its corner, and holds nothing beyond.
            if (stride == 1 && depth_from(surface, start + step, inward) > 1.9 * width) continue;
            necks_.push_back({width, count_of(necks_), start + inward * (width / 2), axis});
        }
    }
    std::sort(necks_.begin(), necks_.end(),
              [](const Neck& a, const Neck& b) { return a.width != b.width ? a.width < b.width : a.order < b.order; });
}

void LatticeMaker::add_neck_planes(const BoundedSurface& surface, const LatticeGrid& grid) {
    const std::size_t most = planes_.size() + most_necks;
    for (const Neck& neck : std::span(necks_).first(lesser<std::size_t>(necks_.size(), 32 * most_necks))) {
        // The plane faces the way in which matter goes on furthest.
        Plane plane{};
        double furthest = 0;
        for (const u32 axis : {(neck.axis + 1) % 3, (neck.axis + 2) % 3}) {
            if (component(grid.steps, axis) == 0) continue;
            const DVec3 normal = unit_axis<double>(axis);
            const double reach = depth_from(surface, neck.middle, normal) + depth_from(surface, neck.middle, -normal);
            if (reach > furthest) plane = {normal, dot(normal, neck.middle)};
            furthest = greater(furthest, reach);
        }
        const double margin = lesser(plane.offset - dot(plane.normal, to_double(surface.bounds.min)),
                                     dot(plane.normal, to_double(surface.bounds.max)) - plane.offset);
        const double apart = greater(neck.width, 0.02 * largest(size_of(surface.bounds)));
        const auto covers = [&](const Plane& other) {
            const double shift = other.offset - plane.offset;
            if (other.normal != plane.normal || std::abs(shift) > apart) return false;
            const DVec3 across = unit_axis<double>(neck.axis);
            const DVec3 point = neck.middle + plane.normal * shift;
            return is_between(depth_from(surface, point, across) + depth_from(surface, point, -across), 1e-12,
                              1.5 * neck.width);
        };
        if (margin <= neck.width || std::any_of(planes_.begin(), planes_.end(), covers)) continue;
        planes_.push_back(plane);
        if (planes_.size() == most) return;
    }
}

void LatticeMaker::take_skin(const MeshView& mesh, Lattice& out) {
    const std::span<const u32> firsts = welder_.firsts_of(mesh.positions);
    numbers_.assign(firsts.size(), none);
    u32 count = 0;
    const auto corner = [&](u32 place) {
        const u32 point = firsts[mesh.indices[place]];
        if (numbers_[point] == none) {
            numbers_[point] = count++;
            out.points.push_back(mesh.positions[point] + pieces_.origin);
        }
        return static_cast<u16>(numbers_[point]);
    };
    for (u32 index = 0; index < mesh.materials.size() && count < most_points; ++index) {
        if (mesh.materials[index] != cut)
            out.triangles.push_back({corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)});
    }
}

void LatticeMaker::take_cells(Lattice& out) {
    const DVec3 origin = to_double(pieces_.origin);
    out.cells.clear();
    out.links.clear();
    out.points.clear();
    out.triangles.clear();
    for (u32 index = 0; index < pieces_.pieces.size(); ++index) {
        const Piece& piece = pieces_.pieces[index];
        const u32 first_point = count_of(out.points), first_triangle = count_of(out.triangles);
        take_skin(pieces_.mesh(index), out);
        out.cells.push_back({piece.mass,
                             {piece.bounds.min + pieces_.origin, piece.bounds.max + pieces_.origin},
                             range_since(first_point, out.points),
                             range_since(first_triangle, out.triangles)});
        out.cells.back().mass.centroid += origin;
    }
    for (const Bond& bond : pieces_.bonds) {
        const Symmetric3& m = bond.section;
        out.links.push_back({bond.a, bond.b, static_cast<float>(bond.area), to_float(bond.centroid + origin),
                             bond.normal, to_float(DVec3{m.xx, m.yy, m.zz}), to_float(DVec3{m.xy, m.xz, m.yz})});
    }
}

}  // namespace sunder
