#include "apps/sandbox/game/arsenal.h"

#include <glm/gtc/quaternion.hpp>

namespace sunder::sandbox {

namespace {

constexpr float arm_reach = 3, spade_reach = 4;
constexpr float rocket_speed = 40, rocket_range = 2000;

/// The middle of the spade's ball, if it is aimed at terrain or voxels. It is below the aim, so that someone who looks
/// straight ahead digs a level tunnel.
std::optional<DVec3> spade_point(const World& world, const Ray& aim, float radius) {
    const auto find = [&](const Ray& ray, float reach) -> std::optional<glm::vec3> {
        const std::optional<RayHit> hit = probe(world, ray, reach, {.lighter_than = 20});
        return hit && world.cell_layout(hit->piece.part) ? std::optional(narrow(hit->at)) : std::nullopt;
    };
    if (const auto at = find(aim, spade_reach)) return wide(*at - upward * (0.45f * radius));

    // The lip at the far end of a tunnel is under the line of sight.
    if (const auto at = find({aim.from - upward, aim.direction}, 1.5f)) return wide(*at + upward * (0.4f * radius));
    return {};
}

}  // namespace

bool Arsenal::begin_use(Tool tool) {
    if (wait_ > 0) return false;
    wait_ = period_ = weapon(tool).period;
    return true;
}

void Arsenal::shoot(Tool tool, const Ray& aim, Deeds& out) {
    const bool is_rifle = tool == Tool::rifle;
    for (int pellet = 0; pellet < (is_rifle ? 1 : 12); ++pellet) {
        const glm::vec3 stray = dice_.in_ball() * (is_rifle ? 0.008f : 0.07f);
        out.actions.emplace_back(Bullet{.at = wide(aim.from),
                                        .direction = wide(aim.direction + stray),
                                        .energy = weapon(tool).energy,
                                        .diameter = is_rifle ? 0.00762f : 0.012f});
    }
    out.cues.push_back({is_rifle ? Cue::Kind::shot : Cue::Kind::shotgun, aim.at(1)});
}

void Arsenal::fire(Tool tool, const Ray& aim, const World& world, Deeds& out) {
    if (!begin_use(tool)) return;
    const Weapon& own = weapon(tool);
    switch (tool) {
        case Tool::rifle:
        case Tool::shotgun:
            return shoot(tool, aim, out);
        case Tool::sledgehammer:
            out.cues.push_back({Cue::Kind::swing, aim.at(1)});
            if (const auto hit = probe(world, aim, arm_reach)) {
                out.actions.emplace_back(Impact{.at = hit->at, .direction = wide(aim.direction), .energy = own.energy});
                blow_ = {narrow(hit->at), aim.direction};
                ticks_to_shove_ = 3;
            }
            return;
        case Tool::charge:
            if (const auto hit = probe(world, aim, arm_reach); hit && charges_.size() < most_charges)
                charges_.push_back({narrow(hit->at), -narrow(hit->normal)});
            return;
        case Tool::spade:
            if (const auto at = spade_point(world, aim, own.radius))
                out.actions.emplace_back(Carve{.at = *at, .radius = own.radius});
            return;
        case Tool::rocket:
            if (rockets_.size() == most_rockets) rockets_.erase(rockets_.begin());
            rockets_.push_back(aim);
            launch_ = aim.from;
            out.cues.push_back({Cue::Kind::launch, aim.from});
    }
}

void Arsenal::fire_second(Tool tool, const Ray& aim, const World& world, Deeds& out) {
    if (tool == Tool::charge) {
        for (const Ray& charge : std::exchange(charges_, {})) breach(charge, out);
    } else if (tool == Tool::spade && begin_use(tool)) {
        const float radius = weapon(tool).radius / 2;
        const std::optional<DVec3> at = spade_point(world, aim, radius);
        if (at && glm::distance(narrow(*at), aim.from) > radius + 1)
            out.actions.emplace_back(io::Filling{{}, {.at = *at, .radius = radius}});
    }
}

// A blast shatters the middle, and a ragged cutout then makes sure of a way through every layer.
void Arsenal::breach(const Ray& charge, Deeds& out) {
    const Weapon& own = weapon(Tool::charge);
    constexpr int corners = 34;
    std::vector<Vec2> ring;
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = glm::two_pi<float>() * static_cast<float>(corner) / corners;
        const float reach = own.radius * dice_.between(1.1f, 1.4f);
        ring.push_back({reach * std::cos(angle), 1.5f * reach * std::sin(angle)});
    }
    const glm::quat turn = glm::quat_cast(frame_along(charge.from, charge.direction));
    const Transform place{wide(charge.from), {turn.x, turn.y, turn.z, turn.w}};
    out.actions.emplace_back(Blast{.at = wide(charge.at(-0.1f)), .radius = 1.5f * own.radius, .energy = own.energy});
    out.actions.emplace_back(io::Prism{{ring}, {.rings = {}, .placement = place, .depth = 0.6f, .energy = own.energy}});
    out.cues.push_back({Cue::Kind::explosion, charge.at(-0.2f), 1.5f * own.radius});
}

// The hammer follows through, and knocks what it has loosened out of the hole.
void Arsenal::shove(const World& world, Deeds& out) const {
    constexpr float reach = 0.6f, speed = 4, heaviest = 60;
    const std::span<const PieceId> found = world.overlap_sphere(wide(blow_.from), reach);
    for (const PieceId id : found) {
        const IslandId island = world.piece(id)->island;
        if (island == ground) continue;
        const IslandInfo body = *world.island(island);
        const float gain = speed * std::min(heaviest / static_cast<float>(body.mass.kilograms), 1.0f);
        out.throws[island] = {body.motion.pose, wide(narrow(body.motion.velocity) + blow_.direction * gain),
                              body.motion.spin};
    }
}

void Arsenal::advance(const World& world, std::optional<IslandId> carrier, Deeds& out) {
    wait_ -= tick_seconds;
    if (ticks_to_shove_ == 1) shove(world, out);
    ticks_to_shove_ = std::max(ticks_to_shove_ - 1, 0);
    const Weapon& own = weapon(Tool::rocket);
    constexpr float stride = rocket_speed * tick_seconds;
    std::vector<Ray> flying;
    for (const Ray& rocket : rockets_) {
        if (const auto hit = probe(world, rocket, stride, {.lighter_than = 5, .body = carrier})) {
            const glm::vec3 at = narrow(hit->at) - rocket.direction * 0.1f;
            out.actions.emplace_back(
                Blast{.at = wide(at), .radius = own.radius, .energy = own.energy, .core = 0.4f, .chunks = 20});
            out.cues.push_back({Cue::Kind::explosion, at, own.radius});
        } else if (glm::distance(rocket.from, launch_) < rocket_range) {
            out.cues.push_back({Cue::Kind::exhaust, rocket.from});
            flying.push_back({rocket.at(stride), rocket.direction});
        }
    }
    rockets_ = std::move(flying);
}

}  // namespace sunder::sandbox
