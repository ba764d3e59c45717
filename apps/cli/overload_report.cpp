#include "apps/cli/overload_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "io/look.h"

namespace sunder::apps {

namespace {

constexpr std::size_t most_lines = 20;
constexpr std::array mode_names{"tension", "compression", "shear"};

/// Inside one part, between two, or between one and the anchors.
struct Overload {
    BondStress worst{};
    std::uint32_t places = 0;
};

std::vector<Overload> find_overloads(std::span<const BondStress> stresses) {
    std::map<std::pair<PartId, PartId>, Overload> by_parts;
    for (const BondStress& stress : stresses) {
        if (stress.usage <= 1) continue;
        Overload& overload = by_parts[std::minmax(stress.a.part, stress.b.part)];
        ++overload.places;
        if (stress.usage > overload.worst.usage) overload.worst = stress;
    }
    std::vector<Overload> overloads;
    overloads.reserve(by_parts.size());
    for (const auto& entry : by_parts) overloads.push_back(entry.second);
    std::ranges::stable_sort(overloads, std::greater{}, [](const Overload& own) { return own.worst.usage; });
    return overloads;
}

std::string describe(const Overload& overload, std::span<const std::string> names, bool as_json) {
    const BondStress& worst = overload.worst;
    const auto name_of = [&](PieceId piece) { return names[static_cast<std::size_t>(piece.part) - 1]; };
    const bool is_to_anchor = worst.b.part == PartId{};
    const char* mode = mode_names[static_cast<std::size_t>(worst.mode)];
    if (as_json) {
        return fmt::format(R"({{"name":{},"other":{},"places":{},"usage":{},"mode":"{}","at":[{},{},{}]}})",
                           io::json_string(name_of(worst.a)), is_to_anchor ? "null" : io::json_string(name_of(worst.b)),
                           overload.places, worst.usage, mode, worst.at.x, worst.at.y, worst.at.z);
    }
    std::string where = name_of(worst.a);
    if (worst.a.part != worst.b.part) where += ", where it meets " + (is_to_anchor ? "an anchor" : name_of(worst.b));
    return fmt::format("    {}: {:.0f}% in {} at {:.3f}, {:.3f}, {:.3f}{}\n", where, 100 * worst.usage, mode,
                       worst.at.x, worst.at.y, worst.at.z,
                       overload.places > 1 ? fmt::format(" (the worst of {} places)", overload.places) : "");
}

}  // namespace

std::string describe_overloads(const World& world, std::span<const std::string> names, bool as_json) {
    const std::span<const BondStress> stresses = world.stresses();
    std::vector<std::string> items;
    for (const Overload& overload : find_overloads(stresses)) items.push_back(describe(overload, names, as_json));
    if (as_json) return fmt::format("[{}]", fmt::join(items, ","));
    if (stresses.empty()) return "";
    if (items.empty()) {
        const Overload nearest{*std::ranges::max_element(stresses, {}, &BondStress::usage)};
        return "  Nothing is overloaded. Nearest to it:\n" + describe(nearest, names, false);
    }
    if (const std::size_t count = items.size(); count > most_lines) {
        items.resize(most_lines);
        items.push_back(fmt::format("    and {} more, which --json lists\n", count - most_lines));
    }
    return fmt::format("  Overloaded as built, against the materials' own strengths:\n{}", fmt::join(items, ""));
}

}  // namespace sunder::apps
