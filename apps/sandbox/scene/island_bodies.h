#pragma once

#include <map>
#include <set>

#include "apps/sandbox/game/session.h"
#include "apps/sandbox/render/gpu_bodies.h"

namespace sunder::sandbox {

/// Keeps the meshes of a world's islands, and of the clips that its set pieces show, in a GpuBodies. Each keeps its
/// body number, and so its tint, for as long as it lives. Body 0 is `ground`.
class IslandBodies {
public:
    /// The bodies from 1 up to `first_body` are left to the caller, and so are the keys with no part and no tile.
    IslandBodies(const Session& session, std::span<const io::Finish> finishes, std::uint32_t first_body);

    /// Call it after each step of the world.
    void notice(const Events& events);

    /// Fetches the meshes and tiles that are new or have changed: at first, all. Returns the bodies that are new.
    std::vector<std::uint32_t> update(GpuBodies& out);

    /// Valid after `update`.
    std::uint32_t body_of(IslandId id) const { return bodies_.at(id); }
    std::vector<glm::mat4> poses() const;

private:
    struct ShownClip {
        std::size_t set_piece;
        const Clip* clip;
        bool is_shown = false;
    };

    bool update_clips(GpuBodies& out);
    bool is_hidden(PartId part) const;
    void fetch(MeshId id, GpuBodies& out);

    const Session& session_;
    std::span<const io::Finish> finishes_;
    std::uint32_t first_body_, next_body_;
    std::vector<ShownClip> clips_;  ///< They are the bodies from `first_body_` on.
    std::map<IslandId, std::uint32_t> bodies_{{ground, 0}};
    std::vector<std::uint32_t> spare_bodies_;
    std::map<MeshId, bool> changes_;  ///< Whether each is still there.
    bool is_new_ = true;
};

}  // namespace sunder::sandbox
