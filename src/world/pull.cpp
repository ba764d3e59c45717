#include <algorithm>

#include "world/world_data.h"

// The functions of World that build meshes and colliders. Nothing is built until it is asked for.

namespace sunder {
namespace {

/// The numbers of the part's pieces in the island, in rising order.
std::span<const u32> numbers_in(WorldData& world, MeshId id) {
    const State& state = world.state;
    Buffer<u32>& numbers = world.answers.numbers;
    numbers.clear();
    const Body* body = state.bodies.find(id.island);
    if (!state.has(id.part) || (body == nullptr && id.island != ground)) return numbers;
    for (const u32 node : body != nullptr ? body->nodes : state.part(id.part).nodes) {
        if (node == none) continue;
        const Graph::Node& own = state.graph.node(node);
        if (own.id.part == id.part && own.island == id.island) numbers.push_back(own.id.number);
    }
    if (body != nullptr) std::sort(numbers.begin(), numbers.end());
    return numbers;
}

void write_mesh(WorldData& world, MeshId id, Mesh& mesh) {
    mesh.clear();
    world.answers.vertex_pieces.clear();
    const std::span<const u32> numbers = numbers_in(world, id);
    if (!numbers.empty())
        world.state.part(id.part).matter->write_mesh(numbers, false, mesh, world.answers.vertex_pieces);
}

void add_colliders(WorldData& world, MeshId id) {
    if (!world.state.has(id.part)) return;
    const Part& part = world.state.part(id.part);
    Colliders& out = world.answers.colliders;
    const u32 first = count_of(out.points);
    if (id.island == ground) {
        Mesh& mesh = world.answers.collision_mesh;
        write_mesh(world, id, mesh);
        out.points.append(mesh.positions);
        for (const u32 index : mesh.indices) out.triangle_indices.push_back(first + index);
    } else {
        for (const u32 number : numbers_in(world, id)) part.matter->write_hulls(number, world.answers.workspace, out);
    }
    for (Vec3& point : part_of(out.points, range_since(first, out.points)))
        point = to_float(part.frame.apply(to_double(point)));
}

void clear(Colliders& colliders) {
    colliders.hulls.clear();
    colliders.points.clear();
    colliders.hull_indices.clear();
    colliders.triangle_indices.clear();
}

}  // namespace

MeshView World::mesh(MeshId id) const {
    const WorldScope scope(data_->def);
    Mesh& own = data_->answers.mesh;
    write_mesh(*data_, id, own);
    data_->answers.sorter.sort(own, range_since(0, own.materials));
    return own.view();
}

Transform World::transform(MeshId id) const {
    const WorldScope scope(data_->def);
    if (!data_->state.has(id.part)) return {};
    const Body* body = data_->state.bodies.find(id.island);
    const Transform& placement = data_->state.part(id.part).def.placement;
    return body != nullptr ? compose(body->info.motion.pose, placement) : placement;
}

const PartMesh& World::part_mesh(PartId id) const {
    const WorldScope scope(data_->def);
    const State& state = data_->state;
    PartMesh& out = data_->answers.part_mesh;
    Buffer<u32>& numbers = data_->answers.numbers;
    out.mesh.clear();
    out.vertex_pieces.clear();
    out.pieces.clear();
    out.islands.clear();
    numbers.clear();
    if (!state.has(id)) return out;
    for (const u32 node : state.part(id).nodes) {
        if (node == none) continue;
        out.pieces.push_back(state.graph.node(node).id);
        out.islands.push_back(state.graph.node(node).island);
        numbers.push_back(out.pieces.back().number);
    }
    state.part(id).matter->write_mesh(numbers, true, out.mesh, out.vertex_pieces);
    data_->answers.sorter.sort(out.mesh, range_since(0, out.mesh.materials));
    return out;
}

const Colliders& World::colliders(MeshId id) const {
    const WorldScope scope(data_->def);
    clear(data_->answers.colliders);
    add_colliders(*data_, id);
    return data_->answers.colliders;
}

const Colliders& World::colliders(IslandId body) const {
    const WorldScope scope(data_->def);
    clear(data_->answers.colliders);
    if (const Body* own = data_->state.bodies.find(body)) {
        for (const PartId id : own->parts) add_colliders(*data_, {id, body});
    }
    for (u32 id = 1; body == ground && id <= data_->state.parts.size(); ++id)
        add_colliders(*data_, {PartId{id}, ground});
    return data_->answers.colliders;
}

}  // namespace sunder
