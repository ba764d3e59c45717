#include "apps/sandbox/audio/synth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "apps/sandbox/game/space.h"

// Each sound is a sum of two things that die away: bands of noise, and the ringing modes of something struck. See van
// den Doel, Kry and Pai, "FoleyAutomatic", 2001.

namespace sunder::sandbox {

namespace {

constexpr float radians_a_sample = 6.2831853f / sample_rate;  // At one hertz.

struct Envelope {
    float start;  ///< Seconds.
    float gain;
    float decay;  ///< Seconds in which it falls to 1/e.
    float attack = 0.001f;
};

class Track {
public:
    Dice dice;

    explicit Track(float seconds) : samples_(static_cast<std::size_t>(seconds * sample_rate)) {}

    /// Between two frequencies, with slopes of 12 dB an octave above and 6 below.
    void noise(float low, float high, const Envelope& envelope) {
        const float slow = 1 - std::exp(-radians_a_sample * low), fast = 1 - std::exp(-radians_a_sample * high);
        float once = 0, twice = 0, rumble = 0;
        add(envelope, [&] {
            once += fast * (dice.between(-2, 2) / std::sqrt(fast) - once);
            twice += fast * (once - twice);
            rumble += slow * (twice - rumble);
            return twice - rumble;
        });
    }

    void ring(float hertz, const Envelope& envelope) {
        const std::complex<float> turn = std::polar(1.0f, radians_a_sample * hertz);
        std::complex<float> phase = 1;
        add(envelope, [&] { return (phase *= turn).imag(); });
    }

    /// The debris: `count` small knocks within `seconds`, which thin out and grow faint.
    void scatter(int count, float seconds, float lowest, float highest, float gain, float decay) {
        for (int knock = 0; knock < count; ++knock) {
            const float when = dice.between(0, 1), hertz = dice.between(lowest, highest);
            ring(hertz, {when * when * seconds, gain * (1.1f - when), decay});
        }
    }

    std::vector<std::int16_t> normalised() const {
        float peak = 0;
        for (const float sample : samples_) peak = std::max(peak, std::abs(sample));
        std::vector<std::int16_t> out;
        out.reserve(samples_.size());
        for (const float sample : samples_) out.push_back(static_cast<std::int16_t>(30'000 * sample / peak));
        return out;
    }

private:
    /// What runs past the end goes on at the start, so a loop has no seam.
    template <class Source>
    void add(const Envelope& envelope, Source next) {
        const auto first = static_cast<std::size_t>(envelope.start * sample_rate);
        const float fall = std::exp(-1 / (envelope.decay * sample_rate)), rise = 1 / (envelope.attack * sample_rate);
        float level = 1;
        const auto length = static_cast<std::size_t>(6.2f * envelope.decay * sample_rate);  // To a five-hundredth.
        for (std::size_t index = 0; index < length; ++index) {
            const float opening = std::min(static_cast<float>(index) * rise, 1.0f);
            samples_[(first + index) % samples_.size()] += envelope.gain * level * opening * next();
            level *= fall;
        }
    }

    std::vector<float> samples_;
};

Track breaking(Sound sound) {
    Track track(1.3f);
    if (sound == Sound::glass) {
        track.noise(3000, 12'000, {0, 0.5f, 0.03f});
        track.scatter(90, 0.8f, 2800, 9500, 0.3f, 0.045f);
    } else if (sound == Sound::wood) {
        for (const float hertz : {210.0f, 390.0f, 560.0f, 830.0f}) track.ring(hertz, {0, 0.7f, 18 / hertz});
        for (const float start : {0.0f, 0.025f, 0.07f, 0.13f}) track.noise(500, 1800, {start, 0.35f, 0.006f});
        track.scatter(12, 0.5f, 300, 900, 0.3f, 0.018f);
    } else if (sound == Sound::dirt) {
        track.noise(30, 130, {0, 1, 0.1f, 0.008f});
        track.noise(400, 1500, {0.03f, 0.025f, 0.15f, 0.05f});
    } else if (sound == Sound::metal) {
        for (const float ratio : {1.0f, 2.76f, 5.4f, 8.93f, 13.3f})
            track.ring(310 * ratio, {0, 0.5f, 0.2f / std::sqrt(ratio)});
        track.noise(1500, 7000, {0, 0.5f, 0.008f});
    } else {
        track.noise(60, 300, {0, 0.45f, 0.07f});
        track.noise(600, 3500, {0, 1, 0.035f});
        track.noise(500, 2500, {0.02f, 0.18f, 0.19f});
        track.scatter(70, 0.9f, 700, 2600, 0.45f, 0.004f);
    }
    return track;
}

Track weapon(Sound sound) {
    Track track(sound == Sound::explosion ? 3.5f : 1.6f);
    if (sound == Sound::swing) {
        track.noise(300, 900, {0, 1, 0.05f, 0.12f});
    } else if (sound == Sound::launch) {
        track.noise(50, 250, {0, 1, 0.06f});
        track.noise(600, 3500, {0, 0.6f, 0.25f, 0.04f});
    } else if (sound == Sound::explosion) {
        track.noise(200, 4000, {0, 0.8f, 0.06f});
        track.noise(25, 140, {0, 1, 0.55f, 0.01f});
        track.ring(48, {0, 1.5f, 0.25f});
        track.scatter(60, 2, 400, 2000, 0.1f, 0.005f);
    } else {
        const float weight = sound == Sound::shotgun ? 1.8f : 1;
        track.noise(400, 7000 / weight, {0, 1, 0.014f * weight});
        track.ring(130 / weight, {0, 1.2f, 0.03f * weight});
        track.noise(150, 900, {0.02f, 0.12f, 0.13f * weight});
    }
    return track;
}

Track creak() {
    Track track(0.8f);
    for (int slip = 0; slip < 30; ++slip) {
        const float when = std::sqrt(static_cast<float>(slip) / 30);
        for (const float hertz : {170.0f, 440.0f})
            track.ring(hertz * (1 + 0.3f * when), {0.6f * when, 1.1f - when, 0.012f});
    }
    return track;
}

Track engine() {
    Track track(1);
    for (int stroke = 0; stroke < 20; ++stroke) {
        const float start = static_cast<float>(stroke) / 20, gain = stroke % 4 == 0 ? 1 : 0.7f;
        track.ring(72, {start, gain, 0.025f});
        track.noise(100, 900, {start, 0.25f * gain, 0.012f});
    }
    return track;
}

/// Four bars of plucked chords over a bass, with a hi-hat for the walls to take away.
Track tune() {
    constexpr float beat = 0.25f;
    constexpr std::array<std::array<float, 4>, 4> chords{
        {{0, 3, 7, 12}, {-4, 0, 3, 8}, {3, 7, 10, 15}, {-2, 2, 5, 10}}};
    constexpr std::array order{0, 2, 1, 3, 2, 1, 3, 2};
    Track track(32 * beat);
    for (int step = 0; step < 32; ++step) {
        const float start = static_cast<float>(step) * beat;
        const auto hertz = [&](int note) { return 440 * std::exp2(chords[step / 8][note] / 12); };
        for (const float overtone : {1.0f, 2.0f, 3.0f, 5.0f})
            track.ring(hertz(order[step % 8]) * overtone, {start, 0.5f / overtone, 0.16f, 0.004f});
        if (step % 2 == 0) track.ring(hertz(0) / 4, {start, 0.8f, 0.22f, 0.008f});
        track.noise(5000, 12'000, {start, 0.22f, step % 4 == 2 ? 0.06f : 0.015f});
    }
    return track;
}

}  // namespace

Sound sound_of(std::uint32_t material) {
    if (material == glass.id) return Sound::glass;
    if (material == wood.id || material == drywall.id) return Sound::wood;
    if (material == dirt.id) return Sound::dirt;
    return material == steel.id ? Sound::metal : Sound::concrete;
}

std::vector<std::int16_t> synthesise(Sound sound) {
    if (sound == Sound::creak) return creak().normalised();
    if (sound == Sound::engine) return engine().normalised();
    if (sound == Sound::radio) return tune().normalised();
    return (sound < Sound::creak ? breaking(sound) : weapon(sound)).normalised();
}

}  // namespace sunder::sandbox
