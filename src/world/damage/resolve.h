#pragma once

#include "world/damage/damage_plan.h"

// A command names the islands that its sender knew. At its turn it can be put as one that names just those that it
// reaches, which is shorter, does the same, and does not depend on what a world remembers of who split from whom.

namespace sunder {

/// Of damage. A blast keeps its target on `ground`, which says where it is in world space.
void resolve(const State& state, const Command& command, const DamagePlan& plan, Command& out);

/// Calls `visit(island)` for the body that a `remove_body` names and for what that has split into, if they are there.
template <class Visit>
void for_each_removed_body(const State& state, const Command& command, Visit visit) {
    const IslandId id{command.id};
    const IslandId first_unknown = command.a.number != 0 ? IslandId{command.a.number} : state.bodies.next_id();
    if (id >= first_unknown || id == ground) return;
    if (state.bodies.find(id) != nullptr) visit(id);
    for (const IslandId island : state.bodies.ids().subspan(state.bodies.index_of(first_unknown))) {
        if (state.bodies.as_known(island, first_unknown) == id) visit(island);
    }
}

}  // namespace sunder
