#include "apps/sandbox/game/player.h"

#include <algorithm>

namespace sunder::sandbox {

namespace {

constexpr float walking_speed = 4, running_speed = 8;
constexpr float boarding_reach = 7;
constexpr float chase_distance = 9.5f, chase_height = 4.7f;

}  // namespace

glm::vec3 Player::head() const {
    return is_driving_ ? bulldozer_.point(upward * Bulldozer::turret_height)
                       : walker_.feet + upward * Walker::eye_height;
}

bool Player::can_board() const {
    return has_bulldozer_ && !is_driving_ && glm::distance(walker_.feet, bulldozer_.point({})) < boarding_reach;
}

void Player::observe(const World& world) {
    has_bulldozer_ = bulldozer_.observe(world, bulldozer_name_);
    is_driving_ = is_driving_ && has_bulldozer_;
    view_ = {head(), direction_of(yaw_, pitch_)};
    if (!is_driving_) return;
    walker_.feet = bulldozer_.point({});
    const Ray boom{walker_.feet + upward * chase_height, -direction_of(yaw_, std::min(pitch_, 0.2f))};
    const std::optional<RayHit> hit = probe(world, boom, chase_distance, {2000, bulldozer_.body()});
    view_.from = boom.at(hit ? static_cast<float>(hit->distance) - 0.3f : chase_distance);
}

void Player::look(const Controls& controls, const World& world) {
    yaw_ += controls.turn.x;
    pitch_ += controls.turn.y;
    if (controls.look_at) {
        const glm::vec3 way = narrow(*controls.look_at) - (is_driving_ ? walker_.feet + upward * chase_height : head());
        yaw_ = yaw_of(way);
        pitch_ = std::atan2(way.y, std::hypot(way.x, way.z));
    }
    pitch_ = std::clamp(pitch_, -1.5f, 1.5f);
    observe(world);
}

// A client must own the bulldozer for its own physics to move it.
void Player::board(apps::Playback& playback) {
    Client* client = playback.client();
    if (is_driving_) {
        if (client != nullptr) client->release(bulldozer_.body());
        const Ray door{bulldozer_.point(upward * 2.0f), glm::vec3(bulldozer_.frame()[0])};
        const bool is_blocked = probe(playback.world(), door, 2.6f, {60, bulldozer_.body()}).has_value();
        walker_ = {is_blocked ? head() : door.at(2.2f), 0, false};
        is_driving_ = false;
        bulldozer_.park();
    } else if (can_board()) {
        is_driving_ = client == nullptr || static_cast<bool>(client->claim(bulldozer_.body()));
    }
    observe(playback.world());
}

void Player::drive(Vec2 move, apps::Playback& playback) {
    const IslandId body = bulldozer_.body();
    if (const Client* client = playback.client(); client != nullptr && !client->owns(body)) return;
    if (const Server* server = playback.server(); server != nullptr && server->owner(body) != PeerId{}) return;
    if (move == Vec2{} && bulldozer_.speed() == 0) return;
    playback.set_motion(body, bulldozer_.drive(move));
    yaw_ -= move.x * Bulldozer::turn_rate * tick_seconds;
}

// The launcher is not where the camera is, so it turns to what is under the crosshair.
Ray Player::aim(const World& world) {
    if (!is_driving_) return view_;
    constexpr float range = 200;
    const Ray sight{view_.at(glm::distance(view_.from, head()) + 1), view_.direction};
    const std::optional<RayHit> hit = probe(world, sight, range, {5, bulldozer_.body()});
    turret_direction_ = glm::normalize((hit ? narrow(hit->at) : sight.at(range)) - head());
    return {head() + turret_direction_, turret_direction_};
}

void Player::act(const Controls& controls, apps::Playback& playback, Deeds& out) {
    const World& world = playback.world();
    if (controls.boards) board(playback);
    if (controls.place && !is_driving_) walker_ = {narrow(*controls.place)};
    tool_ = controls.tool.value_or(tool_);
    look(controls, world);

    if (is_driving_) {
        drive(controls.move, playback);
    } else {
        const glm::vec3 forward = direction_of(yaw_);
        const glm::vec3 way = forward * controls.move.y + glm::cross(forward, upward) * controls.move.x;
        const float speed = (controls.runs ? running_speed : walking_speed) / std::max(glm::length(way), 1.0f);
        walker_.advance(world, way * speed, controls.jumps, floor_);
    }

    const Ray ray = aim(world);
    if (controls.fires) arsenal.fire(tool(), ray, world, out);
    if (controls.fires_second) arsenal.fire_second(tool(), ray, world, out);
    arsenal.advance(world, has_bulldozer_ ? std::optional(bulldozer_.body()) : std::nullopt, out);
}

}  // namespace sunder::sandbox
