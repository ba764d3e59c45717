#include <algorithm>

#include "world/world_data.h"

// The functions of World that are for terrain, voxels and sprites.

namespace sunder {
namespace {

GridMatter* grid_of(const State& state, PartId id) {
    return state.has(id) ? state.part(id).grid : nullptr;
}

/// The pieces of a part in an island that may overlap a region of its own frame, in rising order.
std::span<const u32> numbers_near(WorldData& world, PartId id, IslandId island, const Region& region) {
    const Part& part = world.state.part(id);
    Buffer<u32>& numbers = world.answers.numbers;
    numbers.clear();
    part.matter->find(region, numbers);
    numbers.erase_if([&](u32 number) { return world.state.graph.node(part.nodes[number]).island != island; });
    std::sort(numbers.begin(), numbers.end());
    return numbers;
}

/// The same in any island, for a box of the rest frame. There are none if the part has no cells.
std::span<const u32> numbers_in_box(WorldData& world, PartId id, const Box& box) {
    Buffer<u32>& numbers = world.answers.numbers;
    numbers.clear();
    if (const GridMatter* grid = grid_of(world.state, id); grid != nullptr && is_finite(box.min) && is_finite(box.max))
        grid->find(Region::of_box(box).undone(world.state.part(id).frame), numbers);
    return numbers;
}

}  // namespace

std::optional<CellLayout> World::cell_layout(PartId id) const {
    const GridMatter* grid = grid_of(data_->state, id);
    return grid != nullptr ? std::optional(grid->layout()) : std::nullopt;
}

MeshView World::terrain_mesh(PartId id, const TerrainBlock& block) const {
    const WorldScope scope(data_->def);
    Answers& answers = data_->answers;
    answers.terrain_mesh.clear();
    const GridMatter* grid = grid_of(data_->state, id);
    if (const Box reach = grid != nullptr ? grid->reach_of(block) : empty_box(); !is_empty(reach))
        grid->write_block(block, numbers_near(*data_, id, ground, Region::of_box(reach)), answers.room,
                          answers.terrain_mesh);
    answers.sorter.sort(answers.terrain_mesh, range_since(0, answers.terrain_mesh.materials));
    return answers.terrain_mesh.view();
}

void World::read_cells(PartId id, IslandId island, Int3 first, Int3 size, std::span<u8> out) const {
    const WorldScope scope(data_->def);
    std::fill(out.begin(), out.end(), u8{0});
    const GridMatter* grid = grid_of(data_->state, id);
    const DVec3 counts = to_double(size);
    const bool fits = counts.x * counts.y * counts.z <= static_cast<double>(out.size());
    assert(fits);
    if (grid == nullptr || smallest(size) <= 0 || !fits) return;
    const CellLayout layout = grid->layout();
    const DVec3 low = layout.origin + times(to_double(first), layout.cell);
    const Region region =
        Region::of_box(low + layout.cell * 0.25, low + times(counts, layout.cell) - layout.cell * 0.25);
    for (const u32 number : numbers_near(*data_, id, island, region)) grid->read_cells(number, first, size, out);
}

void World::unload(PartId id, const Box& region) {
    const WorldScope scope(data_->def);
    data_->shift.wait();
    for (const u32 number : numbers_in_box(*data_, id, region))
        data_->state.part(id).grid->unload({id, number}, data_->def.store);
}

Status World::reload(PartId id, const Box& region) {
    const WorldScope scope(data_->def);
    bool has_all = true;
    for (const u32 number : numbers_in_box(*data_, id, region)) has_all &= data_->state.part(id).grid->reload(number);
    return has_all ? Status{} : lost_brick;
}

}  // namespace sunder
