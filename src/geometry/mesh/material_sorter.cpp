#include "geometry/mesh/material_sorter.h"

#include <algorithm>

namespace sunder {

void MaterialSorter::sort(Mesh& mesh, Range triangles) {
    const std::span<MaterialId> materials = part_of(mesh.materials, triangles);
    if (std::is_sorted(materials.begin(), materials.end())) return;

    const std::span<u32> indices = part_of(mesh.indices, {3 * triangles.first, 3 * triangles.count});
    unsorted_.assign(indices);
    order_.resize(triangles.count);
    for (u32 i = 0; i < triangles.count; ++i) order_[i] = u64{materials[i]} << 32 | i;
    std::sort(order_.begin(), order_.end());
    for (u32 i = 0; i < triangles.count; ++i) {
        materials[i] = static_cast<MaterialId>(order_[i] >> 32);
        std::copy_n(&unsorted_[3 * std::size_t{static_cast<u32>(order_[i])}], 3, &indices[std::size_t{3} * i]);
    }
}

}  // namespace sunder
