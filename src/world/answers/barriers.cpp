#include "world/answers/barriers.h"

#include <algorithm>

#include "base/find_by_id.h"

namespace sunder {

BarrierId Barriers::add(const State& state, const BarrierDef& def) {
    if (!BarrierMap::is_valid(def)) return {};
    barriers_.push_back({BarrierId{++barriers_made_}, BarrierMap(def, state, room_), {}, true});
    return barriers_.back().id;
}

void Barriers::remove(BarrierId id) {
    std::erase_if(barriers_, [&](const Barrier& barrier) { return barrier.id == id; });
}

const Barriers::Barrier* Barriers::find(BarrierId id) const {
    return find_by_id(barriers_, id);
}

void Barriers::update(const State& state, Events& events) {
    events.openings_changed.clear();
    for (Barrier& barrier : barriers_) {
        for (const Box& box : events.bounds_changed) barrier.has_stale_ways |= barrier.map.update(state, box, room_);
        if (!std::exchange(barrier.has_stale_ways, false)) continue;
        find_ways(barrier.map);
        replace_ways(barrier, events.openings_changed);
    }
}

void Barriers::find_ways(const BarrierMap& map) {
    found_.clear();
    mask_.clear();
    for (const Gap gap : map.gaps()) mask_.push_back(gap.to_touch == Gap::whole ? 1 : 0);
    while (map.body().area() > 0 && found_.size() < limits::barrier_rectangles) {
        const CellBlock block = blocks_.take_largest(map.grid(), mask_, map.body());
        if (block.area() == 0) break;
        found_.push_back({{}, block});
    }
}

/// Each old way, the oldest first, passes its id to the new one that shares most with it.
void Barriers::replace_ways(Barrier& barrier, Buffer<OpeningChanged>& changes) {
    using Kind = OpeningChanged::Kind;
    for (const Way& old : barrier.ways) {
        Way* heir = nullptr;
        u32 most = 0;
        for (Way& way : found_) {
            const u32 shared = way.id == OpeningId{} ? shared_cells(way.block, old.block) : 0;
            if (shared > most) heir = &way;
            most = greater(most, shared);
        }
        if (heir == nullptr) {
            changes.push_back({barrier.opening(old), Kind::closed});
            continue;
        }
        heir->id = old.id;
        if (heir->block != old.block) changes.push_back({barrier.opening(*heir), Kind::resized});
    }
    for (Way& way : found_) {
        if (way.id != OpeningId{}) continue;
        way.id = OpeningId{++openings_made_};
        changes.push_back({barrier.opening(way), Kind::appeared});
    }
    std::sort(found_.begin(), found_.end(), [](const Way& a, const Way& b) { return a.id < b.id; });
    barrier.ways.assign(found_);
}

std::optional<BarrierInfo> Barriers::info(const State& state, BarrierId id) {
    const Barrier* barrier = find(id);
    return barrier != nullptr ? std::optional(barrier->map.info(state, room_)) : std::nullopt;
}

std::span<const Opening> Barriers::openings(BarrierId id) {
    const Barrier* barrier = find(id);
    if (barrier == nullptr) return {};
    openings_.clear();
    for (const Way& way : barrier->ways) openings_.push_back(barrier->opening(way));
    return openings_;
}

std::span<const BarrierRectangle> Barriers::occluders(BarrierId id, const OccluderQuery& query) {
    const Barrier* barrier = find(id);
    if (barrier == nullptr) return {};
    const CellGrid& grid = barrier->map.grid();
    mask_.clear();
    for (const Gap gap : barrier->map.gaps()) mask_.push_back(gap.to_sight == 0 ? 1 : 0);
    if (query.ignored_hole > 0) cover_small_holes(barrier->map, query.ignored_hole);
    occluders_.clear();
    while (occluders_.size() < lesser(query.count, limits::barrier_rectangles)) {
        const CellBlock block = blocks_.take_largest(grid, mask_, {});
        if (block.area() == 0 || block.area() * grid.step.x * grid.step.y < query.least_area) break;
        occluders_.push_back(barrier->map.rectangle_of(block));
    }
    return occluders_;
}

void Barriers::cover_small_holes(const BarrierMap& map, double largest_area) {
    const CellGrid& grid = map.grid();
    seen_.assign(mask_);
    const auto join = [&](u32 cell) {
        if (std::exchange(seen_[cell], 1) == 0) hole_.push_back(cell);
    };
    for (u32 first = 0; first < grid.count(); ++first) {
        hole_.clear();
        join(first);
        double gaps = 0;
        for (u32 i = 0; i < hole_.size(); ++i) {
            const u32 cell = hole_[i];
            gaps += map.gaps()[cell].to_sight;
            if (cell % grid.columns > 0) join(cell - 1);
            if (cell % grid.columns + 1 < grid.columns) join(cell + 1);
            if (cell >= grid.columns) join(cell - grid.columns);
            if (cell + grid.columns < grid.count()) join(cell + grid.columns);
        }
        if (gaps * grid.step.x * grid.step.y > largest_area * Gap::whole) continue;
        for (const u32 cell : hole_) mask_[cell] = 1;
    }
}

}  // namespace sunder
