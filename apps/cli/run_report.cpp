#include "apps/cli/run_report.h"

#include <fmt/core.h>

#include "io/scene/islands.h"
#include "io/scene/placing.h"

namespace sunder::apps {

namespace {

template <class Items, class Describe>
std::string json_list(const Items& items, Describe describe) {
    std::string list;
    for (const auto& item : items) list.append(list.empty() ? "" : ",").append(describe(item));
    return "[" + list + "]";
}

std::string describe_island(const IslandInfo& island) {
    const glm::dvec3 at = io::place_of(island);
    return fmt::format(R"({{"id":{},"anchored":{},"pieces":{},"volume":{},"mass":{},"centroid":[{},{},{}]}})",
                       static_cast<std::uint32_t>(island.id), island.id == ground, island.pieces, island.mass.volume,
                       island.mass.kilograms, at.x, at.y, at.z);
}

std::string describe_reaction(const Reaction& reaction) {
    const auto& [anchor, at, force, moment] = reaction;
    return fmt::format(R"({{"at":[{},{},{}],"force":[{},{},{}],"moment":[{},{},{}]}})", at.x, at.y, at.z, force.x,
                       force.y, force.z, moment.x, moment.y, moment.z);
}

}  // namespace

void print_run_report(const Playback& playback, std::span<const std::string> warnings, bool as_json) {
    const World& world = playback.world();
    const std::vector<IslandInfo> islands = io::islands_of(world);
    std::uint64_t pieces = 0;
    double standing = 0, loose = 0;
    for (const IslandInfo& island : islands) {
        pieces += island.pieces;
        (island.id == ground ? standing : loose) += island.mass.volume;
    }
    if (as_json) {
        fmt::print(R"({{"hash":"{:016x}","tick":{},"pieces":{},"removed_volume":{},"islands":{},"reactions":{},)"
                   R"("reset_parts":{},"warnings":{}}})"
                   "\n",
                   world.hash(), world.tick(), pieces, world.removed_volume(), json_list(islands, describe_island),
                   json_list(world.reactions(), describe_reaction), json_list(playback.reset_parts(), io::json_string),
                   json_list(warnings, io::json_string));
        return;
    }
    fmt::print("Tick      {}\nPieces    {}\nBodies    {}\n", world.tick(), pieces, world.bodies().size());
    fmt::print("Standing  {:.6g} m³\nLoose     {:.6g} m³\nRemoved   {:.6g} m³\n", standing, loose,
               world.removed_volume());
    fmt::print("Hash      {:016x}\n", world.hash());
}

}  // namespace sunder::apps
