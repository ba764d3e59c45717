#include "world/damage/resolve.h"

#include <algorithm>

namespace sunder {

void resolve(const State& state, const Command& command, const DamagePlan& plan, Command& out) {
    using Type = Command::Type;
    out = command;
    out.first_unknown = {};
    Buffer<Target>& targets = out.targets;
    targets.clear();
    const auto add = [&](IslandId island, const Target& target) {
        if (targets.empty() || targets.back().island != island)
            targets.push_back({island, target.at, target.along, target.up});
    };
    const auto add_piece = [&](const Candidate& piece) { add(state.graph.node(piece.node).island, *piece.target); };

    if (command.type == Type::blast && !command.targets.empty() && command.targets[0].island == ground)
        add(ground, command.targets[0]);
    if (command.type == Type::bullet) {
        for (const Candidate& piece : plan.passed) add_piece(piece);
    } else if (command.type == Type::impact) {
        for (const Harm& harm : plan.harms) add_piece(harm.piece);
    } else {
        for (const Candidate& piece : plan.candidates) add_piece(piece);
    }
    for (const Incision& incision : plan.incisions) add(incision.island, *incision.piece.target);

    // Those of one island are all alike.
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) { return a.island < b.island; });
    const auto is_alike = [](const Target& a, const Target& b) { return a.island == b.island; };
    targets.resize(static_cast<std::size_t>(std::unique(targets.begin(), targets.end(), is_alike) - targets.begin()));
}

}  // namespace sunder
