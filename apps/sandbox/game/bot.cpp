#include "apps/sandbox/game/bot.h"

namespace sunder::sandbox {

namespace {

constexpr float speed = 2.2f, sight_range = 40;
constexpr std::uint32_t tiles_a_tick = 1;

/// With room for detours around the stops.
recast::NavDef mesh_around(const std::vector<DVec3>& stops) {
    glm::vec3 low = narrow(stops.front()), high = low;
    for (const DVec3& stop : stops) {
        low = glm::min(low, narrow(stop));
        high = glm::max(high, narrow(stop));
    }
    return {.bounds = {io::from_glm(low - glm::vec3(12, 2, 12)), io::from_glm(high + glm::vec3(12, 8, 12))}};
}

Vec3 single(DVec3 point) {
    return io::from_glm(narrow(point));
}

}  // namespace

Bot::Bot(const World& world, std::vector<DVec3> stops)
    : world_(world), stops_(std::move(stops)), mesh_(world, mesh_around(stops_)), feet_(narrow(stops_.front())) {
    plan();
}

void Bot::plan() {
    route_ = mesh_.find_path(single(stops_[0]), single(stops_[1]));
    way_ = mesh_.find_path(io::from_glm(feet_), single(stops_[next_stop_])).corners;
    is_plan_stale_ = false;
}

void Bot::walk() {
    for (float left = speed * tick_seconds; !way_.empty(); way_.erase(way_.begin())) {
        const glm::vec3 gap = io::to_glm(way_.front()) - feet_;
        const float distance = glm::length(gap);
        if (distance > left) {
            feet_ += gap * (left / distance);
            heading_ = direction_of(yaw_of(glm::mix(heading_, gap / distance, 0.2f)));
            return;
        }
        feet_ += gap;
        left -= distance;
    }
    next_stop_ = (next_stop_ + 1) % stops_.size();
    is_plan_stale_ = true;
}

void Bot::advance(glm::vec3 player_head) {
    if (mesh_.update(tiles_a_tick) > 0) is_plan_stale_ = true;
    if (is_plan_stale_ && mesh_.stale_tiles() == 0) plan();
    if (!is_plan_stale_ || !way_.empty()) walk();
    const glm::vec3 eye = feet_ + upward * eye_height;
    sees_player_ =
        glm::distance(eye, player_head) < sight_range && world_.has_line_of_sight(wide(eye), wide(player_head));
}

}  // namespace sunder::sandbox
