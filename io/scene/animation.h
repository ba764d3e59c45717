#pragma once

#include "io/gltf/glb_writer.h"
#include "io/scene/scene.h"
#include "sunder/world.h"

namespace sunder::io {

/// Records a run of a scene, with a clip for each form that a mesh takes.
class AnimationRecorder {
public:
    /// The scene must outlive it.
    explicit AnimationRecorder(const Scene& scene) : scene_(scene) {}

    /// Call it after every step of the world, from its first or from the first after a load.
    void record(const World& world);

    /// A glTF animation that needs no Sunder to play. Core glTF cannot swap a node's mesh, so each clip is a node whose
    /// scale is 0 before and after its time. Throws BadInput if there was never anything to see.
    FileParts as_glb() const;

    /// A `.setpiece` file of a run that began with the scene as built, and has ended as `world` is. Throws BadInput.
    FileParts as_set_piece(const World& world) const;

private:
    void begin_clip(const World& world, MeshId id);
    void add_pose(Clip& clip, const Transform& pose) const;

    const Scene& scene_;
    std::vector<Clip> clips_;
    std::vector<MeshId> sources_;         ///< Of each clip.
    std::map<MeshId, std::size_t> open_;  ///< The clips that have not ended.
    std::uint32_t frame_ = 0;
};

}  // namespace sunder::io
