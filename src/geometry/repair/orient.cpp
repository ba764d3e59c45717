#include "geometry/repair/pairing.h"

namespace sunder::mending {
namespace {

/// When more than this share of an open patch is wound against the rest, its winding says nothing.
constexpr double undecided_share = 1.0 / 3;

bool agree(std::span<const Face> faces, u32 half_edge, u32 twin) {
    return ends_of(faces, half_edge).from == ends_of(faces, twin).to;
}

/// A patch is a set of faces joined by edges that have exactly two.
class PatchFinder {
public:
    PatchFinder(const Soup& soup, const Surfaces& surfaces)
        : patches(surfaces.faces.size(), none),
          to_turn(surfaces.faces.size(), false),
          soup_(soup),
          surfaces_(surfaces) {
        for (u32 seed = 0; seed < patches.size(); ++seed) {
            if (patches[seed] != none) continue;
            flood(seed);
            if (!is_backward()) continue;
            for (const u32 face : members_) to_turn[face] = !to_turn[face];
        }
    }

    Buffer<u32> patches;  ///< The first face of each face's patch.
    Buffer<bool> to_turn;

private:
    /// Crosses an edge where the winding changes only when there is no other way on. A surface with one side is then
    /// cut where the artist's winding already broke.
    void flood(u32 seed) {
        members_.clear();
        changes_.clear();
        add(seed, seed, false);
        u32 next_change = 0;
        for (u32 next = 0; next < members_.size(); ++next) {
            const u32 face = members_[next];
            for (u32 half_edge = 3 * face; half_edge < 3 * face + 3; ++half_edge) {
                const u32 twin = surfaces_.twins[half_edge];
                if (twin == none || patches[twin / 3] != none) continue;
                if (agree(surfaces_.faces, half_edge, twin)) {
                    add(twin / 3, seed, to_turn[face]);
                } else {
                    changes_.push_back(half_edge);
                }
            }
            while (next + 1 == members_.size() && next_change < changes_.size()) {
                const u32 half_edge = changes_[next_change++];
                const u32 beyond = surfaces_.twins[half_edge] / 3;
                if (patches[beyond] == none) add(beyond, seed, !to_turn[half_edge / 3]);
            }
        }
    }

    void add(u32 face, u32 patch, bool turned) {
        patches[face] = patch;
        to_turn[face] = turned;
        members_.push_back(face);
    }

    /// The greater area keeps its winding. Where that does not decide, the convex side is the front.
    bool is_backward() const {
        double kept = 0;
        double turned = 0;
        bool is_open = false;
        for (const u32 member : members_) {
            const Face& face = surfaces_.faces[member];
            if (face.back == none) (to_turn[member] ? turned : kept) += area_of(soup_, face.points);
            for (u32 corner = 0; corner < 3; ++corner)
                is_open = is_open || surfaces_.twins[3 * member + corner] == none;
        }
        const bool is_undecided = is_open && lesser(kept, turned) > undecided_share * (kept + turned);
        return is_undecided || kept == turned ? is_concave() : turned > kept;
    }

    bool is_concave() const {
        DVec3 center{};
        for (const u32 member : members_) center += centroid_of(soup_, surfaces_.faces[member].points);
        center = center * (1.0 / count_of(members_));
        double volume = 0;
        for (const u32 member : members_) {
            const double cone = cone_volume(soup_, surfaces_.faces[member].points, center);
            volume += to_turn[member] ? -cone : cone;
        }
        return volume < 0;
    }

    const Soup& soup_;
    const Surfaces& surfaces_;
    Buffer<u32> members_;
    Buffer<u32> changes_;
};

}  // namespace

void orient(Soup& soup, Surfaces& surfaces) {
    Buffer<Face>& faces = surfaces.faces;
    surfaces.twins.assign(3 * faces.size(), none);
    EdgeTable edges(soup, faces);
    edges.for_each([&](Edge edge) {
        if (edge.size() == 2) surfaces.link(edge[0].half_edge(), edge[1].half_edge());
    });
    const PatchFinder finder(soup, surfaces);
    bool any_turned = false;
    for (u32 face = 0; face < faces.size(); ++face) {
        if (!finder.to_turn[face]) continue;
        turn(soup, faces[face]);
        any_turned = true;
    }
    if (any_turned) edges = EdgeTable(soup, faces);
    pair_faces(soup, edges, finder.patches, surfaces);
}

}  // namespace sunder::mending
