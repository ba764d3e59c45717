#include "geometry/repair/pairing.h"

#include <algorithm>

#include "base/disjoint_sets.h"

namespace sunder::mending {
namespace {

/// Rises with the angle of (x, y) in steps of about 0.1°, so that faces which only rounding parts get the same value.
u32 coarse_angle(double x, double y) {
    constexpr u32 quarter_turn = 1024;
    const double size = std::abs(x) + std::abs(y);
    const double lean = size > 0 ? x / size : 0;
    const double quarters = y >= 0 ? 1 - lean : 3 + lean;
    return static_cast<u32>(std::round(quarters * quarter_turn)) % (4 * quarter_turn);
}

/// Pairs up the faces on an edge, so that each pair has matter between them and solids come apart from their fins.
class EdgePairer {
public:
    EdgePairer(const Soup& soup, Surfaces& surfaces, std::span<const u32> patches)
        : soup_(soup), surfaces_(surfaces), patches_(patches) {}

    void pair(Edge edge) {
        if (is_regular(edge)) surfaces_.link(edge[0].half_edge(), edge[1].half_edge());
        if (edge.size() <= 2) return;
        place_around(edge);
        std::sort(spokes_.begin(), spokes_.end(), [](const Spoke& a, const Spoke& b) {
            return a.patch != b.patch ? a.patch < b.patch : precedes(a, b);
        });
        for (u32 first = 0, end = 0; first < spokes_.size(); first = end) {
            while (end < spokes_.size() && spokes_[end].patch == spokes_[first].patch) ++end;
            match({spokes_.data() + first, end - first});
        }
        std::sort(spokes_.begin(), spokes_.end(), precedes);
        match(spokes_);
        const auto coincide = [](const Spoke& a, const Spoke& b) { return a.angle == b.angle; };
        const Spoke* contact = std::adjacent_find(spokes_.begin(), spokes_.end(), coincide);
        if (contact != spokes_.end()) contacts.push_back(contact->use.face());
    }

    Buffer<u32> contacts;

private:
    struct Spoke {
        EdgeUse use;
        u32 patch;
        u32 angle;  ///< Rises with the true angle about the edge; see `coarse_angle`.
    };

    /// Going round the edge, matter starts at a falling use and ends at a rising one. Where two coincide, solids touch.
    static bool precedes(const Spoke& a, const Spoke& b) {
        if (a.angle != b.angle) return a.angle < b.angle;
        return a.use.rises() != b.use.rises() ? a.use.rises() : a.use < b.use;
    }

    void place_around(Edge edge) {
        const auto [from, to] = ends_of(surfaces_.faces, edge[0].half_edge());
        const DVec3 low = soup_.at(lesser(from, to));
        const DVec3 axis = normalized(soup_.at(greater(from, to)) - low);
        const DVec3 right = perpendicular(axis);
        const DVec3 up = cross(axis, right);
        spokes_.clear();
        for (const EdgeUse use : edge) {
            const DVec3 apex = soup_.at(surfaces_.faces[use.face()].points[previous_corner(use.corner())]) - low;
            spokes_.push_back({use, patches_[use.face()], coarse_angle(dot(apex, right), dot(apex, up))});
        }
    }

    /// Matches like brackets. The second round closes those that span the start of the circle.
    void match(std::span<const Spoke> spokes) {
        unclosed_.clear();
        for (const bool is_first_round : {true, false}) {
            for (const Spoke& spoke : spokes) {
                const u32 half_edge = spoke.use.half_edge();
                if (surfaces_.twins[half_edge] != none) continue;
                if (!spoke.use.rises()) {
                    if (is_first_round) unclosed_.push_back(half_edge);
                } else if (!unclosed_.empty()) {
                    surfaces_.link(half_edge, unclosed_.back());
                    unclosed_.pop_back();
                }
            }
        }
    }

    const Soup& soup_;
    Surfaces& surfaces_;
    std::span<const u32> patches_;
    Buffer<Spoke> spokes_;
    Buffer<u32> unclosed_;
};

}  // namespace

Buffer<u32> pair_faces(const Soup& soup, const EdgeTable& edges, std::span<const u32> patches, Surfaces& surfaces) {
    surfaces.twins.assign(3 * surfaces.faces.size(), none);
    EdgePairer pairer(soup, surfaces, patches);
    edges.for_each([&](Edge edge) { pairer.pair(edge); });

    DisjointSets sets;
    sets.reset(count_of(surfaces.faces));
    for (u32 half_edge = 0; half_edge < surfaces.twins.size(); ++half_edge) {
        if (surfaces.twins[half_edge] < half_edge) sets.join(half_edge / 3, surfaces.twins[half_edge] / 3);
    }
    surfaces.count = sets.label(surfaces.labels);
    return std::move(pairer.contacts);
}

}  // namespace sunder::mending
