#include "apps/sandbox/scene/particles.h"

#include <algorithm>

namespace sunder::sandbox {

namespace {

/// The oldest make room.
constexpr std::size_t most_particles = 4000;

/// A collapse has hundreds of events in a step, and a few of them raise dust enough.
constexpr std::size_t most_sources = 12;

const glm::vec3 smoke(0.1f, 0.095f, 0.09f), pale_dust(0.62f, 0.56f, 0.47f), ember(6, 2.4f, 0.5f);

glm::vec3 color_of(std::uint32_t material) {
    if (material == brick.id) return {0.48f, 0.19f, 0.1f};
    if (material == wood.id) return {0.62f, 0.42f, 0.2f};
    if (material == drywall.id) return {0.85f, 0.83f, 0.78f};
    if (material == glass.id) return {0.65f, 0.9f, 0.92f};
    if (material == dirt.id) return {0.2f, 0.125f, 0.065f};
    return {0.46f, 0.44f, 0.4f};
}

std::size_t stride_through(std::size_t count, std::size_t most) {
    return 1 + count / most;
}

}  // namespace

void Particles::emit(int count, const Particle& like, float scatter, float spread) {
    for (int index = 0; index < count; ++index) {
        Particle& particle = particles_.emplace_back(like);
        const glm::vec3 way = dice_.in_ball();
        particle.at += way * scatter;
        particle.velocity += way * spread;
        particle.color *= dice_.between(0.75f, 1.15f);
        particle.radius *= dice_.between(0.5f, 1.3f);
        particle.life *= dice_.between(0.6f, 1.3f);
        particle.seed = dice_.between(1, 7);
    }
}

void Particles::notice(const Effect& effect) {
    const bool is_contact = (effect.cause.tags & tags::contact) != 0;
    if (effect.cause.tags == 0 || (is_contact && effect.energy < 300)) return;
    const glm::vec3 at = narrow(effect.at), way = narrow(effect.direction), color = color_of(effect.material);
    const float size =
        std::clamp(std::max(std::cbrt(effect.volume) * 0.6f, std::cbrt(effect.energy) / 90), 0.05f, 0.9f);
    const bool is_bullet = (effect.cause.tags & tags::bullet) != 0;
    const bool is_hard = effect.material == steel.id || effect.material == stone.id || effect.material == concrete.id;
    if (is_hard && effect.kind == Effect::Kind::hit && (is_bullet || effect.material == steel.id))
        emit(is_bullet ? 8 : 3, {Kind::spark, at, way * 3.0f, ember, 0.008f, 0.35f}, 0, 5);
    if (effect.material == steel.id) return;

    const int chips = is_contact ? 3 : 4 + static_cast<int>(20 * size);
    emit(chips, {Kind::chip, at, way * 2.0f + upward, color, 0.012f + 0.07f * size, 5}, size / 2, 2 + 3 * size);
    if (effect.material == glass.id) return emit(8, {Kind::spark, at, way, color * 1.5f, 0.006f, 0.7f}, size, 2);
    const glm::vec3 dust = glm::mix(color, pale_dust, effect.material == dirt.id ? 0.2f : 0.55f);
    emit(is_contact ? 1 : 2, {Kind::dust, at, way * 1.2f, dust, 0.9f * size, 1 + 2.5f * size, 0.3f}, size / 2,
         0.5f + 2 * size);
}

void Particles::notice(const Cue& cue) {
    const float size = cue.radius;
    if (cue.kind == Cue::Kind::explosion) {
        emit(22, {Kind::dust, cue.at, upward * 2.0f, smoke, 0.4f * size, 2.2f, 0.55f}, 0.45f * size, 4 * size);
        emit(26, {Kind::fire, cue.at, upward, ember, 0.42f * size, 0.45f}, 0.35f * size, 5 * size);
        emit(90, {Kind::spark, cue.at, upward * 4.0f, ember, 0.012f + 0.006f * size, 0.9f}, 0.2f, 9 * size);
        flash_ = {cue.at, 40 * size};
    } else if (cue.kind == Cue::Kind::exhaust) {
        emit(3, {Kind::dust, cue.at, {}, glm::vec3(0.8f), 0.2f, 1.1f, 0.35f}, 0.25f, 0.5f);
        emit(2, {Kind::fire, cue.at, {}, ember, 0.28f, 0.07f}, 0.15f, 0);
    } else if (cue.kind != Cue::Kind::swing && flash_.w < 2) {
        flash_ = {cue.at, 2};
    }
}

void Particles::move(Particle& particle) const {
    particle.age += tick_seconds;
    particle.at += particle.velocity * tick_seconds;
    if (particle.kind == Kind::dust || particle.kind == Kind::fire) {
        particle.velocity = glm::mix(particle.velocity, glm::vec3(0.5f, 0.35f, 0), 0.05f);  // The breeze.
        return;
    }
    particle.velocity.y -= 9.81f * tick_seconds;
    if (const float rest = floor_ + particle.radius / 3; particle.at.y < rest) {
        particle.at.y = rest;
        particle.velocity *= glm::vec3(0.5f, -0.3f, 0.5f);
    }
}

void Particles::advance(const Events& events, std::span<const Cue> cues) {
    flash_.w *= 0.8f;
    for (Particle& particle : particles_) move(particle);
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });

    for (const Cue& cue : cues) notice(cue);
    const auto& effects = events.effects;
    for (std::size_t index = 0; index < effects.size(); index += stride_through(effects.size(), most_sources))
        notice(effects[index]);
    const auto& broken = events.bonds_broken;
    for (std::size_t index = 0; index < broken.size(); index += stride_through(broken.size(), most_sources / 2)) {
        const float size = std::min(std::sqrt(broken[index].area), 1.0f);
        if (size > 0.2f) emit(1, {Kind::dust, narrow(broken[index].at), {}, pale_dust, size, 2.5f, 0.22f}, size, 1.5f);
    }
    if (!events.bonds_strained.empty()) {
        const BondStrained& bond = events.bonds_strained[0];
        emit(1, {Kind::chip, narrow(bond.at), {}, color_of(bond.material), 0.025f, 3}, 0.4f, 1);
    }
    if (particles_.size() > most_particles) particles_.erase(particles_.begin(), particles_.end() - most_particles);
}

Specks Particles::specks(glm::vec3 eye, float lag) const {
    Specks out{{}, {}, flash_};
    for (Particle own : particles_) {
        own.at -= own.velocity * std::min(lag * tick_seconds, own.age);
        const float spent = own.age / own.life, left = 1 - spent;
        const glm::vec4 grown(own.at, own.radius * (0.6f + 1.6f * std::sqrt(spent))), still(0, 0, 0, own.seed);
        if (own.kind == Kind::chip) {
            const glm::vec3 roll = own.seed + 5.0f * glm::vec3(own.at.z, own.at.y, own.at.x);
            out.chips.push_back({{own.at, own.radius * std::min(8 * left, 1.0f)}, {own.color, 1}, {roll, own.seed}});
        } else if (own.kind == Kind::spark) {
            out.puffs.push_back({{own.at, own.radius}, {own.color * left, 0}, {own.velocity * 0.018f, own.seed}});
        } else if (own.kind == Kind::fire) {
            const glm::vec3 cooling(left, left * left, left * left * left);
            out.puffs.push_back({grown, glm::vec4(own.color * cooling * 0.4f, 0.7f) * left, still});
        } else {
            out.puffs.push_back(
                {grown, glm::vec4(own.color, 1) * own.opacity * left * std::min(12 * spent, 1.0f), still});
        }
    }
    std::ranges::stable_sort(out.puffs, std::greater(),
                             [&](const Speck& puff) { return glm::distance(glm::vec3(puff.place), eye); });
    return out;
}

}  // namespace sunder::sandbox
