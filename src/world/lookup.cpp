#include "world/lookup.h"

#include <algorithm>

#include "base/bucket_sort.h"

namespace sunder {
namespace {

/// A body with more pieces than this is searched through its parts.
constexpr u32 few_pieces = 16;

}  // namespace

Region region_of(const Command& command, const Target& target, double gap) {
    const DVec3 at = to_double(target.at);
    const DVec3 along = to_double(target.along);
    switch (command.type) {
        case Command::Type::bullet:
            return Region::along({at, normalized(along)}, command.extent);
        case Command::Type::blast: {
            const DVec3 reach = DVec3{1, 1, 1} * (command.radius + gap);
            const Region region = Region::of_box(min(at, at + along) - reach, max(at, at + along) + reach);
            return region.within_ball(at + along * 0.5, reach.x + length(along) / 2);
        }
        case Command::Type::slice:
            return Region::of_plane(at, normalized(along), gap);
        default:
            if (command.is_prism()) return command.region_of_cutout(target.tool());
            return Region::around(at, command.radius + length(to_double(command.half_size)));
    }
}

std::span<const u32> PieceFinder::in_island(const State& state, IslandId island, const Region& region) {
    nodes_.clear();
    const Body* body = state.bodies.find(island);
    if (island == ground) {
        state.part_bounds.find(region, parts_);
        for (const PartId id : parts_) {
            if (state.part(id).pieces_on_ground > 0) add_from_part(state.part(id), region);
        }
    } else if (body != nullptr && body->nodes.size() > few_pieces) {
        for (const PartId part : body->parts) add_from_part(state.part(part), region);
    } else if (body != nullptr) {
        for (const u32 node : body->nodes) {
            if (state.graph.node(node).island != island) continue;  // In a commit it may have just been removed.
            const Part& part = state.part_of_node(node);
            if (region.undone(part.frame).may_overlap(part.matter->bounds(state.graph.node(node).id.number)))
                nodes_.push_back(node);
        }
    }
    const auto is_elsewhere = [&](u32 node) { return state.graph.node(node).island != island; };
    return {nodes_.begin(), std::remove_if(nodes_.begin(), nodes_.end(), is_elsewhere)};
}

std::span<const u32> PieceFinder::in_part(const State& state, PartId part, const Region& region) {
    nodes_.clear();
    add_from_part(state.part(part), region);
    return nodes_;
}

std::span<const u32> PieceFinder::in_sheet(const State& state, PartId part, IslandId island, const Region& region) {
    const Body* body = state.bodies.find(island);
    const bool is_small = body != nullptr && body->nodes.size() <= few_pieces;
    nodes_.resize((is_small ? in_island(state, island, region) : in_part(state, part, region)).size());
    nodes_.erase_if(
        [&](u32 node) { return state.graph.node(node).island != island || state.graph.node(node).id.part != part; });
    return nodes_;
}

void PieceFinder::add_from_part(const Part& part, const Region& region) {
    const std::size_t first = nodes_.size();
    part.matter->find(region.undone(part.frame), nodes_);
    for (u32& piece : std::span(nodes_).subspan(first)) piece = part.nodes[piece];
}

std::span<const Candidate> PieceFinder::for_command(const State& state, const Command& command) {
    candidates_.clear();
    const auto add = [&](IslandId island, const Target& target) {
        for (const u32 node : in_island(state, island, region_of(command, target, state.contact_gap))) {
            prefetch(state.graph.links(node).data());
            candidates_.push_back({state.graph.node(node).id, node, &target});
        }
    };
    for (const Target& target : command.targets) {
        if (target.island == ground || target.island < command.first_unknown) add(target.island, target);
    }
    for (const IslandId island : state.bodies.ids().subspan(state.bodies.index_of(command.first_unknown))) {
        const IslandId known = state.bodies.as_known(island, command.first_unknown);
        const Target* target = std::partition_point(command.targets.begin(), command.targets.end(),
                                                    [&](const Target& other) { return other.island < known; });
        if (target != command.targets.end() && target->island == known) add(island, *target);
    }
    if (command.is_from_stress())
        candidates_.erase_if([&](const Candidate& piece) { return piece.id.part != PartId{command.id}; });
    bucket_sort(
        candidates_, spare_candidates_, counts_, [](const Candidate& own) { return key_of(own.id); },
        [](const Candidate& a, const Candidate& b) { return a.id < b.id; });
    return candidates_;
}

}  // namespace sunder
