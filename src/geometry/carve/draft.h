#pragma once

#include "base/index_table.h"
#include "base/range.h"
#include "geometry/carve/carving.h"

namespace sunder::carve {

/// The patches near a cut, welded into one mesh that can be edited. Points never move, and a face is only ever added or
/// removed, so the mesh keeps fitting the patches that were left out. It keeps its memory between carves.
class Draft {
public:
    struct Home {
        Range faces{};
        bool is_gathered = false;
        bool is_changed = false;
    };

    /// A face's number times 4, plus the number of one of its corners.
    using Corner = u32;

    /// `own` must outlive its use.
    void begin(const Carving& own);

    /// Makes sure that it has every face whose bounds overlap `box`.
    void gather(const Box& box);
    void gather(u32 entry);
    void gather_all();

    u32 point_at(Vec3 position, u32 body);

    /// `none` if it has no such point.
    u32 find_point(Vec3 position, u32 body) { return slot_of(position, body); }

    /// Leaves out a face that names a point twice, since the mesh is closed without it.
    void add(const Face& face);
    void remove(u32 face);

    bool is_live(u32 face) const { return states_[face].is_live; }
    bool is_new(u32 face) const { return states_[face].home == none; }
    bool is_whole() const { return gathered_ == homes.size(); }
    DVec3 place(u32 point) const { return to_double(points[point]); }

    Box bounds_of(u32 face) const {
        const Triangle& own = faces[face].points;
        return sunder::bounds_of(points[own[0]], points[own[1]], points[own[2]]);
    }

    u32 point_after(Corner corner) const { return faces[corner / 4].points[corner % 4 == 2 ? 0 : corner % 4 + 1]; }
    u32 point_before(Corner corner) const { return faces[corner / 4].points[corner % 4 == 0 ? 2 : corner % 4 - 1]; }

    /// Calls `visit` with the corner that each live face has at a point. It must add no face.
    template <class Visit>
    void for_each_corner(u32 point, Visit visit) {
        for (Corner* link = &first_corners_[point]; *link != none;) {
            State& state = states_[*link / 4];
            Corner& next = state.next[*link % 4];
            if (state.is_live) {
                visit(*link);
                link = &next;
            } else {
                *link = next;
            }
        }
    }

    const Carving* carving = nullptr;
    Buffer<Home> homes;  ///< For each entry of `carving`.
    Buffer<Vec3> points;
    Buffer<Face> faces;  ///< Those that have been removed too.

private:
    struct State {
        std::array<Corner, 3> next;  ///< At the same point.
        u32 home;
        bool is_live;
    };

    void add(const Face& face, u32 home);
    u32& slot_of(Vec3 position, u32 body);

    Buffer<u32> bodies_;  ///< Of each point.
    Buffer<Corner> first_corners_;
    Buffer<State> states_;
    Buffer<u32> numbers_;
    IndexTable table_;
    u32 table_room_ = 0;
    u32 gathered_ = 0;
};

}  // namespace sunder::carve
