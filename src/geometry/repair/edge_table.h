#pragma once

#include "geometry/repair/soup.h"

namespace sunder::mending {

/// One face's use of an edge.
class EdgeUse {
public:
    EdgeUse() = default;
    EdgeUse(u32 high_point, u32 face, u32 corner, bool rises)
        : bits_((u64{high_point} << 32) | (face << 3) | (corner << 1) | (rises ? 1U : 0U)) {}

    u32 high_point() const { return static_cast<u32>(bits_ >> 32); }
    u32 face() const { return static_cast<u32>(bits_) >> 3; }
    u32 corner() const { return static_cast<u32>(bits_ >> 1) & 3; }  ///< The one that the edge leaves.
    u32 half_edge() const { return 3 * face() + corner(); }
    bool rises() const { return (bits_ & 1) != 0; }  ///< It runs from the lower-numbered point to the higher.

    friend bool operator<(EdgeUse a, EdgeUse b) { return a.bits_ < b.bits_; }

private:
    u64 bits_;
};

/// All the uses of one edge, in the order of their faces.
using Edge = std::span<const EdgeUse>;

/// Whether exactly two faces use the edge, in opposite directions.
inline bool is_regular(Edge edge) {
    return edge.size() == 2 && edge[0].rises() != edge[1].rises();
}

inline DirectedEdge ends_of(std::span<const Face> faces, u32 half_edge) {
    const Triangle& points = faces[half_edge / 3].points;
    return {points[half_edge % 3], points[next_corner(half_edge % 3)]};
}

/// The edges of a list of faces, leaving out those marked as copies.
class EdgeTable {
public:
    EdgeTable(const Soup& soup, std::span<const Face> faces);

    template <class Visit>
    void for_each(Visit visit) const {
        u32 first = 0;
        for (const u32 end : ends_) {
            while (first < end) {
                u32 last = first + 1;
                while (last < end && uses_[last].high_point() == uses_[first].high_point()) ++last;
                visit(Edge{uses_.data() + first, last - first});
                first = last;
            }
        }
    }

private:
    Buffer<EdgeUse> uses_;  ///< Sorted by lower point, then by higher.
    Buffer<u32> ends_;      ///< Of each lower point's uses.
};

}  // namespace sunder::mending
