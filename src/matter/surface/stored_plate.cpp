#include "matter/surface/stored_plate.h"

namespace sunder {
namespace {

using planar::Bounds;

bool has_sound_tile(const SheetMap& map, const PlateView& plate) {
    if (plate.tile == 0 || plate.tile >= 1U << 31 || plate.points.empty()) return false;
    const Bounds cell = map.cell_of(plate.tile);
    const auto is_inside = [&](planar::Point p) {
        return p.x >= cell.min.x && p.x <= cell.max.x && p.y >= cell.min.y && p.y <= cell.max.y;
    };
    const bool is_on_sheet = !map.is_curved() || (cell.min.x >> map.strip_bits) + 1U < map.spokes.size();
    return cell.max.x - cell.min.x <= 1 << map.strip_bits && is_on_sheet &&
           std::all_of(plate.points.begin(), plate.points.end(), is_inside);
}

bool has_sound_contours(const SheetShape& shape, std::span<const planar::Contour> contours, std::size_t points) {
    u64 first = 0;
    for (const planar::Contour contour : contours) {
        if (contour.end < first + 3 || contour.label - 1 >= shape.charts.size()) return false;
        first = contour.end;
    }
    return first == points;
}

bool is_sound(const SheetShape& shape, const Mark& mark) {
    const auto is_within = [](planar::Point p, i32 low, i32 high) {
        return lesser(p.x, p.y) >= low && greater(p.x, p.y) <= high;
    };
    constexpr i32 far = 4 * planar::extent;
    if (!is_within(mark.at, -far, far) || !is_within(mark.along, -far, far)) return false;
    if (mark.kind == Mark::Kind::decal) {
        return mark.number < shape.decals.size() && is_within(mark.at, 0, planar::extent) &&
               is_within(mark.at + mark.along, 0, planar::extent);
    }
    return mark.kind == Mark::Kind::fitting ? mark.number < shape.fittings.size() : mark.kind <= Mark::Kind::bar;
}

/// Moves `last` on by a step, and returns it.
planar::Point take_step(planar::Point step, planar::Point& last) {
    return last = {stepped(last.x, step.x), stepped(last.y, step.y)};
}

}  // namespace

void write_plate(const Plate& plate, ByteWriter& writer) {
    writer(plate.tile, plate.depth, count_of(plate.points));
    planar::Point last{};
    for (const planar::Point point : plate.points) writer(point - std::exchange(last, point));
    writer(plate.contours, count_of(plate.marks));
    for (Mark mark : plate.marks) {
        const planar::Point at = mark.at;
        mark.at = at - std::exchange(last, at);
        writer(mark);
    }
}

std::shared_ptr<const Plate> PlateLoader::load(const SheetShape& shape, ByteReader& reader) {
    const PlateView plate = read(reader);
    const auto is_sound_mark = [&](const Mark& mark) { return is_sound(shape, mark); };
    const bool is_plate = has_sound_tile(shape.map, plate) && has_sound_contours(shape, contours_, points_.size()) &&
                          std::all_of(marks_.begin(), marks_.end(), is_sound_mark) && has_sound_figure(shape, plate);
    return reader.require(is_plate) ? Plate::copy_of(plate, shape.map) : nullptr;
}

PlateView PlateLoader::read(ByteReader& reader) {
    u32 tile = 0;
    u16 depth = 0;
    reader(tile, depth, points_, contours_, marks_);
    planar::Point last{};
    for (planar::Point& point : points_) point = take_step(point, last);
    for (Mark& mark : marks_) mark.at = take_step(mark.at, last);
    return {points_, contours_, marks_, tile, depth};
}

// Snapping again may move an edge, so what comes out need not be the same. It only has to be sound.
bool PlateLoader::has_sound_figure(const SheetShape& shape, const PlateView& plate) {
    bool has_empty_edge = false;
    plate.figure().for_each_edge([&](planar::Point from, planar::Point to) { has_empty_edge |= from == to; });
    overlay_.clear();
    plate.figure().for_each_ring(
        [&](std::span<const planar::Point> ring, u32 label) { overlay_.add_ring(ring, {label}); });
    if (!overlay_.run([](planar::Winding w) { return planar::Fill{w.matter, 0}; }, figures_)) return false;
    const auto is_known = [&](planar::Contour contour) { return contour.label <= shape.charts.size(); };
    return !has_empty_edge && overlay_.crossings() == 0 && plate.figure().twice_area() > 0 &&
           std::all_of(figures_.contours.begin(), figures_.contours.end(), is_known);
}

}  // namespace sunder
