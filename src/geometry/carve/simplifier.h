#pragma once

#include "geometry/carve/draft.h"

namespace sunder::carve {

/// Takes points out of a draft by moving each onto a neighbour, which keeps it closed. The skin stays in its own
/// triangles, so only the lining can change shape. It keeps its memory between calls.
///
/// No point of a fixed lattice ever changes sides, so the errors of any number of carves do not add up.
///
/// The draft must have the faces in `region`, and only points in there are taken out.
class Simplifier {
public:
    /// Takes out the points of new faces that add nothing to the shape, and evens out the new faces that are flat.
    void tidy(Draft& draft, const Box& region, const Precision& precision);

    /// If `region` has too many faces of lining, takes out the points that matter least, as far as the tolerance lets
    /// it. Returns whether it took any.
    bool thin(Draft& draft, const Box& region, const Precision& precision);

private:
    /// A face around the point in hand.
    struct Blade {
        Draft::Corner corner;
        u32 after, before;  ///< Its other points.
        DVec3 normal;       ///< Zero if it is too thin to have one.
        bool is_skin;
        u32 look;
    };

    struct Collapse {
        u32 point;
        u32 target = none;
        double height = 0;  ///< Metres that it moves the faces; 0 if their shape stays.
    };

    void begin(Draft& draft, const Box& region, const Precision& precision);
    bool is_in_region(u32 point) const { return contains(region_, {draft_->points[point], draft_->points[point]}); }
    bool find_fan(u32 point);
    Collapse best_collapse(u32 point, double most_height);
    bool keeps_skin(u32 target, DVec3 move) const;
    bool keeps_facing(u32 target) const;
    bool keeps_lattice(u32 point, u32 target) const;
    bool keeps_manifold(u32 target);
    void apply(const Collapse& collapse);
    void flip_edges();
    bool flip(u32 number, u32 corner);

    Draft* draft_ = nullptr;
    Box region_{};
    Precision precision_{};
    Buffer<Blade> fan_;
    Buffer<u8> marks_;  ///< For each point.
    Buffer<u32> queue_;
    Buffer<Collapse> collapses_;
};

}  // namespace sunder::carve
