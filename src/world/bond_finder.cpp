#include "world/bond_finder.h"

namespace sunder {
namespace {

std::optional<Slab> slab_of(const State& state, u32 node) {
    const Part& part = state.part_of_node(node);
    std::optional<Slab> slab =
        part.tiled != nullptr ? part.tiled->slab(state.graph.node(node).id.number) : std::nullopt;
    if (slab) slab->frame = part.frame.after(slab->frame);
    return slab;
}

std::optional<ContactPatch> contact_with_ground(const State& state, u32 node, const PlacedSurface& other, double gap) {
    const Part& part = state.part_of_node(node);
    const Frame frame = part.frame.inverse().after(other.frame);
    const auto patch = part.grid->embedded(state.graph.node(node).id.number, {other.surface, frame}, gap);
    return patch ? std::optional(placed(*patch, part.frame)) : std::nullopt;
}

}  // namespace

std::optional<ContactPatch> BondFinder::between(const State& state, u32 first, u32 second) {
    std::optional<ContactPatch> patch;
    const PieceId a = state.graph.node(first).id;
    const PieceId b = state.graph.node(second).id;
    if (const Part& part = state.part(a.part);
        a.part == b.part && part.matter->find_known_contact(a.number, b.number, patch)) {
        return patch ? std::optional(placed(*patch, part.frame)) : std::nullopt;
    }

    const double gap = state.gap_between(first, Graph::End::of_node(second));
    if (const Part& part = state.part(a.part); a.part == b.part && part.tiled == nullptr) {
        // In the frame of the shape, where a job may have done the same.
        const auto facing = [&](u32 own, u32 across, SurfaceRoom& room) {
            const Box reach = padded(part.matter->bounds(across), static_cast<float>(2 * gap));
            return part.matter->surface_near(own, Region::of_box(reach), room);
        };
        const Frame frame;
        patch = patches_.between({facing(a.number, b.number, first_room_), frame},
                                 {facing(b.number, a.number, second_room_), frame}, gap);
        return patch ? std::optional(placed(*patch, part.frame)) : std::nullopt;
    }

    const bool is_first_ground = state.part(a.part).matter->is_ground();
    const bool is_second_ground = state.part(b.part).matter->is_ground();
    if (is_first_ground && (!is_second_ground || a < b))
        return contact_with_ground(state, first, state.surface_of(second, second_room_), gap);
    if (is_second_ground) {
        patch = contact_with_ground(state, second, state.surface_of(first, first_room_), gap);
        if (patch) patch->normal = -patch->normal;
        return patch;
    }

    const std::optional<Slab> first_slab = slab_of(state, first);
    const std::optional<Slab> second_slab = slab_of(state, second);
    if (first_slab && second_slab && slabs_.with_slab(*first_slab, *second_slab, gap, patch)) return patch;

    const auto surface_facing = [&](u32 node, u32 across, SurfaceRoom& room) {
        return state.surface_near(node, padded(state.bounds_of(across), static_cast<float>(2 * gap)), room);
    };
    const PlacedSurface other = surface_facing(second, first, second_room_);
    if (first_slab && slabs_.with_surface(*first_slab, other, gap, patch)) return patch;

    const PlacedSurface own = surface_facing(first, second, first_room_);
    if (!second_slab || !slabs_.with_surface(*second_slab, own, gap, patch)) return patches_.between(own, other, gap);
    if (patch) patch->normal = -patch->normal;
    return patch;
}

}  // namespace sunder
