#pragma once

#include <algorithm>

#include "base/integers.h"
#include "sunder/mesh.h"

namespace sunder {

/// Whether its indices, attributes and materials fit its positions. Coordinates are not looked at.
inline bool is_well_formed(const MeshView& mesh) {
    const std::size_t count = mesh.positions.size();
    const auto fits = [&](auto attribute) { return attribute.empty() || attribute.size() == count; };
    return mesh.indices.size() % 3 == 0 && fits(mesh.normals) && fits(mesh.tangents) && fits(mesh.colors) &&
           std::all_of(mesh.uvs.begin(), mesh.uvs.end(), fits) &&
           (mesh.materials.empty() || 3 * mesh.materials.size() == mesh.indices.size()) &&
           std::all_of(mesh.indices.begin(), mesh.indices.end(), [&](u32 index) { return index < count; });
}

}  // namespace sunder
