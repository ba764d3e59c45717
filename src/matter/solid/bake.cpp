#include "matter/solid/bake.h"

#include <algorithm>

#include "base/disjoint_sets.h"
#include "base/float_mode.h"
#include "matter/solid/clusters.h"
#include "matter/solid/solid_shape.h"

// From a BakeDef to a shape.

namespace sunder {
namespace {

constexpr u32 most_breaks = 8;
constexpr u32 most_states = 16;
static_assert(most_breaks + most_states < ChunkTree::most_levels);

/// Of a source's size: how far rounding can move the two sides of one cut apart.
constexpr double rounding = 4e-6;

/// In tolerances.
constexpr double widest_crumb = 4;

Status check_source(const ChunkSource& source, double& leaves) {
    if (source.levels.size() > most_breaks) return {Error::over_limit, "there are more than 8 levels"};
    double own = 1;
    for (const LevelDef& level : source.levels) {
        if (!is_between(level.threshold, 0.001f, 1e6))
            return {Error::malformed, "a threshold is not from 0.001 to 1e6"};
        if (level.fracture.pieces == 0) return {Error::malformed, "a level has no pieces"};
        own *= level.fracture.pieces;
    }
    leaves += own;
    return {};
}

Status check(const BakeDef& def) {
    if (def.sources.empty()) return {Error::empty, "there is nothing to bake"};
    if (def.states.size() > most_states) return {Error::over_limit, "there are more than 16 damage states"};
    if (!def.states.empty() && def.support_level != 0)
        return {Error::malformed, "with damage states the support level must be 0"};
    if (!is_between(def.tolerance, 1e-6f, 1)) return {Error::malformed, "the tolerance is not from 1e-6 to 1"};
    if (!is_between(def.uv_density, 1e-20f, 1e20f))
        return {Error::malformed, "the UV density is not from 1e-20 to 1e20"};
    for (const DamageState& state : def.states) {
        if (!is_between(state.threshold, 0.001f, 1e6))
            return {Error::malformed, "a threshold is not from 0.001 to 1e6"};
    }
    double leaves = 0;
    for (const ChunkSource& source : def.sources) {
        if (const Status status = check_source(source, leaves); !status) return status;
    }
    return leaves <= limits::pieces ? Status{} : Status{Error::over_limit, "the levels make more than 100,000 chunks"};
}

/// For a bond where no faces touch: a square as large as the lump's mean cross-section.
ContactPatch patch_toward(const Lump& lump, DVec3 at) {
    const double area = lump.mass.volume / largest(size_of(lump.bounds));
    const DVec3 normal = normalized(at - lump.mass.centroid, DVec3{0, -1, 0});
    return {area, at, normal, (Symmetric3{1, 1, 1, 0, 0, 0} + outer(normal) * -1) * (area * area / 12)};
}

/// Builds the chunks depth first, and then puts them in the tree's order.
class Baker {
public:
    Baker(const BakeDef& def, u32 most_chunks, Workspace& workspace)
        : def_(def), most_chunks_(most_chunks), workspace_(workspace) {}

    Status run(ChunkTree& tree) {
        u32 parent = none;
        PreparedMesh prepared;
        for (const DamageState& state : def_.states) {
            if (const Status status = prepare(state.mesh, def_.prepare, prepared); !status) return status;
            parent = add(whole_lump(prepared, workspace_), parent);
            drafts_[parent].threshold = state.threshold;
            drafts_[parent].is_state = true;
        }
        for (const ChunkSource& source : def_.sources) {
            if (const Status status = prepare(source.mesh, def_.prepare, prepared); !status) return status;
            source_ = count_of(drafts_);
            add(whole_lump(prepared, workspace_), parent);
            const Status status =
                def_.clusters_upward ? cluster(prepared, source.levels) : divide(source_, prepared, source.levels);
            if (!status) return status;
        }
        bond_across_breaks();
        bond_crumbs();
        if (def_.holds_together) bond_strays();
        match_attributes();
        hand_over(tree);
        return {};
    }

private:
    struct Draft {
        std::shared_ptr<Lump> lump;
        u32 parent;
        u32 source;
        u32 family;  ///< Those of one family have their bonds from the fracture that made them.
        u32 level;
        float threshold = 1;
        bool is_state = false;
        bool is_leaf = true;
    };

    u32 add(std::shared_ptr<Lump> lump, u32 parent, u32 family = none) {
        if (lump->colliders.hulls.empty()) add_box_hull(lump->bounds, lump->colliders);
        if (parent != none) drafts_[parent].is_leaf = false;
        drafts_.push_back({std::move(lump), parent, source_, family, parent != none ? drafts_[parent].level + 1 : 0});
        return count_of(drafts_) - 1;
    }

    Status break_by(const LevelDef& level, u32 count, u32 chunk, const PreparedMesh& prepared, Pieces& pieces) {
        FractureDef def = level.fracture;
        def.pieces = count;
        def.seed += mix(chunk);
        def.reach = 0;
        def.colliders.enabled = true;
        return fracture(prepared, def, workspace_, pieces);
    }

    /// `chunks` are what the pieces have become. Those that were divided further find their bonds by contact.
    void take_bonds(const Pieces& pieces, std::span<const u32> chunks) {
        for (const Bond& bond : pieces.bonds) {
            if (!drafts_[chunks[bond.a]].is_leaf || !drafts_[chunks[bond.b]].is_leaf) continue;
            bonds_.push_back({chunks[bond.a], chunks[bond.b], patch_of(pieces, bond)});
        }
    }

    Status divide(u32 chunk, const PreparedMesh& prepared, std::span<const LevelDef> levels) {
        if (levels.empty()) return {};
        Pieces pieces;
        if (const Status status = break_by(levels[0], levels[0].fracture.pieces, chunk, prepared, pieces); !status)
            return status;
        if (pieces.pieces.size() < 2) return divide(chunk, prepared, levels.subspan(1));
        if (drafts_.size() > most_chunks_) return {Error::over_limit, "the levels make more than 1,000,000 chunks"};
        drafts_[chunk].threshold = levels[0].threshold;
        Buffer<u32> children;
        for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
            children.push_back(add(lump_of(pieces, piece), chunk, chunk));

            // One that is too slight to be prepared stays a leaf.
            PreparedMesh child;
            if (levels.size() == 1 || !prepare(drafts_.back().lump->mesh.view(), {.keep_closed = true}, child))
                continue;
            if (const Status status = divide(children.back(), child, levels.subspan(1)); !status) return status;
        }
        take_bonds(pieces, children);
        return {};
    }

    Status cluster(const PreparedMesh& prepared, std::span<const LevelDef> levels) {
        if (levels.empty()) return {};
        u32 count = 1;
        for (const LevelDef& level : levels) count *= level.fracture.pieces;
        Pieces pieces;
        if (const Status status = break_by(levels.back(), count, source_, prepared, pieces); !status) return status;
        Buffer<u32> members;
        for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) members.push_back(piece);
        if (members.size() < 2) return {};
        Buffer<u32> leaves(members.size(), none);
        Clusterer clusterer(pieces);
        group({pieces, clusterer, leaves}, source_, members, levels);
        take_bonds(pieces, leaves);
        return {};
    }

    struct Grouping {
        const Pieces& pieces;
        Clusterer& clusterer;
        Buffer<u32>& leaves;  ///< The chunk of each piece.
    };

    void group(const Grouping& grouping, u32 chunk, std::span<u32> members, std::span<const LevelDef> levels) {
        drafts_[chunk].threshold = levels[0].threshold;
        Buffer<Range> clusters;
        for (u32 index = 0; levels.size() == 1 && index < members.size(); ++index) clusters.push_back({index, 1});
        if (levels.size() > 1) clusters = grouping.clusterer.split(members, levels[0].fracture.pieces);
        for (const Range range : clusters) {
            const std::span<u32> own = members.subspan(range.first, range.count);
            const u32 child = add(lump_of(grouping.pieces, own), chunk, source_);
            if (own.size() == 1) {
                grouping.leaves[own[0]] = child;
            } else {
                group(grouping, child, own, levels.subspan(1));
            }
        }
    }

    void bond_across_breaks() {
        const auto gap_within = [&](const Draft& draft) {
            const Box& box = drafts_[draft.source].lump->bounds;
            return rounding * largest(max(abs(box.min), abs(box.max)));
        };
        Buffer<NumberedBox> boxes;
        for (u32 index = 0; index < drafts_.size(); ++index) {
            const Draft& own = drafts_[index];
            if (!own.is_leaf) continue;
            const double gap = greater(gap_within(own), def_.sources.size() > 1 ? def_.tolerance : 0.0);
            boxes.push_back({padded(own.lump->bounds, static_cast<float>(gap)), index});
        }
        PatchFinder finder;
        const Frame frame;
        for_each_overlapping_pair(boxes, [&](u32 a, u32 b) {
            const Draft& first = drafts_[a];
            const Draft& second = drafts_[b];
            if (first.family != none && first.family == second.family) return;
            const double gap = first.source == second.source ? gap_within(first) : def_.tolerance;
            const auto patch = finder.between({first.lump->surface(), frame}, {second.lump->surface(), frame}, gap);
            if (patch) bonds_.push_back({a, b, *patch});
        });
    }

    /// A sliver has no face wide enough to count as a contact, so it is bonded to the leaf that is nearest.
    void bond_crumbs() {
        Buffer<u8> is_bonded(drafts_.size(), 0);
        for (const InnerBond& bond : bonds_) is_bonded[bond.a] = is_bonded[bond.b] = 1;
        const double width = widest_crumb * def_.tolerance;
        for (u32 index = 0; index < drafts_.size(); ++index) {
            const Lump& own = *drafts_[index].lump;
            if (!drafts_[index].is_leaf || is_bonded[index] != 0) continue;
            if (own.mass.volume <= width * width * largest(size_of(own.bounds))) bond_crumb(index, is_bonded);
        }
    }

    void bond_crumb(u32 crumb, const Buffer<u8>& is_bonded) {
        const Lump& own = *drafts_[crumb].lump;
        const Box reach = padded(own.bounds, def_.tolerance);
        RayTracer tracer;
        u32 nearest = none;
        DVec3 at{};
        double least = def_.tolerance;
        for (u32 other = 0; other < drafts_.size(); ++other) {
            const Lump& near = *drafts_[other].lump;
            const bool is_firm = is_bonded[other] != 0 || near.mass.volume > own.mass.volume;
            if (!drafts_[other].is_leaf || !is_firm || !overlap(reach, near.bounds)) continue;
            for (const Vec3 corner : own.mesh.positions) {
                const DVec3 point = nearest_point(near.surface(), to_double(corner), tracer);
                if (length(point - to_double(corner)) >= least) continue;
                least = length(point - to_double(corner));
                nearest = other;
                at = point;
            }
        }
        if (nearest != none) bonds_.push_back({crumb, nearest, patch_toward(own, at)});
    }

    void bond_strays() {
        DisjointSets groups;
        groups.reset(count_of(drafts_));
        for (const InnerBond& bond : bonds_) groups.join(bond.a, bond.b);
        u32 first = none;
        for (u32 index = 0; index < drafts_.size(); ++index) {
            if (!drafts_[index].is_leaf) continue;
            first = lesser(first, index);
            if (groups.find(index) == groups.find(first)) continue;
            groups.join(index, first);
            const Lump& own = *drafts_[index].lump;
            bonds_.push_back({index, first, patch_toward(own, own.mass.centroid)});
        }
    }

    /// The meshes of any pieces may be drawn as one.
    void match_attributes() {
        const auto widen = [&](auto attribute_of, auto blank) {
            const auto has_it = [&](const Draft& draft) { return !attribute_of(draft.lump->mesh).empty(); };
            if (std::none_of(drafts_.begin(), drafts_.end(), has_it)) return;
            for (const Draft& draft : drafts_) {
                if (!has_it(draft)) attribute_of(draft.lump->mesh).assign(draft.lump->mesh.positions.size(), blank);
            }
        };
        widen([](Mesh& mesh) -> Buffer<Vec4>& { return mesh.colors; }, Vec4{1, 1, 1, 1});
        for (u32 set = 1; set < limits::uv_sets; ++set)
            widen([set](Mesh& mesh) -> Buffer<Vec2>& { return mesh.uvs[set]; }, Vec2{});
    }

    // Depth first, each level is already in the order of its parents.
    void hand_over(ChunkTree& tree) {
        Groups levels;
        levels.build(count_of(drafts_), ChunkTree::most_levels, [&](u32 index) { return drafts_[index].level; });
        Buffer<u32> places(drafts_.size(), none);
        for (u32 level = 0; level < levels.size(); ++level) {
            for (const u32 index : levels[level]) {
                const Draft& own = drafts_[index];
                places[index] = count_of(tree.chunks);
                tree.chunks.push_back(
                    {own.lump, own.parent != none ? places[own.parent] : none, own.threshold, own.is_state});
            }
        }
        for (const InnerBond& bond : bonds_) tree.bonds.push_back({places[bond.a], places[bond.b], bond.patch});
        tree.support_level = def_.support_level;
        tree.finish();
    }

    const BakeDef& def_;
    u32 most_chunks_;
    Workspace& workspace_;
    Vector<Draft> drafts_;
    Buffer<InnerBond> bonds_;
    u32 source_ = none;
};

}  // namespace

Status bake(const BakeDef& def, Workspace& workspace, Shape& out) {
    return bake_up_to(10 * limits::pieces, def, workspace, out);
}

Status bake_up_to(u32 most_chunks, const BakeDef& def, Workspace& workspace, Shape& out) {
    const FloatMode mode;
    if (const Status status = check(def); !status) return status;
    const auto shape = share<SolidShape>();
    if (const Status status = Baker(def, most_chunks, workspace).run(shape->tree); !status) return status;
    shape->leaves_break = def.leaves_break;
    shape->look.inside = def.inside;
    shape->look.uv_density = def.uv_density;
    if (const Status status = shape->seal(def.name); !status) return status;
    out = Shape(shape);
    return {};
}

}  // namespace sunder
