#include <complex>

#include "apps/sandbox/audio/soundscape.h"
#include "tests/sandbox/yard.h"

namespace sunder::sandbox {
namespace {

struct Heard {
    double left = 0, right = 0;  ///< Energy.
    double pitch = 0;            ///< Hertz: the mean of the spectrum, by octaves and weighted by energy.
    double treble = 0;           ///< The share of the energy that is above 5 kHz.

    double decibels() const { return 10 * std::log10(left + right); }
};

/// By a bank of 300 pairs of resonators, from 40 Hz to 15 kHz.
Heard measure(const std::vector<std::int16_t>& samples) {
    Heard heard;
    for (std::size_t index = 0; index < samples.size(); ++index)
        (index % 2 == 0 ? heard.left : heard.right) += samples[index] * samples[index];
    double total = 0, octaves = 0;
    for (int band = 0; band < 300; ++band) {
        const double hertz = 40 * std::pow(1.02, band);
        const std::complex<double> turn =
            std::polar(std::exp(-0.05 * hertz / sample_rate), 6.283185 * hertz / sample_rate);
        std::complex<double> once = 0, twice = 0;
        double energy = 0;
        for (std::size_t frame = 0; 2 * frame < samples.size(); ++frame) {
            once = once * turn + double(samples[2 * frame] + samples[2 * frame + 1]);
            twice = twice * turn + once;
            energy += std::norm(twice) * hertz * hertz * hertz * hertz;
        }
        total += energy;
        octaves += energy * std::log2(hertz);
        if (hertz > 5000) heard.treble += energy;
    }
    heard.pitch = std::exp2(octaves / total);
    heard.treble /= total;
    return heard;
}

class Hearing : public Yard {
protected:
    /// The next half second, from where the player starts.
    static Heard listen(Session& session) {
        const std::unique_ptr<Mixer> mixer = Mixer::open(Mixer::Output::memory);
        Soundscape soundscape(*mixer);
        std::vector<std::int16_t> samples;
        for (int tick = 0; tick < 30; ++tick) {
            session.advance({});
            soundscape.notice(session, {{0, 1.6f, 2}, {0, 0, -1}}, 1);
            mixer->render(samples);
        }
        return measure(samples);
    }

    Heard blow_on(const std::string& material, double x = 0) {
        Session& session = open(scene(material));
        session.add(Impact{.at = {x, 1.5, 0.1}, .direction = {0, 0, -1}, .energy = 2000});
        return listen(session);
    }
};

TEST_F(Hearing, GlassConcreteWoodAndDirtAreEachAnOctaveBelowTheLast) {
    double last = 1e6;
    for (const std::string material : {"glass", "concrete", "wood", "dirt"}) {
        const double pitch = blow_on(material).pitch;
        std::printf("%s: %.0f Hz\n", material.c_str(), pitch);
        EXPECT_LT(pitch, last / 2) << material;
        last = pitch;
    }
}

TEST_F(Hearing, ABlowComesFromItsSide) {
    const Heard left = blow_on("wood", -5), right = blow_on("wood", 5);
    EXPECT_GT(left.left, 3 * left.right);
    EXPECT_GT(right.right, 3 * right.left);
}

TEST_F(Hearing, ARadioGrowsLouderAndClearerAsTheWallOpens) {
    Session& session = open(scene_with(R"("radio": [0, 1, -2])"));
    Heard last = listen(session);
    std::printf("closed: %.1f dB, %.3f%% treble\n", last.decibels(), 100 * last.treble);
    for (const float radius : {0.1f, 1.2f}) {
        session.add(Carve{.at = {0, 1.5, 0}, .radius = radius});
        play("{}");
        const Heard heard = listen(session);
        std::printf("a hole of %.1f m: %.1f dB, %.3f%% treble\n", 2 * radius, heard.decibels(), 100 * heard.treble);
        EXPECT_GT(heard.decibels(), last.decibels() + 2);
        EXPECT_GT(heard.treble, 1.2 * last.treble);
        last = heard;
    }
}

}  // namespace
}  // namespace sunder::sandbox
