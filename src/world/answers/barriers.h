#pragma once

#include <optional>

#include "geometry/coverage/block_finder.h"
#include "sunder/events.h"
#include "world/answers/barrier_map.h"

namespace sunder {

/// The game's barriers, and the openings and occluders in them. They follow the state, and are no part of it.
class Barriers {
public:
    BarrierId add(const State& state, const BarrierDef& def);
    void remove(BarrierId id);

    /// Looks again under `events.bounds_changed`, and fills `events.openings_changed`.
    void update(const State& state, Events& events);

    std::optional<BarrierInfo> info(const State& state, BarrierId id);
    std::span<const Opening> openings(BarrierId id);
    std::span<const BarrierRectangle> occluders(BarrierId id, const OccluderQuery& query);

private:
    struct Way {
        OpeningId id;
        CellBlock block;
    };

    struct Barrier {
        BarrierId id;
        BarrierMap map;
        Buffer<Way> ways;  ///< In the order of their ids.
        bool has_stale_ways;

        Opening opening(const Way& way) const { return {map.rectangle_of(way.block), way.id, id}; }
    };

    const Barrier* find(BarrierId id) const;
    void find_ways(const BarrierMap& map);
    void replace_ways(Barrier& barrier, Buffer<OpeningChanged>& changes);
    void cover_small_holes(const BarrierMap& map, double largest_area);

    Vector<Barrier> barriers_;  ///< In the order of their ids.
    u32 barriers_made_ = 0;
    u32 openings_made_ = 0;

    MapRoom room_;
    BlockFinder blocks_;
    Buffer<u8> mask_;
    Buffer<u8> seen_;
    Buffer<u32> hole_;
    Buffer<Way> found_;
    Buffer<Opening> openings_;
    Buffer<BarrierRectangle> occluders_;
};

}  // namespace sunder
