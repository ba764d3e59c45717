#include "apps/cli/floating_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/scene/scene.h"
#include "sunder/kit.h"

namespace sunder::apps {

std::string describe_floating(const World& world, std::span<const std::string> names, bool as_json) {
    std::vector<std::string> items;
    for (const auto& [part, volume, share, at] : find_floating(world)) {
        const std::size_t index = static_cast<std::size_t>(part) - 1;
        const std::string name = index < names.size() ? names[index] : fmt::format("part {}", index);
        items.push_back(as_json ? fmt::format(R"({{"name":{},"volume":{},"share":{},"centroid":[{},{},{}]}})",
                                              io::json_string(name), volume, share, at.x, at.y, at.z)
                                : fmt::format("    {}: {:.3g}% of it, around {:.3f}, {:.3f}, {:.3f}\n", name,
                                              100 * share, at.x, at.y, at.z));
    }
    if (as_json) return fmt::format("[{}]", fmt::join(items, ","));
    return items.empty() ? "  Nothing floats.\n" : fmt::format("  Floating:\n{}", fmt::join(items, ""));
}

std::string describe_floating(const Asset& asset, std::span<const std::string> names, bool as_json) {
    constexpr auto far = static_cast<float>(limits::world_coordinate);
    float lowest = far;
    for (const PartDef& part : asset.parts) lowest = std::min(lowest, io::placed_bounds(part).min.y);
    World world;
    world.add_anchor({{-far, -far, -far}, {far, lowest + 0.001f, far}});
    add_instance(world, asset);
    world.step();
    return (as_json ? "" : "  With no anchors, it is taken to stand on level ground.\n") +
           describe_floating(world, names, as_json);
}

}  // namespace sunder::apps
