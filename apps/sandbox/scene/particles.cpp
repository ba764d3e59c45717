#include "apps/sandbox/scene/particles.h"

#include <algorithm>

#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

/// The oldest make room.
constexpr std::size_t most_particles = 4000;

/// Each covers much of the picture, so past this many no more is raised.
constexpr int most_dust = 600;

/// A collapse has hundreds of events in a step, and a few of them raise dust enough.
constexpr std::size_t most_sources = 12;

constexpr glm::vec3 smoke(0.07f, 0.065f, 0.06f), pale_dust(0.6f, 0.53f, 0.44f), ember(6, 2.5f, 0.4f);

glm::vec3 color_of(std::uint32_t material) {
    if (material == brick.id) return {0.48f, 0.19f, 0.1f};
    if (material == wood.id) return {0.62f, 0.42f, 0.2f};
    if (material == drywall.id) return {0.85f, 0.83f, 0.78f};
    if (material == glass.id) return {0.65f, 0.9f, 0.92f};
    if (material == dirt.id) return {0.2f, 0.125f, 0.065f};
    return {0.46f, 0.44f, 0.4f};
}

/// Metres, roughly, of the cloud that it raises.
float size_of(const Effect& effect) {
    return std::clamp(std::max(std::cbrt(effect.volume) * 0.6f, std::min(std::cbrt(effect.energy) / 60, 0.5f)), 0.05f,
                      0.9f);
}

}  // namespace

Particles::Particles(const Box& scene)
    : floor_(scene.min.y), largest_(glm::distance(io::to_glm(scene.min), io::to_glm(scene.max)) / 45) {}

void Particles::emit(int count, const Particle& like, float scatter, float spread) {
    if (like.kind == Kind::dust) {
        // The last half of the room is kept for ever larger clouds.
        if (static_cast<float>(dust_) > most_dust * std::min(0.5f + like.radius / 4, 1.0f)) return;
        dust_ += count;
    }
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
    const bool is_bullet = (effect.cause.tags & tags::bullet) != 0;
    const float size = std::min(size_of(effect), largest_) * (is_bullet ? 0.45f : 1);
    const bool is_hard = effect.material == steel.id || effect.material == stone.id || effect.material == concrete.id;
    if (is_hard && effect.kind == Effect::Kind::hit && (is_bullet || effect.material == steel.id))
        emit(is_bullet ? 8 : 3, {Kind::spark, at, way * 3.0f, ember, 0.008f, 0.35f}, 0, 5);
    if (effect.material == steel.id) return;

    if (effect.material == glass.id) {
        const int shards = 5 + static_cast<int>(std::min(effect.volume * 2000, 40.0f));
        const float scatter = std::min(std::sqrt(effect.volume * 20), 1.0f);
        emit(shards, {Kind::chip, at, way, color, 0.015f + 0.1f * scatter, 3}, scatter, 2);
        return emit(shards, {Kind::spark, at, way, color * 1.5f, 0.006f + 0.01f * scatter, 0.9f}, scatter, 2.5f);
    }
    const int chips = (is_contact ? 1 : 4) + static_cast<int>(16 * size);
    emit(chips, {Kind::chip, at, way * 2.0f + upward, color, 0.012f + 0.09f * size, 6}, size, 2 + 4 * size);
    const glm::vec3 dust = glm::mix(color, pale_dust, effect.material == dirt.id ? 0.25f : 0.65f);
    if (is_contact && size < 0.12f) return;
    if ((effect.cause.tags & tags::carve) != 0) return emit(1, {Kind::dust, at, {}, dust, size, 1, 0.25f}, size, 1);
    const Particle puff{Kind::dust, at, way * 1.2f, dust, size * (1.2f + 3 * size), 1 + 8 * size, 0.3f + 0.45f * size};
    emit(size > 0.4f && dust_ < most_dust / 2 ? 3 : 1, puff, 2 * size, 0.5f + 10 * size);
}

void Particles::notice(const IslandFreed& body) {
    const float size = std::min({static_cast<float>(std::cbrt(body.mass.volume)), largest_, 0.9f});
    const auto [low, high] = body.bounds;
    const bool is_sheet = std::min({high.x - low.x, high.y - low.y, high.z - low.z}) < 0.05f;
    if (size < 0.15f || is_sheet || body.pieces > 20) return;
    const glm::vec3 at = io::moved(io::to_matrix(body.motion.pose), io::to_glm(body.mass.centroid));
    emit(1, {Kind::dust, at, narrow(body.motion.velocity), pale_dust, 0.3f + 2.2f * size, 1.2f + 4 * size, 0.4f}, size,
         4);
}

void Particles::notice(const Cue& cue) {
    const float size = cue.radius;
    if (cue.kind == Cue::Kind::explosion) {
        emit(16, {Kind::dust, cue.at, upward * 4.0f, smoke, 0.45f * size, 2.4f, 0.75f}, 0.4f * size, 3 * size);
        emit(30, {Kind::fire, cue.at, upward * 2.0f, ember, 0.45f * size, 0.6f}, 0.4f * size, 4 * size);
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

    dust_ = static_cast<int>(std::ranges::count(particles_, Kind::dust, &Particle::kind));

    for (const Cue& cue : cues) notice(cue);
    std::vector<Effect> effects(events.effects.begin(), events.effects.end());
    std::ranges::sort(effects, std::greater(), size_of);
    for (const Effect& effect : std::span(effects).first(std::min(effects.size(), most_sources))) notice(effect);
    const auto& freed = events.islands_freed;
    // Loose parts are freed as they are built.
    for (std::size_t index = 0; index < freed.size() && events.tick > 1; index += 1 + freed.size() / most_sources)
        notice(freed[index]);
    const auto& broken = events.bonds_broken;
    for (std::size_t index = 0; index < broken.size(); index += 1 + broken.size() / 3) {
        const float size = std::min({std::sqrt(broken[index].area), largest_, 1.0f});
        if (size > 0.2f)
            emit(3, {Kind::chip, narrow(broken[index].at), {}, color_of(concrete.id), 0.14f * size, 5}, size / 2, 3);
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
            const glm::vec3 cooling(left, left * std::sqrt(left), left * left * left);
            out.puffs.push_back({grown, glm::vec4(own.color * cooling * 0.4f, 0.7f) * left, still});
        } else {
            out.puffs.push_back(
                {grown, glm::vec4(own.color, 1) * own.opacity * left * std::min(8 * own.age, 1.0f), still});
        }
    }
    std::ranges::sort(out.puffs, std::greater(),
                      [&](const Speck& puff) { return glm::distance(glm::vec3(puff.place), eye); });
    return out;
}

}  // namespace sunder::sandbox
