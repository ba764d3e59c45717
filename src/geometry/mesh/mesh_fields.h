#pragma once

#include "base/bytes.h"
#include "sunder/pieces.h"

namespace sunder {

template <class Archive, Is<Mesh> T>
void fields(Archive& archive, T& mesh) {
    archive(mesh.positions, mesh.indices, mesh.normals, mesh.tangents, mesh.colors, mesh.materials);
    for (auto& set : mesh.uvs) archive(set);
}

template <class Archive, Is<MassProperties> T>
void fields(Archive& archive, T& mass) {
    archive(mass.volume, mass.centroid, mass.inertia);
}

}  // namespace sunder
