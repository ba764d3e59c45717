#pragma once

#include "base/number_table.h"
#include "graph/graph.h"
#include "matter/grid_matter.h"
#include "world/bodies.h"
#include "world/part_bounds.h"

namespace sunder {

struct Part {
    PartDef def;
    Frame frame;                     ///< From its shape's frame to the rest frame.
    std::unique_ptr<Matter> matter;  ///< Null once the part has been removed.
    CutMatter* cuttable = nullptr;   ///< The same, if it is of such a kind.
    TiledMatter* tiled = nullptr;    ///< Likewise.
    GridMatter* grid = nullptr;      ///< Likewise.
    bool can_break = false;
    float own_gap = 0;  ///< Metres within which its kind takes things to touch it.
    bool is_ground = false;
    bool is_divisible = false;  ///< Its pieces are no natural blocks, so stress may divide them into cells.
    BondGrade grade;            ///< Of its seams, and of the insides of its pieces.
    NumberTable nodes;          ///< Of each piece by its number.
    u32 built_pieces = 0;       ///< Those with a lower number are as its shape has them.
    u32 pieces = 0;
    u32 pieces_on_ground = 0;
    double removed_volume = 0;

    /// m³ that tiled matter has lost on `ground` since the game was told to fetch its colliders. It is not state.
    double collider_debt = 0;

    /// Its state follows from the share of it that is still in the island where it started.
    IslandId home = ground;
    u64 whole_share = 0;
    u64 home_share = 0;
    double shares_a_cubic_metre = 0;

    void set_def(const PartDef& own) {
        def = own;
        frame = Frame(def.placement);
        const DVec3 size = size_of(def.shape.bounds());
        shares_a_cubic_metre = 0x1p40 / (size.x * size.y * size.z);
    }

    /// Intact, and with no nodes yet.
    void make_matter() {
        matter = def.shape.data().make_matter();
        cuttable = matter->as_cut();
        tiled = matter->as_tiled();
        grid = tiled != nullptr ? tiled->as_grid() : nullptr;
        can_break = matter->can_break();
        own_gap = grid != nullptr ? grid->contact_gap() : 0;
        is_ground = matter->is_ground();
        is_divisible = (can_break || tiled != nullptr) && !is_ground && !matter->has_ready_pieces();
        grade = {};
        built_pieces = matter->numbers_used();
        nodes.reset(built_pieces);
        collider_debt = std::numeric_limits<double>::max();
    }

    bool is_sheet() const { return tiled != nullptr && tiled->thickness() > 0; }
    bool has_bulk() const { return tiled != nullptr && tiled->thickness() == 0; }

    u64 share_of(double volume) const { return sunder::share_of(volume, shares_a_cubic_metre); }

    PartState state() const {
        const double lost =
            whole_share == 0 ? 0 : 1 - static_cast<double>(home_share) / static_cast<double>(whole_share);
        return lost >= def.broken_at    ? PartState::broken
               : lost >= def.damaged_at ? PartState::damaged
                                        : PartState::intact;
    }
};

inline BondFace face_of(const ContactPatch& patch) {
    return BondFace::of(patch.area, patch.centroid, patch.normal, patch.section);
}

struct Zone {
    ZoneId id;
    Box box;
    Scale scale;
};

template <class Archive, Is<Zone> T>
void fields(Archive& archive, T& zone) {
    archive(zone.id, zone.box, zone.scale);
}

/// Everything that commands change.
struct State {
    float contact_gap = 0;
    Graph graph;
    Vector<Part> parts;  ///< By id less one.
    PartBounds part_bounds;
    Buffer<Box> anchors;  ///< By id less one; empty for one that has been removed.
    Buffer<Zone> zones;
    u32 zones_made = 0;
    Bodies bodies;
    bool may_have_ground = false;  ///< False only if no part `is_ground`.

    Part& part(PartId id) { return parts[static_cast<u32>(id) - 1]; }
    const Part& part(PartId id) const { return parts[static_cast<u32>(id) - 1]; }
    const Part& part_of_node(u32 node) const { return part(graph.node(node).id.part); }

    bool has(PartId id) const { return static_cast<u32>(id) - 1 < parts.size() && part(id).matter != nullptr; }

    bool has(AnchorId id) const {
        const u32 index = static_cast<u32>(id) - 1;
        return index < anchors.size() && anchors[index].min.x <= anchors[index].max.x;
    }

    /// `none` if there is no such piece.
    u32 node_of(PieceId id) const { return has(id.part) ? part(id.part).nodes[id.number] : none; }

    /// The piece or the anchor, if it exists.
    std::optional<Graph::End> end_of(PieceId id) const {
        if (id.part == PartId{}) {
            return has(AnchorId{id.number}) ? std::optional(Graph::End::of_anchor(AnchorId{id.number})) : std::nullopt;
        }
        return node_of(id) != none ? std::optional(Graph::End::of_node(node_of(id))) : std::nullopt;
    }

    IslandId island_of(Graph::End end) const { return end.is_anchor() ? ground : graph.node(end.node()).island; }

    float gap_of(const Part& own) const { return greater(greater(contact_gap, own.own_gap), own.def.contact_gap); }

    /// Metres within which the two touch.
    float gap_between(u32 node, Graph::End other) const {
        const float own = gap_of(part_of_node(node));
        return other.is_anchor() ? own : greater(own, gap_of(part_of_node(other.node())));
    }

    /// Calls `visit` with the id of each mesh that the node is in.
    template <class Visit>
    void for_each_mesh(u32 node, Buffer<u32>& tiles, Visit visit) const {
        const Graph::Node& own = graph.node(node);
        const CutMatter* matter = own.island == ground ? part(own.id.part).cuttable : nullptr;
        if (matter == nullptr) return visit(MeshId{own.id.part, own.island});
        tiles.clear();
        matter->find_tiles(own.id.number, tiles);
        for (const u32 tile : tiles) visit(MeshId{own.id.part, ground, tile});
    }

    /// In the rest frame, like all that follow.
    Box bounds_of(u32 node) const {
        return part_of_node(node).frame.apply(part_of_node(node).matter->bounds(graph.node(node).id.number));
    }

    DVec3 centroid_of(u32 node) const {
        return part_of_node(node).frame.apply(part_of_node(node).matter->mass(graph.node(node).id.number).centroid);
    }

    DVec3 nearest(u32 node, DVec3 point, SurfaceRoom& room) const {
        const Part& own = part_of_node(node);
        return own.frame.apply(own.matter->nearest(graph.node(node).id.number, own.frame.undo(point), room));
    }

    /// But for the normals, which are in the frame of the shape.
    std::span<const RaySpan> trace(u32 node, const Ray& ray, SurfaceRoom& room) const {
        const Part& own = part_of_node(node);
        return own.matter->trace(graph.node(node).id.number, ray.undone(own.frame), room);
    }

    PlacedSurface surface_of(u32 node, SurfaceRoom& room) const {
        return {part_of_node(node).matter->surface(graph.node(node).id.number, room), part_of_node(node).frame};
    }

    /// It may lack what is outside `box`.
    PlacedSurface surface_near(u32 node, const Box& box, SurfaceRoom& room) const {
        const Part& own = part_of_node(node);
        return {own.matter->surface_near(graph.node(node).id.number, Region::of_box(box).undone(own.frame), room),
                own.frame};
    }
};

}  // namespace sunder
