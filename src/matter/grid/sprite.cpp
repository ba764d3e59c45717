#include "geometry/contour/pixel_outline.h"
#include "geometry/polygon/figure_union.h"
#include "matter/grid/blocks.h"
#include "matter/grid/edit_job.h"

// What sets a sprite apart from voxels: its meshes and its hulls are made from its outline.

namespace sunder::cells {
namespace {

using planar::Point;

/// Outlines are on a grid whose coordinates cannot be negative, so pixel 0 lies here.
constexpr Point grid_shift{1 << 16, 1 << 16};

constexpr u32 most_prism_corners = 16;

struct SpriteRoom {
    Buffer<Point> points;
    Buffer<planar::Contour> contours;
    planar::FigureFiller filler;
    planar::FigureUnion all;
};

class Sprite final : public Blocks {
public:
    using Blocks::Blocks;

    std::optional<Slab> outline(u32 piece, SurfaceRoom& room) const override {
        const planar::Figure figure = trace_piece(piece, {}, room.scratch.get<SpriteRoom>());
        Frame frame;
        frame.origin = form_.point_at({-grid_shift.x, -grid_shift.y, 0});
        frame.y = {0, double{form_.cell.y} / form_.cell.x, 0};
        frame.turns = form_.cell.y != form_.cell.x;
        return Slab{figure, planar::Bounds::of(figure.points), frame, form_.cell.x, form_.cell.z};
    }

    void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const override {
        SpriteRoom& own = scratch_of(workspace).get<SpriteRoom>();
        own.all.clear();
        for (const u32 piece : pieces) own.all.add(trace_piece(piece, {}, own));
        own.all.for_each_convex_part(shape_.style.collider_tolerance / form_.side(), most_prism_corners,
                                     [&](std::span<const Point> polygon) { add_prism(polygon, out); });
    }

private:
    planar::Figure trace_piece(u32 piece, const contour::Breaks& breaks, SpriteRoom& own) const {
        own.points.clear();
        own.contours.clear();
        contour::trace_pixels(store_.clod(piece)->sites(form_), corner_of(piece), breaks, own.points, own.contours);
        return {own.points, own.contours};
    }

    Point corner_of(u32 piece) const {
        const Int3 first = form_.first_of(store_.summary(piece).brick);
        return Point{first.x, first.y} + grid_shift;
    }

    Vec3 position_of(Point point, i32 z) const {
        return form_.corner_at({point.x - grid_shift.x, point.y - grid_shift.y, z});
    }

    // Both sides of a seam take a corner at each end of it, so the mesh has no T-junctions.
    void write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room,
                     Mesh& mesh) const override {
        contour::Breaks breaks{};
        std::array<u64, 4> covered{};
        for (const Seam link : seams) {
            const u32 side = side_between(store_.summary(piece).brick, store_.summary(link.other).brick);
            if (side == none) continue;
            const u64 shared = side_of_piece(piece, side).rows[0] & side_of_piece(link.other, side ^ 1).rows[0];
            covered[side] |= shared;
            breaks[side] |= shared ^ shared << 1;
        }
        SpriteRoom& own = room.scratch.get<SpriteRoom>();
        const planar::Figure figure = trace_piece(piece, breaks, own);
        if (figure.points.empty()) return;
        const std::span<const Triangle> triangles = own.filler.fill(figure);
        for (const i32 z : {0, 1}) add_face(figure, triangles, z, is_bare, mesh);
        figure.for_each_edge([&, corner = corner_of(piece)](Point from, Point to) {
            const Point low = Point{lesser(from.x, to.x), lesser(from.y, to.y)} - corner;
            const u32 side = from.x == to.x ? (to.y < from.y ? 0 : 1) : (from.x < to.x ? 2 : 3);
            const bool is_border = (side < 2 ? low.x : low.y) == (side % 2 == 1 ? 64 : 0);
            if (!is_border || (covered[side] >> (side < 2 ? low.y : low.x) & 1) == 0)
                add_rim(from, to, side, is_bare, mesh);
        });
    }

    void add_face(const planar::Figure& figure, std::span<const Triangle> triangles, i32 z, bool is_bare,
                  Mesh& mesh) const {
        const u32 first = count_of(mesh.positions);
        for (const Point point : figure.points) add_vertex(point, z, {0, 0, z == 1 ? 1.0f : -1.0f}, is_bare, mesh);
        for (const Triangle& t : triangles)
            mesh.indices.append(std::array{first + t[0], first + t[2 - z], first + t[1 + z]});
        if (!is_bare) std::fill_n(mesh.materials.grow(triangles.size()), triangles.size(), shape_.style.front);
    }

    void add_rim(Point from, Point to, u32 side, bool is_bare, Mesh& mesh) const {
        const u32 first = count_of(mesh.positions);
        const Vec3 normal = unit_axis<float>(side / 2) * (side % 2 == 1 ? 1.0f : -1.0f);
        add_vertex(from, 0, normal, is_bare, mesh);
        add_vertex(to, 0, normal, is_bare, mesh);
        add_vertex(to, 1, normal, is_bare, mesh);
        add_vertex(from, 1, normal, is_bare, mesh);
        mesh.indices.append(std::array{first, first + 1, first + 2, first, first + 2, first + 3});
        if (!is_bare) std::fill_n(mesh.materials.grow(2), 2, shape_.style.rim);
    }

    // A rim shows the middles of the pixels along it.
    void add_vertex(Point point, i32 z, Vec3 normal, bool is_bare, Mesh& mesh) const {
        mesh.positions.push_back(position_of(point, z));
        if (is_bare) return;
        mesh.normals.push_back(normal);
        const float u =
            (static_cast<float>(point.x - grid_shift.x) - normal.x / 2) / static_cast<float>(form_.extent.x);
        const float v =
            (static_cast<float>(point.y - grid_shift.y) - normal.y / 2) / static_cast<float>(form_.extent.y);
        const float way = shape_.style.is_mirrored ? -1 : 1;
        add_look({way < 0 ? 1 - u : u, 1 - v}, normal.x != 0 ? Vec3{0, 0, -normal.x} : Vec3{way, 0, 0}, 0, mesh);
        if (normal.z * way < 0) mesh.tangents.back().w = -1;
    }

    void add_prism(std::span<const Point> polygon, Colliders& out) const {
        const u32 count = count_of(polygon);
        out.hulls.push_back({{count_of(out.points), 2 * count}, {count_of(out.hull_indices) / 3, 4 * count - 4}});
        for (const i32 z : {0, 1}) {
            for (const Point point : polygon) out.points.push_back(position_of(point, z));
        }
        for (u32 to = 0, from = count - 1; to < count; from = to++) {
            const std::array<u32, 12> corners{from, to, count + to, from,  count + to,   count + from,
                                              0,    to, from,       count, count + from, count + to};
            for (const u32 corner : std::span(corners).first(to < 2 ? 6 : 12))
                out.hull_indices.push_back(static_cast<u8>(corner));
        }
    }
};

}  // namespace

std::unique_ptr<Matter> make_blocks(const GridShape& shape) {
    if (shape.form.kind == Kind::sprite) return std::make_unique<Sprite>(shape);
    return std::make_unique<Blocks>(shape);
}

}  // namespace sunder::cells
