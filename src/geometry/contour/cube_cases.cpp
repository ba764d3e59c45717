#include "geometry/contour/cube_cases.h"

#include "base/vector.h"

namespace sunder::contour {
namespace {

constexpr u8 no_edge = 0xff;
using NextEdges = std::array<u8, cube_edge_numbers>;

u8 edge_between(u32 a, u32 b) {
    return static_cast<u8>(3 * (a & b) + std::countr_zero(a ^ b));
}

/// In half cells.
Int3 middle_of(u32 edge) {
    const auto corner = static_cast<i32>(edge / 3);
    return Int3{corner & 1, corner >> 1 & 1, corner >> 2} * 2 + unit_axis<i32>(edge % 3);
}

/// On each face the contour cuts off each run of corners in matter, from the edge before it to the edge after it.
NextEdges link_contours(u32 inside) {
    NextEdges next;
    next.fill(no_edge);
    for (u32 side = 0; side < 6; ++side) {
        const u32 base = side % 2 << side / 2;
        const u32 u = 1U << (side / 2 + 2 - side % 2) % 3;
        const u32 v = 1U << (side / 2 + 1 + side % 2) % 3;
        const std::array<u32, 4> ring{base, base + u, base + u + v, base + v};
        const auto is_inside = [&](u32 place) { return (inside >> ring[place % 4] & 1) != 0; };
        for (u32 before = 0; before < 4; ++before) {
            if (is_inside(before) || !is_inside(before + 1)) continue;
            u32 last = before + 1;
            while (is_inside(last + 1)) ++last;
            next[edge_between(ring[before], ring[(before + 1) % 4])] =
                edge_between(ring[last % 4], ring[(last + 1) % 4]);
        }
    }
    return next;
}

/// Fills one loop with the triangles whose diagonals are shortest, and never lie in a face.
class LoopFiller {
public:
    void add(u8 edge) { edges_[count_++] = edge; }

    void fill(CubeCase& out) {
        for (u32 span = 2; span < count_; ++span) {
            for (u32 first = 0, last = span; last < count_; ++first, ++last) {
                costs_[first][last] = forbidden * most;
                for (u32 apex = first + 1; apex < last; ++apex) {
                    const i32 cost = costs_[first][apex] + costs_[apex][last] + cost_of_diagonal(first, last);
                    if (cost < costs_[first][last]) apexes_[first][last] = apex;
                    costs_[first][last] = lesser(costs_[first][last], cost);
                }
            }
        }
        write(0, count_ - 1, out);
    }

private:
    static constexpr i32 most = 12;
    static constexpr i32 forbidden = 1000;

    i32 cost_of_diagonal(u32 first, u32 last) const {
        if (last - first + 1 == count_) return 0;
        const Int3 a = middle_of(edges_[first]);
        const Int3 b = middle_of(edges_[last]);
        const bool is_in_face = (a.x == b.x && a.x != 1) || (a.y == b.y && a.y != 1) || (a.z == b.z && a.z != 1);
        return is_in_face ? forbidden : length_squared(a - b);
    }

    void write(u32 first, u32 last, CubeCase& out) const {
        if (last - first < 2) return;
        const u32 apex = apexes_[first][last];
        u32 place = 3U * out.triangles++;
        for (const u32 corner : {first, apex, last}) out.edges[place++] = edges_[corner];
        write(first, apex, out);
        write(apex, last, out);
    }

    std::array<u8, most> edges_{};
    u32 count_ = 0;
    std::array<std::array<i32, most>, most> costs_{};
    std::array<std::array<u32, most>, most> apexes_{};
};

std::array<CubeCase, 256> make_cases() {
    std::array<CubeCase, 256> cases{};
    for (u32 inside = 0; inside < cases.size(); ++inside) {
        NextEdges next = link_contours(inside);
        for (u32 start = 0; start < cube_edge_numbers; ++start) {
            if (next[start] == no_edge) continue;
            LoopFiller loop;
            for (auto edge = static_cast<u8>(start); next[edge] != no_edge; edge = std::exchange(next[edge], no_edge))
                loop.add(edge);
            loop.fill(cases[inside]);
        }
        CubeCase& own = cases[inside];
        for (u32 spare = 3U * own.triangles; spare < own.edges.size(); ++spare) own.edges[spare] = own.edges[0];
    }
    return cases;
}

}  // namespace

const std::array<CubeCase, 256>& cube_cases() {
    static const std::array<CubeCase, 256> cases = make_cases();
    return cases;
}

}  // namespace sunder::contour
