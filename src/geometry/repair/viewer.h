#pragma once

#include <optional>

#include "base/random.h"
#include "geometry/repair/ray_caster.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {

/// Looks at the model as it came, to tell what a patch or a back would do to its appearance. Patches are wound with
/// their surface, and `facing` is -1 if that is inside out and 1 if not.
class Viewer {
public:
    Viewer(const Soup& soup, const Shells& solids, const Surfaces& surfaces, bool is_inside_out);

    /// Areas of patches, seen from random sides.
    struct Harm {
        double hidden = 0;  ///< Where they hide front faces.
        double added = 0;   ///< Where they add to the outline.
    };

    Harm harm(std::span<const Face> patches, double facing, u32 samples);

    /// If the hole that `patch` spans in `surface` is a window onto other faces, returns how far the farthest of them
    /// lies behind it. Returns nothing too if the surface itself is less than twice as deep.
    std::optional<double> depth_of_view(std::span<const Face> patch, DVec3 outward, u32 surface);

    /// How far a sheet can grow backward, up to `reach`, before it covers faces that look the other way. Those that it
    /// merely crosses do not count.
    double room_behind(std::span<const u32> sheet, double reach);

private:
    template <class Visit>
    void for_each_sample(std::span<const Face> patches, u32 samples, Visit visit);

    double clearance(const Face& face) const;
    const RayCaster& caster();
    RayCaster::Hit cast(DVec3 origin, DVec3 direction, u32 only_surface = none);
    bool shows_its_front(const RayCaster::Hit& hit) const;

    const Soup& soup_;
    const Shells& solids_;
    const Surfaces& surfaces_;
    u32 solid_faces_;  ///< `solids_` grows, but only these were in the model.
    bool is_inside_out_;
    Buffer<Face> scene_;
    Buffer<Face> sheet_;
    std::optional<RayCaster> caster_;  ///< Built for the first ray.
    Budget budget_;
    Random random_{0};
};

}  // namespace sunder::mending
