#pragma once

#include "base/disjoint_sets.h"
#include "base/overlapping_pairs.h"
#include "geometry/carve/draft.h"
#include "geometry/mesh/contact.h"

namespace sunder::carve {

/// Finds what a cut has parted. It looks at the draft alone where that settles it, and otherwise gathers the whole
/// surface. It keeps its memory between calls.
///
/// Faces that share an edge make shells, so matter that touches only along an edge or at a corner comes apart. Shells
/// of different bodies stay together while they touch, and a cavity goes with the shell around it. What touched nothing
/// before, and is away from the cut, goes with the nearest larger matter.
class Parter {
public:
    /// All the changes to the draft are in `region`. It removes films from the draft, and returns the number of lumps.
    u32 part(Draft& draft, const Box& region, const Precision& precision);

    /// Lump 0 also has every face that the draft lacked.
    u32 lump_of(u32 face) const { return face < labels_.size() ? shells_[labels_[face]].lump : 0; }
    bool is_one_shell(u32 lump) const { return shell_counts_[lump] == 1; }

private:
    /// The uses of the edge from the point in hand to one neighbour.
    struct Edge {
        u32 from;
        u32 uses;
        i32 balance;
        u32 face;
    };

    /// One use of an edge that has more than two.
    struct Use {
        u64 edge;
        u32 face;
        i32 way;
    };

    struct Shell {
        double volume = 0;
        double area = 0;
        Surface surface{{}, {}, empty_box()};
        u32 body = 0;
        u32 lump = 0;
        bool is_live = false;
        bool is_open = false;  ///< It goes on beyond the draft.
        bool is_cut = false;
        bool is_near = false;  ///< It has a face in the region.
    };

    void find_shells();
    void join_around(u32 point);
    void join_tangles();
    void measure_shells(u32 count);
    void drop_films();
    bool has_several_bodies() const;
    u32 part_nearby();
    u32 part_whole();
    void list_triangles();
    void join_shells();
    void weigh_groups();
    void join_strays();
    u32 host_of(u32 stray) const;
    bool touch(const Shell& a, const Shell& b);

    Draft* draft_ = nullptr;
    Box region_{};
    Precision precision_{};

    Buffer<Edge> edges_;  ///< By neighbour.
    Buffer<Use> uses_;
    Buffer<u32> open_faces_;
    Buffer<i32> balances_;
    DisjointSets sets_;
    Buffer<u32> labels_;  ///< The shell of each face.
    Buffer<Shell> shells_;
    Buffer<u32> shell_counts_;

    Groups members_;
    Buffer<Triangle> triangles_;
    Buffer<NumberedBox> boxes_;
    Buffer<u32> hosts_;
    Buffer<u32> groups_;
    Buffer<double> volumes_;  ///< These two are of each group.
    Buffer<u8> is_near_;
    Buffer<u32> lumps_;
    ContactFinder contacts_;
};

}  // namespace sunder::carve
