#include "apps/sandbox/game/level.h"

#include <algorithm>
#include <cmath>

#include "io/scene/value.h"

namespace sunder::sandbox {

namespace {

constexpr std::size_t most_items = 256;

/// Metres between the bot's stops, which bounds its navigation mesh.
constexpr double widest_patrol = 200;

/// It is looked through along its shortest side, which is turned to be its Z.
BarrierDef barrier_of(const Box& box) {
    const auto [low, high] = box;
    const float x = high.x - low.x, y = high.y - low.y, z = high.z - low.z;
    const double half = std::sqrt(0.5);
    BarrierDef def{.box = box, .cell = 0.05f};
    if (x < std::min(y, z)) {
        def.box = {{-high.z, low.y, low.x}, {-low.z, high.y, high.x}};
        def.placement.rotation = {0, half, 0, half};
    } else if (y < z) {
        def.box = {{low.x, -high.z, low.y}, {high.x, -low.z, high.y}};
        def.placement.rotation = {-half, 0, 0, half};
        def.body = {0.6f, 0.6f};
    }
    return def;
}

void parse_weapons(const io::Value& entries, Weapons& weapons) {
    entries.allow_keys({tool_names.begin(), tool_names.end()});
    for (std::size_t tool = 0; tool < weapons.size(); ++tool) {
        const std::optional<io::Value> entry = entries.find(tool_names[tool]);
        if (!entry) continue;
        entry->allow_keys({"energy", "radius", "period"});
        if (const auto energy = entry->find("energy"); energy && stock_weapons[tool].energy == 0)
            energy->refuse("this tool has no energy");
        if (const auto radius = entry->find("radius"); radius && stock_weapons[tool].radius == 0)
            radius->refuse("this tool has no radius");
        entry->read("energy", least_weapon.energy, most_weapon.energy, weapons[tool].energy);
        entry->read("radius", 0.05, most_weapon.radius, weapons[tool].radius);
        entry->read("period", 0.05, most_weapon.period, weapons[tool].period);
    }
}

std::vector<DVec3> parse_patrol(const io::Value& list) {
    std::vector<DVec3> stops(list.size(2, most_items));
    for (std::size_t index = 0; index < stops.size(); ++index) {
        const DVec3 stop = stops[index] = list.item(index).point();
        if (std::hypot(stop.x - stops[0].x, stop.y - stops[0].y, stop.z - stops[0].z) > widest_patrol)
            list.item(index).refuse("a stop is at most 200 m from the first");
    }
    return stops;
}

}  // namespace

Level parse_level(std::string_view text) {
    Level level;
    const std::optional<io::Value> entry = io::Value::parse(text).find("sandbox");
    if (!entry) return level;
    entry->allow_keys({"start", "bulldozer", "patrol", "radio", "barriers", "weapons", "budget", "most_debris"});
    entry->read("budget", 1, 1'000'000'000, level.budget);
    if (const auto most = entry->find("most_debris")) level.most_debris = most->whole(0, 100'000);
    if (const auto start = entry->find("start")) level.start = start->point();
    if (const auto name = entry->find("bulldozer")) level.bulldozer = name->text();
    if (const auto patrol = entry->find("patrol")) level.patrol = parse_patrol(*patrol);
    if (const auto radio = entry->find("radio")) level.radio = radio->point();
    if (const auto weapons = entry->find("weapons")) parse_weapons(*weapons, level.weapons);
    if (const auto boxes = entry->find("barriers")) {
        for (std::size_t index = 0, count = boxes->size(0, most_items); index < count; ++index)
            level.barriers.push_back(barrier_of(boxes->item(index).box()));
    }
    return level;
}

}  // namespace sunder::sandbox
