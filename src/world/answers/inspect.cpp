#include <algorithm>

#include "base/sort_distinct.h"
#include "world/mass_sum.h"
#include "world/world_data.h"

// The functions of World that list and describe things.

namespace sunder {
namespace {

PieceInfo describe(const State& state, u32 node) {
    const Graph::Node& own = state.graph.node(node);
    MassSum sum;
    sum.add(state.part(own.id.part), own.id.number);
    return {own.id, own.island, sum.finish(), static_cast<float>(own.health) / full_health};
}

IslandInfo describe_ground(const State& state) {
    IslandInfo info{};
    MassSum sum;
    for (const Part& part : state.parts) {
        for (const u32 node : part.nodes) {
            if (node != none && state.graph.node(node).island == ground)
                sum.add(part, state.graph.node(node).id.number);
        }
        info.pieces += part.pieces_on_ground;
    }
    info.mass = sum.finish();
    info.bounds = info.pieces > 0 ? sum.bounds() : Box{};
    return info;
}

}  // namespace

std::optional<PartInfo> World::part(PartId id) const {
    const WorldScope scope(data_->def);
    if (!data_->state.has(id)) return std::nullopt;
    const Part& own = data_->state.part(id);
    const bool has_all = own.pieces == own.matter->numbers_used();
    const auto is_home = [&](u32 node) { return data_->state.graph.node(node).island == own.home; };
    const bool is_together =
        has_all && (own.pieces_on_ground == own.pieces || std::all_of(own.nodes.begin(), own.nodes.end(), is_home));
    return PartInfo{own.def, own.state(), own.pieces, is_together || (has_all && own.pieces == 1),
                    own.cuttable != nullptr && !own.is_sheet()};
}

std::optional<IslandInfo> World::island(IslandId id) const {
    const WorldScope scope(data_->def);
    if (id == ground) return describe_ground(data_->state);
    const Body* body = data_->state.bodies.find(id);
    return body != nullptr ? std::optional(body->info) : std::nullopt;
}

std::optional<PieceInfo> World::piece(PieceId id) const {
    const WorldScope scope(data_->def);
    const u32 node = data_->state.node_of(id);
    return node != none ? std::optional(describe(data_->state, node)) : std::nullopt;
}

std::optional<Box> World::anchor(AnchorId id) const {
    return data_->state.has(id) ? std::optional(data_->state.anchors[static_cast<u32>(id) - 1]) : std::nullopt;
}

namespace {

template <class Id>
std::span<const Id> living(const WorldData& world, std::size_t count, Buffer<Id>& ids) {
    const WorldScope scope(world.def);
    ids.clear();
    for (u32 id = 1; id <= count; ++id) {
        if (world.state.has(Id{id})) ids.push_back(Id{id});
    }
    return ids;
}

}  // namespace

std::span<const PartId> World::parts() const {
    return living(*data_, data_->state.parts.size(), data_->answers.parts);
}

std::span<const AnchorId> World::anchors() const {
    return living(*data_, data_->state.anchors.size(), data_->answers.anchors);
}

std::span<const IslandId> World::bodies() const {
    return data_->state.bodies.ids();
}

std::span<const MeshId> World::meshes(IslandId id) const {
    const WorldScope scope(data_->def);
    const State& state = data_->state;
    Buffer<MeshId>& ids = data_->answers.meshes;
    ids.clear();
    if (const Body* body = state.bodies.find(id)) {
        for (const PartId own : body->parts) ids.push_back({own, id});
    }
    for (u32 index = 0; id == ground && index < state.parts.size(); ++index) {
        const Part& own = state.parts[index];
        if (own.cuttable == nullptr) {
            if (own.pieces_on_ground > 0) ids.push_back({PartId{index + 1}, ground});
            continue;
        }
        const std::size_t first = ids.size();
        for (const u32 node : own.nodes) {
            if (node == none || state.graph.node(node).island != ground) continue;
            state.for_each_mesh(node, data_->answers.numbers, [&](MeshId mesh) { ids.push_back(mesh); });
        }
        sort_distinct(ids, first);
    }
    return ids;
}

std::span<const PieceInfo> World::pieces(PartId id) const {
    const WorldScope scope(data_->def);
    Buffer<PieceInfo>& infos = data_->answers.pieces;
    infos.clear();
    if (!data_->state.has(id)) return infos;
    for (const u32 node : data_->state.part(id).nodes) {
        if (node != none) infos.push_back(describe(data_->state, node));
    }
    return infos;
}

std::span<const BondInfo> World::bonds(PartId id) const {
    const WorldScope scope(data_->def);
    const Graph& graph = data_->state.graph;
    Buffer<BondInfo>& infos = data_->answers.bonds;
    infos.clear();
    if (!data_->state.has(id)) return infos;
    for (const u32 node : data_->state.part(id).nodes) {
        for (const Graph::Link link : node != none ? graph.links(node) : std::span<const Graph::Link>()) {
            const Graph::Bond& bond = graph.bond(link.bond);
            if (bond.a != node && graph.node(bond.a).id.part == id) continue;
            infos.push_back({graph.node(bond.a).id, graph.id_of(bond.b), bond.face.area, bond.face.centroid,
                             to_float(bond.face.normal()), bond.face.section(),
                             static_cast<float>(bond.health) / full_health,
                             static_cast<float>(bond.scale) / unit_scale});
        }
    }
    std::sort(infos.begin(), infos.end(),
              [](const BondInfo& p, const BondInfo& q) { return p.a != q.a ? p.a < q.a : p.b < q.b; });
    return infos;
}

double World::removed_volume() const {
    const WorldScope scope(data_->def);
    double volume = 0;
    for (const Part& own : data_->state.parts) volume += own.removed_volume;

    // Rounding a cut can add a trace of matter.
    return volume > -1e-6 ? greater(volume, 0.0) : volume;
}

AttachmentId World::attach(DVec3 at, double search) {
    const WorldScope scope(data_->def);
    return is_finite(at) && search >= 0 ? data_->attachments.add(data_->state, at, search) : AttachmentId{};
}

void World::detach(AttachmentId id) {
    data_->attachments.remove(id);
}

std::optional<PieceInfo> World::attached_piece(AttachmentId id) const {
    const WorldScope scope(data_->def);
    const u32 node = data_->attachments.node_of(data_->state, id);
    return node != none ? std::optional(describe(data_->state, node)) : std::nullopt;
}

}  // namespace sunder
