#include "world/saving/built_bonds.h"

namespace sunder {
namespace {

class InnerSink final : public BondSink {
public:
    InnerSink(const State& state, const Part& part, Buffer<BuiltBond>& out) : state_(state), part_(part), out_(out) {}

    void add(const InnerBond& bond) override {
        const u32 a = part_.nodes[bond.a];
        const u32 b = part_.nodes[bond.b];
        if (a == none || b == none || state_.graph.node(a).island != state_.graph.node(b).island) return;
        out_.push_back({a, Graph::End::of_node(b), face_of(placed(bond.patch, part_.frame))});
    }

private:
    const State& state_;
    const Part& part_;
    Buffer<BuiltBond>& out_;
};

}  // namespace

void find_built_bonds(const State& state, const Part& part, Buffer<BuiltBond>& out) {
    out.clear();
    if (part.grid == nullptr) return;
    InnerSink sink(state, part, out);
    part.grid->find_inner_bonds(state.contact_gap, sink);

    const float gap = state.gap_of(part);
    Buffer<u32> numbers;
    SurfaceRoom room;
    for (u32 anchor = 0; anchor < state.anchors.size() && !part.def.loose; ++anchor) {
        const Box& box = state.anchors[anchor];
        if (is_empty(box)) continue;
        numbers.clear();
        part.grid->find(Region::of_box(padded(box, gap)).undone(part.frame), numbers);
        for (const u32 number : numbers) {
            const u32 node = number < part.grid->built_pieces() ? part.nodes[number] : none;
            if (node == none || state.graph.node(node).island != ground) continue;
            if (const auto patch = PatchFinder::with_anchor(state.surface_of(node, room), box, gap))
                out.push_back({node, Graph::End::of_anchor(AnchorId{anchor + 1}), face_of(*patch)});
        }
    }
}

bool is_as_built(const Graph::Bond& bond, const BuiltBond& built) {
    return bond.a == built.node && bond.health == full_health && bond.scale == unit_scale && bond.face == built.face;
}

}  // namespace sunder
