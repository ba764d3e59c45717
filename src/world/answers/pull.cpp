#include <algorithm>

#include "world/world_data.h"

// The functions of World that build meshes and colliders. Nothing is built until it is asked for.

namespace sunder {
namespace {

std::span<const Seam> seams_of(WorldData& world, const Part& part, std::span<const u32> numbers) {
    Buffer<Seam>& seams = world.answers.seams;
    seams.clear();
    for (u32 place = 0; part.tiled != nullptr && place < numbers.size(); ++place) {
        const u32 node = part.nodes[numbers[place]];
        for (const Graph::Link link : world.state.graph.links(node)) {
            if (world.editor.is_seam(node, link.other))
                seams.push_back({place, world.state.graph.id_of(link.other).number});
        }
    }
    return seams;
}

void write_mesh(WorldData& world, MeshId id, bool is_bare, Mesh& mesh) {
    mesh.clear();
    const std::span<const u32> numbers = numbers_in(world, id);
    if (numbers.empty()) return;
    const Part& part = world.state.part(id.part);
    part.matter->write_mesh({numbers, false, is_bare, seams_of(world, part, numbers), id.tile}, world.answers.room,
                            mesh, world.answers.vertex_pieces);
}

void add_triangles(std::span<const Vec3> points, std::span<const u32> indices, Colliders& out) {
    const u32 first = count_of(out.points);
    out.points.append(points);
    std::transform(indices.begin(), indices.end(), out.triangle_indices.grow(indices.size()),
                   [&](u32 index) { return first + index; });
}

void add_tile_colliders(WorldData& world, MeshId id, Colliders& out) {
    for (const u32 number : numbers_in(world, id)) {
        const BoundedSurface surface = world.state.part(id.part).matter->surface(number, world.answers.room);
        const u32 first = count_of(out.points);
        u32* index = out.triangle_indices.grow(3 * surface.triangles.size());
        for (const Triangle& triangle : surface.triangles) {
            for (const u32 corner : triangle) *index++ = first + corner;
        }
        out.points.append(surface.points);
    }
}

void add_hulls(WorldData& world, MeshId id, Colliders& out) {
    const u32 first = count_of(out.hulls);
    world.state.part(id.part).matter->write_hulls(numbers_in(world, id), world.answers.workspace, out);
    for (u32 hull = first; id.island == ground && hull < out.hulls.size(); ++hull) {
        for (const u8 index : out.hull(hull).indices)
            out.triangle_indices.push_back(out.hulls[hull].points.first + index);
    }
}

void add_colliders(WorldData& world, MeshId id) {
    if (!world.state.has(id.part)) return;
    const Part& part = world.state.part(id.part);
    Colliders& out = world.answers.colliders;
    const u32 first = count_of(out.points);
    if (id.tile != 0 && part.is_sheet()) {
        add_tile_colliders(world, id, out);
    } else if (id.island == ground && !part.is_sheet()) {
        Mesh& mesh = world.answers.collision_mesh;
        write_mesh(world, id, true, mesh);
        add_triangles(mesh.positions, mesh.indices, out);
    } else {
        add_hulls(world, id, out);
    }
    if (!part.frame.turns && part.frame.origin == DVec3{}) return;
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

std::span<const u32> numbers_in(WorldData& world, MeshId id) {
    const State& state = world.state;
    Buffer<u32>& numbers = world.answers.numbers;
    numbers.clear();
    if (!state.has(id.part)) return numbers;
    const Part& part = state.part(id.part);
    const auto add = [&](u32 node) {
        const Graph::Node& own = state.graph.node(node);
        if (own.id.part == id.part && own.island == id.island) numbers.push_back(own.id.number);
    };
    if (id.tile != 0) {
        if (part.cuttable != nullptr) part.cuttable->find_in_tile(id.tile, numbers);
        numbers.erase_if([&](u32 number) { return state.graph.node(part.nodes[number]).island != id.island; });
    } else if (const Body* body = state.bodies.find(id.island); body != nullptr && body->nodes.size() <= part.pieces) {
        std::for_each(body->nodes.begin(), body->nodes.end(), add);
        std::sort(numbers.begin(), numbers.end());
    } else if (id.island == ground || body != nullptr) {
        for (const u32 node : part.nodes) {
            if (node != none) add(node);
        }
    }
    return numbers;
}

MeshView World::mesh(MeshId id) const {
    const WorldScope scope(data_->def);
    Mesh& own = data_->answers.mesh;
    write_mesh(*data_, id, false, own);
    data_->answers.sorter.sort(own, range_since(0, own.materials));
    return own.view();
}

MeshView World::decorations(MeshId id) const {
    const WorldScope scope(data_->def);
    Mesh& own = data_->answers.decorations;
    own.clear();
    if (const TiledMatter* tiled = data_->state.has(id.part) ? data_->state.part(id.part).tiled : nullptr) {
        tiled->write_decorations(numbers_in(*data_, id), data_->answers.room, own);
    }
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
    state.part(id).matter->write_mesh({numbers, true}, data_->answers.room, out.mesh, out.vertex_pieces);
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
