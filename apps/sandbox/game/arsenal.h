#pragma once

#include <vector>

#include "apps/sandbox/game/level.h"
#include "apps/sandbox/game/space.h"
#include "io/scene/script.h"

namespace sunder::sandbox {

/// Something to be seen and heard that is the game's doing, and so is not among the world's effects.
struct Cue {
    enum class Kind { shot, shotgun, swing, launch, exhaust, explosion };
    Kind kind;
    glm::vec3 at;
    float radius = 0;  ///< Metres, of an explosion.
};

/// What the player has done in a tick.
struct Deeds {
    std::vector<io::Action> actions;
    std::map<IslandId, Motion> throws;
    std::vector<Cue> cues;
};

/// The tools, which turn a ray into damage, with the rockets in flight and the charges that wait.
class Arsenal {
public:
    static constexpr std::size_t most_rockets = 8, most_charges = 8;

    Weapons weapons = stock_weapons;

    /// These do nothing until the last use is `period` ago.
    void fire(Tool tool, const Ray& aim, const World& world, Deeds& out);
    void fire_second(Tool tool, const Ray& aim, const World& world, Deeds& out);

    /// Call it once a tick. Rockets pass through `carrier`.
    void advance(const World& world, std::optional<IslandId> carrier, Deeds& out);

    const std::vector<Ray>& rockets() const { return rockets_; }
    const std::vector<Ray>& charges() const { return charges_; }  ///< Each points into its wall.

    /// From 1 at a use down to 0 when the next can be.
    float recoil() const { return std::max(wait_, 0.0f) / period_; }

private:
    const Weapon& weapon(Tool tool) const { return weapons[static_cast<std::size_t>(tool)]; }
    bool begin_use(Tool tool);
    void shoot(Tool tool, const Ray& aim, Deeds& out);
    void breach(const Ray& charge, Deeds& out);
    void shove(const World& world, Deeds& out) const;

    std::vector<Ray> rockets_, charges_;
    glm::vec3 launch_{0};  ///< Where the last rocket left from.
    Ray blow_{};           ///< The last of the sledgehammer.
    int ticks_to_shove_ = 0;
    float wait_ = 0, period_ = 1;
    Dice dice_;
};

}  // namespace sunder::sandbox
