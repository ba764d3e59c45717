#include "geometry/polygon/snap_round.h"

#include <algorithm>

#include "base/bucket_sort.h"

namespace sunder::planar {
namespace {

/// Tests of a pair, and points, past which the input is refused.
constexpr u64 most_work = u64{1} << 28;
constexpr u32 most_points = 1 << 20;

// A key is x, y and the point's number.
constexpr u32 number_bits = 22;
constexpr u32 x_shift = number_bits + extent_bits + 1;

u64 key_of(Point point, u32 number) {
    return static_cast<u64>(point.x + margin) << x_shift | static_cast<u64>(point.y + margin) << number_bits | number;
}

void sort_keys(Buffer<u64>& keys, Buffer<u64>& spare, Buffer<u32>& counts) {
    bucket_sort(
        keys, spare, counts, [](u64 key) { return key; }, [](u64 a, u64 b) { return a < b; });
}

/// The nearest whole number, with halves going up as the hot squares do, for a `denominator` above 0.
i32 rounded(i64 numerator, i64 denominator) {
    const i64 above = 2 * numerator + denominator;
    const i64 below = 2 * denominator;
    return static_cast<i32>(above / below - (above % below < 0 ? 1 : 0));
}

bool are_opposite(i64 a, i64 b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

}  // namespace

void SnapRounder::clear() {
    points_.clear();
    segments_.clear();
    rings_.clear();
    unsound_bounds_ = {};
}

void SnapRounder::add_ring(std::span<const Point> ring, Winding winding, bool is_sound) {
    if (ring.size() < 3) return;
    const u32 first = count_of(points_);
    points_.append(ring);
    Segment* segment = segments_.grow(ring.size());
    for (u32 next = first + 1; next < points_.size(); ++next) *segment++ = {next, count_of(rings_)};
    *segment = {first, count_of(rings_)};
    rings_.push_back({winding, is_sound});
    if (!is_sound) unsound_bounds_.add(Bounds::of(ring));
}

bool SnapRounder::run() {
    vertices_.clear();
    edges_.clear();
    work_ = 0;
    if (points_.empty()) return true;
    if (points_.size() > most_points || !find_crossings()) return false;
    number_vertices();
    if (!snap_segments()) return false;
    merge_fragments();
    return true;
}

bool SnapRounder::find_crossings() {
    suspects_.resize(segments_.size());
    keys_.resize(segments_.size());
    u32 count = 0;
    for (u32 segment = 0; segment < segments_.size(); ++segment) {
        Bounds bounds{points_[segment], points_[segment]};
        bounds.add(points_[segments_[segment].to]);
        suspects_[count] = {bounds, segment, rings_[segments_[segment].ring].is_sound};
        keys_[count] = key_of(bounds.min, count);
        count += bounds.overlaps(unsound_bounds_) ? 1 : 0;
    }
    if (count == 0) return true;
    keys_.resize(count);
    sort_keys(keys_, spare_keys_, counts_);

    const auto suspect = [&](u32 place) -> const Suspect& {
        return suspects_[static_cast<u32>(keys_[place] & low_bits(number_bits))];
    };
    for (u32 place = 0; place < count; ++place) {
        const Suspect own = suspect(place);
        u32 next = place + 1;
        for (; next < count && suspect(next).bounds.min.x <= own.bounds.max.x; ++next) {
            const Suspect& other = suspect(next);
            if (own.bounds.overlaps(other.bounds) && !(own.is_sound && other.is_sound)) {
                add_crossing(own.segment, other.segment);
            }
        }
        work_ += next - place;
        if (work_ > most_work || points_.size() > most_points) return false;
    }
    return true;
}

// Where one only touches the other there is a corner, which is hot already.
void SnapRounder::add_crossing(u32 first, u32 second) {
    const Point a = points_[first];
    const Point b = points_[segments_[first].to];
    const Point c = points_[second];
    const Point d = points_[segments_[second].to];
    const i64 height_a = turn(c, d, a);
    const i64 height_b = turn(c, d, b);
    if (!are_opposite(height_a, height_b) || !are_opposite(turn(a, b, c), turn(a, b, d))) return;
    const i64 part = std::abs(height_a);
    const i64 whole = part + std::abs(height_b);
    points_.push_back(a + Point{rounded(part * (b.x - a.x), whole), rounded(part * (b.y - a.y), whole)});
}

void SnapRounder::number_vertices() {
    keys_.resize(points_.size());
    for (u32 number = 0; number < points_.size(); ++number) keys_[number] = key_of(points_[number], number);
    sort_keys(keys_, spare_keys_, counts_);
    vertex_of_.resize(points_.size());
    vertices_.resize(points_.size());
    u32 vertex = none;
    u64 last = ~u64{0};
    for (const u64 key : keys_) {
        const auto number = static_cast<u32>(key & low_bits(number_bits));
        vertex += std::exchange(last, key >> number_bits) != key >> number_bits ? 1 : 0;
        vertices_[vertex] = points_[number];
        vertex_of_[number] = vertex;
    }
    vertices_.resize(vertex + 1);
}

bool SnapRounder::snap_segments() {
    fragments_.clear();
    for (u32 segment = 0; segment < segments_.size(); ++segment) {
        const u32 from = vertex_of_[segment];
        const u32 to = vertex_of_[segments_[segment].to];
        if (from != to) snap(lesser(from, to), greater(from, to), segments_[segment].ring, to < from);
        if (work_ > most_work || fragments_.size() > 4 * most_points) return false;
    }
    return true;
}

void SnapRounder::snap(u32 low, u32 high, u32 ring, bool is_reversed) {
    const Point* vertices = vertices_.data();
    const Point start = vertices[low];
    const Point along = vertices[high] - start;
    const bool descends = along.y < 0;
    u32 first = low;
    u32 last = high;
    while (descends && first > 0 && vertices[first - 1].x == start.x) --first;
    while (descends && last + 1 < vertices_.size() && vertices[last + 1].x == vertices[high].x) ++last;
    work_ += last - first;

    // A hot square holds its lower left corner and no other, which only a line that descends can graze.
    const i32 bottom = start.y + lesser(along.y, 0);
    const auto height = static_cast<u32>(std::abs(along.y));
    const i64 reach = i64{along.x} + height;
    const i64 top = reach + (descends ? 1 : 0);
    path_.clear();
    for (u32 vertex = first; vertex <= last; ++vertex) {
        const i64 offset = 2 * wide_cross(along, vertices[vertex] - start);
        const bool is_on_line = static_cast<u64>(offset + reach - 1) < static_cast<u64>(top + reach - 1);
        if (u32{is_on_line} & u32{vertex != low} & u32{vertex != high}) {
            if (static_cast<u32>(vertices[vertex].y - bottom) <= height) path_.push_back(vertex);
        }
    }
    for (u32* run = path_.begin(); descends && run != path_.end();) {
        u32* end = std::find_if(run, path_.end(), [&](u32 vertex) { return vertices[vertex].x != vertices[*run].x; });
        std::reverse(std::exchange(run, end), end);
    }
    path_.push_back(high);
    for (const u32 next : path_) {
        fragments_.push_back({lesser(low, next), greater(low, next), ring, is_reversed != (next < low)});
        low = next;
    }
}

void SnapRounder::merge_fragments() {
    counts_.assign(vertices_.size() + 1, 0);
    for (const Fragment& fragment : fragments_) ++counts_[fragment.from + 1];
    for (u32 vertex = 1; vertex < counts_.size(); ++vertex) counts_[vertex] += counts_[vertex - 1];
    sorted_fragments_.resize(fragments_.size());
    for (const Fragment& fragment : fragments_) sorted_fragments_[counts_[fragment.from]++] = fragment;

    // Two that leave a vertex in one direction are the same edge, so the order of ties does not matter.
    const auto comes_first = [&](const Fragment& a, const Fragment& b) {
        return a.from == b.from && turn(vertices_[a.from], vertices_[a.to], vertices_[b.to]) > 0;
    };
    for (u32 vertex = 0, first = 0; fragments_.size() > 1024 && vertex < vertices_.size(); first = counts_[vertex++]) {
        std::sort(sorted_fragments_.begin() + first, sorted_fragments_.begin() + counts_[vertex], comes_first);
    }
    insertion_sort(sorted_fragments_.begin(), sorted_fragments_.end(), comes_first);

    edges_.reserve(fragments_.size());
    for (const Fragment& fragment : sorted_fragments_) {
        const Winding own = fragment.is_reversed ? -rings_[fragment.ring].winding : rings_[fragment.ring].winding;
        if (edges_.empty() || edges_.back().from != fragment.from || edges_.back().to != fragment.to) {
            edges_.push_back({fragment.from, fragment.to, own});
        } else if (edges_.back().winding = edges_.back().winding + own; edges_.back().winding.is_zero()) {
            edges_.pop_back();
        }
    }
}

}  // namespace sunder::planar
