#pragma once

#include <utility>
#include <vector>

#include "adapters/physics/stand_ins.h"

namespace sunder::physics {

/// Carries out the rules of a DebrisPolicy that remove things.
class Debris {
public:
    Debris(World& world, Bodies& bodies, StandIns& stand_ins, const SimulationDef& def)
        : world_(world), bodies_(bodies), stand_ins_(stand_ins), policy_(def.debris), replaying_(def.replaying) {}

    void notice(const Blast& blast);

    /// Call it after `Bodies::apply`. Returns the number of bodies removed.
    std::uint32_t cull();

private:
    struct Noticed {
        Blast blast;
        std::uint32_t steps_left;
    };

    struct Rank {
        double value;  ///< The lowest is recycled first.
        bool has_sunk, is_debris;
    };

    bool is_spent(const Mover& debris) const;

    World& world_;
    Bodies& bodies_;
    StandIns& stand_ins_;
    const DebrisPolicy& policy_;
    bool replaying_;
    std::vector<Noticed> blasts_;  ///< Whose own debris may be yet to come.
    std::vector<Rank> ranks_;
    std::vector<IslandId> doomed_;
    std::vector<std::pair<double, IslandId>> ranked_;  ///< The lowest go first.
};

}  // namespace sunder::physics
