#pragma once

#include "apps/common/playback.h"
#include "apps/sandbox/bodies.h"

namespace sunder::sandbox {

/// The clips that the set pieces of a scene show, as Bodies.
class ClipBodies {
public:
    /// Returns whether other clips are shown now than at the last call.
    bool update(const io::Scene& scene, const apps::Playback& playback);

    /// Each is a body, from `first_body` on.
    void add_to(Bodies& bodies, std::uint32_t first_body, const io::Scene& scene) const;
    void append_poses(const apps::Playback& playback, std::vector<glm::mat4>& poses) const;

private:
    std::vector<std::pair<std::size_t, const Clip*>> shown_;  ///< Each with the number of its set piece.
};

}  // namespace sunder::sandbox
