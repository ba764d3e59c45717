#include "matter/surface/plate_maker.h"

namespace sunder {
namespace {

using planar::Bounds;
using planar::Point;

constexpr u32 most_corners = 72;
constexpr i32 least_cell = 128;

/// Beyond this many the oldest go. A wider tile, in metres, is halved before that.
constexpr u32 most_spawned_marks = 96;
constexpr double least_cell_for_marks = 0.2;

}  // namespace

void PlateMaker::make(const SheetMap& map, const planar::Figure& figure, u32 tile, u16 depth,
                      std::span<const Mark> marks, Plates& out) {
    map_ = &map;
    depth_ = depth;
    marks_ = marks;
    out_ = &out;
    divide(figure, tile, map.cell_of(tile), 0);
}

void PlateMaker::divide(const planar::Figure& figure, u32 tile, Bounds cell, u32 level) {
    const Bounds bounds = Bounds::of(figure.points);
    own_marks_.clear();
    for (const Mark& mark : marks_) {
        if (mark.belongs_to(figure, bounds)) own_marks_.push_back(mark);
    }
    while (must_halve(figure, tile, cell)) {
        const std::array<Bounds, 2> halves{map_->half_of(cell, false), map_->half_of(cell, true)};
        if (halves[0].contains(bounds) || halves[1].contains(bounds)) {
            const u32 half = halves[1].contains(bounds) ? 1 : 0;
            tile = 2 * tile + half;
            cell = halves[half];
            continue;
        }
        const auto [low, high] = halves[1];
        overlay_.clear();
        overlay_.add_figure(figure);
        overlay_.add_ring(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}}, {.cell = 1});
        planar::Figures& parts = halves_[level];
        if (!overlay_.run([](planar::Winding w) { return planar::Fill{w.matter, w.cell}; }, parts)) break;
        for (u32 index = 0; index < parts.size(); ++index) {
            const u32 half = parts.entries[index].group;
            divide(parts[index], 2 * tile + half, halves[half], level + 1);
        }
        return;
    }

    auto spawned = static_cast<u32>(
        std::count_if(own_marks_.begin(), own_marks_.end(), [](const Mark& m) { return m.is_spawned(); }));
    own_marks_.erase_if([&](const Mark& mark) { return mark.is_spawned() && spawned-- > most_spawned_marks; });
    out_->push_back(Plate::copy_of({figure.points, figure.contours, own_marks_, tile, depth_}, *map_));
}

bool PlateMaker::must_halve(const planar::Figure& figure, u32 tile, const Bounds& cell) const {
    if (cell.max.x - cell.min.x > 1 << map_->strip_bits) return true;
    if (cell.longer_side() <= least_cell || tile >= 1U << 30) return false;
    return figure.points.size() > most_corners ||
           (own_marks_.size() > most_spawned_marks && cell.longer_side() * map_->unit > least_cell_for_marks);
}

}  // namespace sunder
