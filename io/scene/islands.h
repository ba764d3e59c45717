#pragma once

#include <glm/fwd.hpp>

#include "io/gltf/glb_writer.h"
#include "io/scene/scene.h"
#include "sunder/world.h"

// The islands of a World whose parts all came from one Scene.

namespace sunder::io {

/// `ground`, if it holds anything, and then the bodies in the order of their ids.
std::vector<IslandInfo> islands_of(const World& world);

/// Appends a mesh whose MaterialId 0 is `first_finish` of the scene, with every attribute that a finish can ask for.
void append_finished(const Scene& scene, const MeshView& mesh, MaterialId first_finish, const glm::dmat4& place,
                     Mesh& out);

/// Appends a mesh of a part to `out`, with MaterialIds that index Scene::finishes, in the rest frame moved by `pose`.
void append_placed(const Scene& scene, const PartDef& part, const MeshView& mesh, const Transform& pose, Mesh& out);

/// The closed meshes of an island's parts as one, placed likewise, and without their decorations.
Mesh island_mesh(const Scene& scene, const World& world, IslandId island, const Transform& pose = {});

/// A GLB with a node for each of `islands_of`, where it is now. Throws BadInput if there are none.
FileParts islands_as_glb(const Scene& scene, const World& world);

}  // namespace sunder::io
