#include "geometry/mesh/material_sorter.h"

#include <algorithm>

namespace sunder {

void MaterialSorter::sort(Mesh& mesh, Range triangles) {
    const std::span<MaterialId> materials = part_of(mesh.materials, triangles);
    if (std::is_sorted(materials.begin(), materials.end())) return;

    const std::span<u32> indices = part_of(mesh.indices, {3 * triangles.first, 3 * triangles.count});
    unsorted_.assign(indices);
    const auto [lowest, highest] = std::minmax_element(materials.begin(), materials.end());
    const u32 first = *lowest;
    groups_.build(triangles.count, *highest - first + 1, [&](u32 triangle) { return materials[triangle] - first; });
    u32 place = 0;
    for (u32 group = 0; group < groups_.size(); ++group) {
        for (const u32 triangle : groups_[group]) {
            for (u32 k = 0; k < 3; ++k) indices[3 * place + k] = unsorted_[3 * triangle + k];
            materials[place++] = static_cast<MaterialId>(first + group);
        }
    }
}

}  // namespace sunder
