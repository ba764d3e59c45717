#include "matter/surface/plate_mesher.h"

namespace sunder {

using planar::Point;

void PlateMesher::write(const SheetShape& shape, const Plate& plate, std::span<Border> shared, Mesh& mesh) {
    std::sort(shared.begin(), shared.end(),
              [](const Border& a, const Border& b) { return a.side != b.side ? a.side < b.side : a.low < b.low; });
    order_.resize(plate.contours.size());
    for (u32 index = 0; index < order_.size(); ++index) order_[index] = index;
    const auto by_label = [&](u32 a, u32 b) {
        return std::pair(plate.contours[a].label, a) < std::pair(plate.contours[b].label, b);
    };
    if (shape.charts.size() > 1) std::sort(order_.begin(), order_.end(), by_label);

    points_.clear();
    rims_.clear();
    FaceWriter writer(shape, mesh);
    u32 charts = 0;
    for (const u32* next = order_.begin(); next != order_.end(); ++charts) {
        const u32 label = plate.contours[*next].label;
        const u32 first = count_of(points_);
        contours_.clear();
        for (; next != order_.end() && plate.contours[*next].label == label; ++next) {
            const u32 start = *next > 0 ? plate.contours[*next - 1].end : 0;
            add_ring(plate, plate.points.subspan(start, plate.contours[*next].end - start), shared);
            contours_.push_back({count_of(points_) - first, label});
        }
        const std::span<const Point> points = part_of(points_, range_since(first, points_));
        const std::span<const Triangle> triangles = filler_.fill({points, contours_}, label);
        const Chart& chart = shape.charts[label - 1];
        writer.add_face(points, triangles, chart, shape.map.thickness, false, chart.material);
        const Chart& back = shape.back_charts.empty() ? chart : shape.back_charts[label - 1];
        writer.add_face(points, triangles, back, 0, true, shape.back.value_or(back.material));
    }
    if (charts > 1) drop_edges_between_charts();
    writer.add_rims(points_, rims_);
}

// Each edge is added with the corner that it leaves, so the last one leads past the end until it is mended.
void PlateMesher::add_ring(const Plate& plate, std::span<const Point> ring, std::span<const Border> shared) {
    const u32 first = count_of(points_);
    planar::for_each_edge(ring, [&](Point from, Point to) {
        if (const std::optional<Border> border = border_of(from, to, plate.cell)) {
            return add_shared_corners(*border, from, to, shared);
        }
        points_.push_back(from);
        rims_.push_back({count_of(points_) - 1, count_of(points_)});
    });
    if (!rims_.empty() && rims_.back().to == points_.size()) rims_.back().to = first;
}

void PlateMesher::add_shared_corners(const Border& border, Point from, Point to, std::span<const Border> shared) {
    const bool rises = border.side == 1 || border.side == 2;
    const auto point_at = [&](i32 place) { return border.side < 2 ? Point{from.x, place} : Point{place, from.y}; };
    Point reached = from;
    const auto go_to = [&](Point next, bool is_rim) {
        if (next == reached) return;
        points_.push_back(std::exchange(reached, next));
        if (is_rim) rims_.push_back({count_of(points_) - 1, count_of(points_)});
    };
    for (std::size_t index = 0; index < shared.size(); ++index) {
        const Border& own = shared[rises ? index : shared.size() - 1 - index];
        if (own.side != border.side || own.low < border.low || own.high > border.high) continue;
        go_to(point_at(rises ? own.low : own.high), true);
        go_to(point_at(rises ? own.high : own.low), false);
    }
    go_to(to, true);
}

void PlateMesher::drop_edges_between_charts() {
    table_.reset(count_of(rims_));
    order_.assign(rims_.size(), 0);
    for (u32 index = 0; index < rims_.size(); ++index) {
        const Point from = points_[rims_[index].from];
        const Point to = points_[rims_[index].to];
        u32& twin = table_.find(hash_fields(from + to), [&](u32 other) {
            return points_[rims_[other].from] == to && points_[rims_[other].to] == from;
        });
        if (twin != none) order_[twin] = order_[index] = 1;
        twin = twin == none ? index : twin;
    }
    u32 index = 0;
    rims_.erase_if([&](DirectedEdge) { return order_[index++] != 0; });
}

BoundedSurface PlateMesher::surface(const SheetMap& map, const planar::Figure& figure, const Box& bounds) {
    const u32 count = count_of(figure.points);
    positions_.resize(2 * count);
    for (u32 index = 0; index < count; ++index) {
        positions_[index] = map.position(figure.points[index], 0);
        positions_[count + index] = map.position(figure.points[index], map.thickness);
    }
    const std::span<const Triangle> face = filler_.fill(figure);
    triangles_.resize(2 * (face.size() + count));
    Triangle* next = triangles_.data();
    for (const Triangle& t : face) *next++ = {count + t[0], count + t[1], count + t[2]};
    for (const Triangle& t : face) *next++ = {t[0], t[2], t[1]};
    u32 first = 0;
    for (const planar::Contour contour : figure.contours) {
        for (u32 to = first, from = contour.end - 1; to < contour.end; from = to++) {
            *next++ = {from, to, count + to};
            *next++ = {from, count + to, count + from};
        }
        first = contour.end;
    }
    return {{positions_, triangles_, bounds}, {}};
}

}  // namespace sunder
