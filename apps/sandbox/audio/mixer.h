#pragma once

#include <AL/alc.h>

#include <array>
#include <memory>

#include "apps/sandbox/audio/synth.h"
#include "apps/sandbox/game/walls.h"

namespace sunder::sandbox {

struct Voice {
    Sound sound;
    glm::vec3 at;
    float gain = 1, pitch = 1;
    float reach = 5;  ///< Metres from which on it grows fainter.
    Muffling muffling{};
};

/// Plays sounds at places, through OpenAL. There is one at a time.
class Mixer {
public:
    enum class Output { speakers, memory };
    static constexpr std::size_t loop_count = 2;

    /// Null if there is no such device.
    static std::unique_ptr<Mixer> open(Output output);

    Mixer(ALCdevice* device, ALCcontext* context);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    void listen(const Ray& ears);

    /// Once, in place of the oldest if too many are playing.
    void play(const Voice& voice);

    /// Starts one of the loops, or changes it.
    void loop(std::size_t index, const Voice& voice);
    void pause_loops();

    /// Appends a tick of left and right samples, if the output is memory.
    void render(std::vector<std::int16_t>& out);

private:
    void set(unsigned source, const Voice& voice) const;

    ALCdevice* device_;
    ALCcontext* context_;
    std::array<unsigned, sound_count> buffers_{};
    std::array<unsigned, 96> sources_{};
    std::array<unsigned, loop_count> loops_{};
    unsigned filter_ = 0;
    std::size_t next_source_ = 0;
};

}  // namespace sunder::sandbox
