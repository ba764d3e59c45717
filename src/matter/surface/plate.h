#pragma once

#include <memory>

#include "base/bytes.h"
#include "geometry/query/contact_patch.h"
#include "matter/surface/sheet_map.h"

namespace sunder {

/// Metres. Colliders ignore a hole that is narrower.
inline constexpr double least_hole = 0.15;

/// Whether they ignore any hole or notch within these bounds, such as a bullet leaves along the grain of wood.
inline bool is_slit(const planar::Bounds& bounds, double unit) {
    const planar::Point size = bounds.max - bounds.min;
    return lesser(size.x, size.y) * unit <= 0.06 && greater(size.x, size.y) * unit <= 2 * least_hole;
}

/// A decoration, from which its geometry is made when that is asked for.
struct Mark {
    enum class Kind : u8 {
        decal,     ///< `number` is its place in the shape's list; it spans `along` from `at`.
        chip,      ///< `along` is its radius on the front and on the back.
        nick,      ///< A coarser chip, one of many along an edge.
        fitting,   ///< From here on they stand on the matter at `at`. `number` is its place in the shape's list.
        splinter,  ///< These two reach `along` from there, and lean out to one side.
        bar,
    };

    planar::Point at;
    planar::Point along;
    u16 number;  ///< Otherwise a seed.
    Kind kind;
    bool leans_back;

    bool is_flat() const { return kind <= Kind::nick; }
    bool is_chip() const { return kind == Kind::chip || kind == Kind::nick; }
    bool is_spawned() const { return kind != Kind::decal && kind != Kind::fitting; }
    planar::Bounds bounds() const;
    bool belongs_to(const planar::Figure& figure, const planar::Bounds& figure_bounds) const {
        return bounds().overlaps(figure_bounds) && (is_flat() || figure.contains(at));
    }
};

/// A stretch of one side of a tile's cell. The sides are -X, +X, -Y and +Y.
struct Border {
    u32 side;
    i32 low, high;
    friend bool operator==(Border, Border) = default;
};

/// The stretch of a cell's side that an edge runs along with the cell to its left, if it does.
inline std::optional<Border> border_of(planar::Point from, planar::Point to, const planar::Bounds& cell) {
    if (from.x == to.x && from.x == (to.y < from.y ? cell.min.x : cell.max.x)) {
        return Border{to.y < from.y ? 0U : 1U, lesser(from.y, to.y), greater(from.y, to.y)};
    }
    if (from.y == to.y && from.y == (from.x < to.x ? cell.min.y : cell.max.y)) {
        return Border{from.x < to.x ? 2U : 3U, lesser(from.x, to.x), greater(from.x, to.x)};
    }
    return std::nullopt;
}

/// All that is stored of a plate, in someone else's memory.
struct PlateView {
    std::span<const planar::Point> points;
    std::span<const planar::Contour> contours;  ///< A label is a chart of the shape, from 1.
    std::span<const Mark> marks;
    u32 tile = 1;
    u16 depth = 0;  ///< How many times over it has been broken out.

    planar::Figure figure() const { return {points, contours}; }
};

/// One piece of a surface. It is replaced whole and never changed, so a job can read it while the world moves on.
struct Plate : PlateView {
    /// Its lists lie in the same block of memory, right after it.
    static std::shared_ptr<const Plate> copy_of(const PlateView& view, const SheetMap& map);

    bool fills_tile = false;  ///< But for small holes and notches.
    std::span<const Border> borders;
    planar::Bounds cell, bounds;
    Box box{};
    i64 twice_area = 0;
    MassProperties mass{};
};

/// Calls `visit` with each stretch of the first's borders that the second's lie against.
template <class Visit>
void for_each_shared_border(const SheetMap& map, const Plate& first, const Plate& second, Visit visit) {
    const auto meets = [&](i32 high, i32 low) { return high == low || (low == 0 && high == map.period); };
    const planar::Bounds& a = first.cell;
    const planar::Bounds& b = second.cell;
    const std::array<bool, 4> faces{meets(b.max.x, a.min.x), meets(a.max.x, b.min.x), b.max.y == a.min.y,
                                    a.max.y == b.min.y};
    for (const Border& own : first.borders) {
        if (!faces[own.side]) continue;
        for (const Border& other : second.borders) {
            const Border shared{own.side, greater(own.low, other.low), lesser(own.high, other.high)};
            if (other.side == (own.side ^ 1) && shared.low < shared.high) visit(shared);
        }
    }
}

std::optional<ContactPatch> find_seam(const SheetMap& map, const Plate& first, const Plate& second);

// clang-format off
template <class A, Is<planar::Point> T> void fields(A& a, T& p) { a(p.x, p.y); }
template <class A, Is<Mark> T> void fields(A& a, T& m) { a(m.at, m.along, m.number, m.kind, m.leans_back); }
template <class A, Is<Plate> T> void fields(A& a, T& p) { a(p.tile, p.depth, p.points, p.contours, p.marks); }
namespace planar {
template <class A, Is<Contour> T> void fields(A& a, T& c) { a(c.end, c.label); }
}
// clang-format on

}  // namespace sunder
