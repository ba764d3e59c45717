#pragma once

#include "graph/stress/joint.h"
#include "graph/stress/solver.h"
#include "world/state.h"

namespace sunder::stress {

/// Work units that stand for no limit, and can still be counted down from.
inline constexpr double plenty = 1e12;

/// A force on an island, in its rest frame.
struct Force {
    IslandId island;
    DVec3 at;
    DVec3 force;
    float search;
};

/// A frozen copy of some pieces that hold together, as cells and joints. The world can go on changing while it is
/// solved. Cells are the nodes of its network, and each joint is the spring of the same number.
struct Model {
    struct Member {
        PieceId id;
        u32 node;  ///< Its slot in the graph, or `none` once it has left.
        u32 first_cell;
    };

    struct Cell {
        u32 member;
        u32 material;
        float kilograms;
    };

    struct Stuff {
        float modulus, endurance;
        Strength strength;
        u32 id;
    };

    struct Joint {
        enum class Kind : u8 {
            bond,    ///< A whole bond of the graph.
            share,   ///< A part of one.
            inside,  ///< A section of a piece, or a part of a seam.
            pin,     ///< It holds a free body, and carries nothing.
        };

        BondFace face;
        PieceId held_by;  ///< If its far end is the ground.
        float scale;      ///< Of the strength of its materials.
        Kind kind;
        u8 cracks;
        bool is_seam;
        bool is_condemned;  ///< The command that should have parted it has been given.
    };

    IslandId island{};
    Buffer<Member> members;  ///< By rising id.
    Buffer<Cell> cells;
    Buffer<Symmetric3> inertias;  ///< Of the cells of a body.
    Buffer<Box> cell_bounds;      ///< Only those of divided members are set.
    Buffer<Stuff> materials;
    Buffer<Joint> joints;
    Problem problem;
    u32 members_gone = 0;
    bool has_cracks = false;  ///< In any joint that has been tuned.

    u32 ground_cell() const { return count_of(cells); }
    Range cells_of(u32 member) const;
    PieceId first_of(u32 joint) const { return members[cells[problem.network.springs[joint].a].member].id; }
    PieceId second_of(u32 joint) const;

    /// The one that gives way first in tension.
    const Stuff& weaker_of(u32 joint) const;
    Strength strength_of(u32 joint, float scale) const;

    /// Gives the springs of the joints from `first` to before `last` their arms, stiffness and frailty.
    void tune(u32 first, u32 last);

    Six load_of(u32 joint) const { return problem.network.springs[joint].load(problem.motions.data()); }
    BondStress stress_of(u32 joint) const;

    /// Loads it with its weight alone, or for a body, with nothing.
    void unload(DVec3 gravity);
    void add_force(u32 member, const Force& force);

    /// Sets the loads of a body against the acceleration that they give it, and adds those of its spin.
    void balance(DVec3 spin);

    void release(u32 joint, Solver* solver);

    /// Releases the joints of cells that nothing holds any more, and appends the members that they belong to.
    void drop_unheld(Solver* solver, Buffer<u32>& dropped);
};

/// What multiplies the strength of a bond: its grade and its health, and protection.
float scale_of(const State& state, const Graph::Bond& bond, BondGrade grade);

/// The same inside a part.
float scale_inside(const State& state, const Part& part, DVec3 at);

}  // namespace sunder::stress
