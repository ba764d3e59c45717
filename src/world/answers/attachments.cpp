#include "world/answers/attachments.h"

#include <algorithm>

#include "base/find_by_id.h"

namespace sunder {
namespace {

/// Metres. Cutting a surface moves it by far less.
constexpr double drift = 1e-3;

}  // namespace

AttachmentId Attachments::add(const State& state, DVec3 at, double search) {
    Nearest nearest{none, {}, search};
    for_each_island_near(state, Region::around(at, search), [&](IslandId island, const Frame& frame) {
        const DVec3 point = frame.undo(at);
        find_nearest(state, finder_.in_island(state, island, Region::around(point, search)), point, nearest);
    });
    if (nearest.node == none) return {};
    const Graph::Node& node = state.graph.node(nearest.node);
    attachments_.push_back({AttachmentId{++made_}, node.id, nearest.point, node.island, false, state.bodies.next_id()});
    return attachments_.back().id;
}

void Attachments::remove(AttachmentId id) {
    attachments_.erase_if([&](const Attachment& attachment) { return attachment.id == id; });
}

u32 Attachments::node_of(const State& state, AttachmentId id) const {
    const Attachment* found = find_by_id(attachments_, id);
    return found != nullptr && !found->is_gone ? state.node_of(found->piece) : none;
}

void Attachments::update(const State& state, Events& events) {
    events.attachments_changed.clear();
    const Buffer<MeshChanged>& meshes = events.meshes_changed;
    if (meshes.empty()) return;
    for (Attachment& attachment : attachments_) {
        const PartId part = attachment.piece.part;
        const MeshChanged* mesh =
            std::partition_point(meshes.begin(), meshes.end(), [&](const MeshChanged& m) { return m.id.part < part; });
        if (mesh == meshes.end() || mesh->id.part != part) continue;

        const u32 node = state.has(part) ? find_holder(state, attachment) : none;
        const Attachment before = attachment;
        attachment.is_gone = node == none;
        attachment.first_unknown = state.bodies.next_id();
        if (node != none) {
            attachment.piece = state.graph.node(node).id;
            attachment.island = state.graph.node(node).island;
        }
        if (attachment.is_gone == before.is_gone && attachment.island == before.island) continue;
        const bool has_left_ground = before.island == ground && attachment.island != ground && !before.is_gone;
        events.attachments_changed.push_back(
            {attachment.id, attachment.island, attachment.is_gone || has_left_ground, attachment.is_gone});
    }
}

// In the rest frame both sides of a cut hold a point on it. So its own piece comes first, then those of its island and
// of what that has split into, and only then any other, as after a reset.
u32 Attachments::find_holder(const State& state, const Attachment& attachment) {
    const std::span<const u32> near =
        finder_.in_part(state, attachment.piece.part, Region::around(attachment.point, drift));
    Nearest nearest{none, {}, drift};
    for (u32 choice = 0; choice < 3 && nearest.node == none; ++choice) {
        related_.assign(near);
        related_.erase_if([&](u32 node) {
            const Graph::Node& own = state.graph.node(node);
            if (choice == 0) return own.id != attachment.piece;
            return choice == 1 && state.bodies.as_known(own.island, attachment.first_unknown) != attachment.island;
        });
        find_nearest(state, related_, attachment.point, nearest);
    }
    return nearest.node;
}

void Attachments::find_nearest(const State& state, std::span<const u32> nodes, DVec3 point, Nearest& nearest) {
    for (const u32 node : nodes) {
        const DVec3 own = state.nearest(node, point, room_);
        const double distance = length(own - point);
        if (distance < nearest.distance || (distance == nearest.distance && nearest.node == none))
            nearest = {node, own, distance};
    }
}

}  // namespace sunder
