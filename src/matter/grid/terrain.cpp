#include "matter/grid/terrain.h"

namespace sunder::cells {
namespace {

struct TerrainRoom {
    Surveyor surveyor;
    contour::FieldMesher mesher;
    Buffer<Triangle> triangles;
    Buffer<Box> runs;
    RaySpan span;
};

Int3 corner_of(i32 number) {
    return {number & 1, number >> 1 & 1, number >> 2};
}

/// How many corners of a cell are in matter.
i32 corners_inside(const BitGrid& sites, Int3 cell) {
    u32 bits = 0;
    for (i32 row = 0; row < 4; ++row) bits = bits << 2 | (sites.row(cell.y + row % 2, cell.z + row / 2) >> cell.x & 3);
    return std::popcount(bits);
}

/// Calls `visit(a, b, c)` with the parts of a triangle that are near a box, halved until no edge is above `longest`.
template <class Visit>
void subdivide(DVec3 a, DVec3 b, DVec3 c, const Box& box, double longest, const Visit& visit) {
    if (!overlap(sunder::bounds_of(to_float(a), to_float(b), to_float(c)), box)) return;
    const DVec3 edges{length_squared(b - a), length_squared(c - b), length_squared(a - c)};
    if (largest(edges) <= longest * longest) return visit(a, b, c);
    const std::array<DVec3, 5> ring{a, b, c, a, b};
    const DVec3* turned = &ring[largest_axis(edges)];
    const DVec3 middle = (turned[0] + turned[1]) * 0.5;
    subdivide(turned[0], middle, turned[2], box, longest, visit);
    subdivide(middle, turned[1], turned[2], box, longest, visit);
}

}  // namespace

std::unique_ptr<Matter> make_terrain(const GridShape& shape) {
    return std::make_unique<Terrain>(shape);
}

BoundedSurface Terrain::surface(u32 piece, SurfaceRoom& room) const {
    const Summary summary = store_.summary(piece);
    if (summary.is_full) return surface_of(summary.bounds, room.corners);
    TerrainRoom& own = room.scratch.get<TerrainRoom>();
    const Mesh& mesh = own.surveyor.close(form_, summary.brick, *store_.clod(piece));
    own.triangles.clear();
    for (const u32* index = mesh.indices.begin(); index != mesh.indices.end(); index += 3)
        own.triangles.push_back({index[0], index[1], index[2]});
    const Surface whole{mesh.positions, own.triangles, summary.bounds};
    find_run_bounds(whole, own.runs);
    return {whole, own.runs};
}

// Most rays pass only through cells that are all air or all matter, and need no mesh.
std::span<const RaySpan> Terrain::trace(u32 piece, const Ray& ray, SurfaceRoom& room) const {
    const Summary summary = store_.summary(piece);
    CellWalk walk(form_, summary.brick, ray);
    if (walk.is_done()) return {};
    const ClodStore::ClodPointer clod = summary.is_full ? nullptr : store_.clod(piece);
    RaySpan& span = room.scratch.get<TerrainRoom>().span = {walk.entry, walk.exit, walk.normal};
    i32 corners = 8;
    for (; !walk.is_done(); walk.step()) {
        corners = summary.is_full ? 8 : corners_inside(clod->sites(form_), walk.cell);
        if (corners % 8 != 0) return Matter::trace(piece, ray, room);
        span.exit = walk.exit;
    }
    return {&span, corners == 8 ? 1U : 0U};
}

bool Terrain::holds(const Clod& clod, DVec3 place) const {
    const Int3 cell = floor_of(place);
    if (smallest(cell) < 0 || largest(cell - form_.pitch()) >= 0) return false;
    const DVec3 share = place - to_double(cell);
    double level = 0;
    for (i32 number = 0; number < 8; ++number) {
        const Int3 corner = corner_of(number);
        const DVec3 weights = abs(to_double(all_axes(1) - corner) - share);
        const u8 own = clod.values->levels[form_.index_of(cell + corner)];
        const bool is_inside = clod.sites(form_).at(cell + corner);
        const double value = !form_.is_interpolated ? (is_inside ? 255 : 0) : is_inside || own < 128 ? own : 0;
        level += value * weights.x * weights.y * weights.z;
    }
    return level > 127.5;
}

// The other's surface is pushed outward by the gap, and sampled at half a cell.
std::optional<ContactPatch> Terrain::embedded(u32 piece, const PlacedSurface& other, double gap) const {
    const Summary summary = store_.summary(piece);
    const ClodStore::ClodPointer clod = store_.clod(piece);
    const Box reach = padded(summary.bounds, static_cast<float>(gap));
    const DVec3 reference = center_of(summary.bounds);
    const DVec3 first = to_double(form_.first_of(summary.brick));
    MomentSum sum;
    DVec3 direction{};
    const auto is_near = [&](const Box& box) { return overlap(other.frame.apply(box), reach); };
    other.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
        std::array<DVec3, 3> p = other.surface.corners(triangle);
        for (DVec3& corner : p) corner = other.frame.apply(corner);
        const DVec3 normal = normal_of(p);

        // A wall that only stands on the ground has no sample in it.
        const DVec3 inset = (DVec3{1, 1, 1} - abs(normal)) * (gap + lesser(gap, smallest(form_.cell) / 16.0));
        const Box depths{reach.min + to_float(inset), reach.max - to_float(inset)};
        subdivide(p[0], p[1], p[2], depths, 0.75 * smallest(form_.cell), [&](DVec3 a, DVec3 b, DVec3 c) {
            if (!holds(*clod, form_.place_of((a + b + c) * (1.0 / 3) + normal * gap) - first)) return;
            const double weight = length(cross(b - a, c - a));
            sum.add(a - reference, b - reference, c - reference, weight);
            direction -= normal * weight;
        });
    });
    const Moments face = sum.of_area();
    if (face.measure < 1e-10) return std::nullopt;
    return ContactPatch{face.measure, reference + face.centroid(), normalized(direction, DVec3{0, 1, 0}),
                        face.central()};
}

/// The patches on a side that two pieces both have, with the same contour. Elsewhere each needs its cap.
SideMask Terrain::shared_whole(u32 piece, u32 side, u32 other) const {
    const SideMask own = side_of_piece(piece, side);
    if (store_.summary(piece).sides[side] == store_.summary(other).sides[side ^ 1]) return own;
    const SideMask theirs = side_of_piece(other, side ^ 1);
    const SideMask shared = own & theirs;
    if ((dilated(shared) & (own | theirs)) != shared) return {};
    const u32 hash = hash_of_side(form_, *store_.clod(piece), side, shared);
    return hash == hash_of_side(form_, *store_.clod(other), side ^ 1, shared) ? shared : SideMask{};
}

void Terrain::write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room, Mesh& mesh) const {
    const Summary summary = store_.summary(piece);
    const ClodStore::ClodPointer clod = store_.clod(piece);
    contour::FieldMesher& mesher = room.scratch.get<TerrainRoom>().mesher;
    mesher.begin(form_.field_of(summary.brick, clod->values->levels.data()), !is_bare, mesh);
    if (!summary.is_full) mesher.add_surface(clod->sites(form_));
    std::array<bool, 6> is_open{};
    std::array<SideMask, 6> covered{};
    for (const Seam link : seams) {
        const Summary& other = store_.summary(link.other);
        const u32 side = side_between(summary.brick, other.brick);
        if (side == none) continue;
        is_open[side] = is_open[side] || summary.sides[side] == other.sides[side ^ 1];
        if (!is_open[side]) covered[side] = covered[side] | shared_whole(piece, side, link.other);
    }
    for (u32 side = 0; side < 6; ++side) {
        if (is_open[side] || summary.sides[side] == Summary::empty_side) continue;
        mesher.add_cap(side, without(side_of(clod->sites(form_), side), covered[side]),
                       contour::FieldMesher::Caps::sealed);
    }
    if (!is_bare) add_looks(mesher.samples(), *clod->values, mesh);
}

// The texture is laid on from above and sheared with the height, so that cliffs are not drawn out without end.
void Terrain::add_looks(std::span<const u32> samples, const Values& values, Mesh& mesh) const {
    const Style& style = shape_.style;
    const u32 first = count_of(mesh.positions) - count_of(samples);
    const Vec3* positions = mesh.positions.data() + first;
    const Vec3* normals = mesh.normals.data() + first;
    Vec2* uvs = mesh.uvs[0].grow(samples.size());
    Vec4* tangents = mesh.tangents.grow(samples.size());
    for (u32 vertex = 0; vertex < samples.size(); ++vertex) {
        const Vec3 p = positions[vertex];
        const Vec3 n = normals[vertex];
        uvs[vertex] = Vec2{p.x + 0.3f * p.y, p.z + 0.4f * p.y} * style.uv_density;
        const Vec3 tangent = normalized(cross(n, Vec3{0, 0.4f, 1}), Vec3{1, 0, 0});
        tangents[vertex] = {tangent.x, tangent.y, tangent.z, 1};
    }
    for (const u32 sample : samples.first(shape_.has_colors ? samples.size() : 0))
        mesh.colors.push_back(style.palette[values.substance_at(sample)].color);

    const std::size_t first_triangle = mesh.materials.size();
    mesh.materials.resize(mesh.indices.size() / 3);
    std::fill(mesh.materials.begin() + first_triangle, mesh.materials.end(), style.palette[values.substance].material);
    for (std::size_t triangle = first_triangle; !values.substances.empty() && triangle < mesh.materials.size();
         ++triangle)
        mesh.materials[triangle] =
            style.palette[values.substances[samples[mesh.indices[3 * triangle] - first]]].material;
}

}  // namespace sunder::cells
