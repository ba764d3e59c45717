#include "apps/sandbox/audio/soundscape.h"

#include <algorithm>
#include <map>

namespace sunder::sandbox {

namespace {

/// What is harder or larger is louder and deeper. A bullet's chip is about 0.3, and a wall's collapse 1.
Voice voice_of(const Effect& effect) {
    const float weight =
        std::clamp(std::max(std::log10(effect.energy + 1) / 4 - 0.5f, 1.5f * std::cbrt(effect.volume)), 0.1f, 1.0f);
    return {sound_of(effect.material), narrow(effect.at), 0.15f + 0.75f * weight, 1.25f - 0.55f * weight,
            3 + 12 * weight};
}

std::optional<Voice> voice_of(const Cue& cue) {
    switch (cue.kind) {
        case Cue::Kind::shot:
            return Voice{Sound::shot, cue.at, 0.5f};
        case Cue::Kind::shotgun:
            return Voice{Sound::shotgun, cue.at, 0.7f};
        case Cue::Kind::swing:
            return Voice{Sound::swing, cue.at, 0.25f};
        case Cue::Kind::launch:
            return Voice{Sound::launch, cue.at, 0.8f};
        case Cue::Kind::explosion:
            return Voice{Sound::explosion, cue.at, 1, 1, 15 * cue.radius};
        default:
            return {};
    }
}

/// A collapse has hundreds of effects in a step, so each material is heard only from where it is loudest.
std::map<Sound, Voice> loudest_effects(const Events& events, glm::vec3 ears) {
    const auto loudness = [&](const Voice& voice) {
        return voice.gain * voice.reach / std::max(glm::distance(voice.at, ears), voice.reach);
    };
    std::map<Sound, Voice> loudest;
    for (const Effect& effect : events.effects) {
        if (effect.cause.tags == 0) continue;  // Debris that is cleared away.
        const Voice voice = voice_of(effect);
        Voice& best = loudest.try_emplace(voice.sound, voice).first->second;
        if (loudness(voice) > loudness(best)) best = voice;
    }
    return loudest;
}

}  // namespace

void Soundscape::notice(const Session& session, const Ray& ears, float speed) {
    const auto heard = [&](Voice voice) {
        // A sound that is made on a wall is not behind it.
        const glm::vec3 way = ears.from - voice.at;
        voice.muffling = session.walls().between(voice.at + way * (0.3f / std::max(glm::length(way), 0.3f)), ears.from);
        voice.pitch *= std::sqrt(speed);
        return voice;
    };
    const auto play = [&](Voice voice) {
        voice.pitch *= dice_.between(0.9f, 1.1f);
        mixer_.play(heard(voice));
    };
    mixer_.listen(ears);

    const Events& events = session.world().events();
    for (const auto& [sound, voice] : loudest_effects(events, ears.from)) play(voice);
    for (const Cue& cue : session.cues()) {
        if (const std::optional<Voice> voice = voice_of(cue)) play(*voice);
    }
    ticks_to_creak_ = std::max(ticks_to_creak_ - 1, 0);
    if (ticks_to_creak_ == 0 && !events.bonds_strained.empty()) {
        play({Sound::creak, narrow(events.bonds_strained[0].at), 0.6f, 1, 12});
        ticks_to_creak_ = 25;
    }

    if (const std::optional<DVec3>& radio = session.level().radio)
        mixer_.loop(0, heard({Sound::radio, narrow(*radio), 0.6f}));
    if (const Bulldozer* bulldozer = session.player().bulldozer()) {
        const float effort = std::abs(bulldozer->speed()) / 7,
                    gain = session.player().is_driving() ? 0.3f + 0.3f * effort : 0;
        mixer_.loop(1, heard({Sound::engine, bulldozer->point(upward), gain, 1 + 0.8f * effort}));
    }
}

}  // namespace sunder::sandbox
