#include "apps/sandbox/audio/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>
#include <AL/efx.h>

namespace sunder::sandbox {

std::unique_ptr<Mixer> Mixer::open(Output output) {
    constexpr ALCint format[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, sample_rate, 0};
    ALCdevice* device = output == Output::memory ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
    if (device == nullptr) return nullptr;
    ALCcontext* context = alcCreateContext(device, output == Output::memory ? format : nullptr);
    if (context != nullptr) return std::make_unique<Mixer>(device, context);
    alcCloseDevice(device);
    return nullptr;
}

Mixer::Mixer(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {
    alcMakeContextCurrent(context);
    alGenBuffers(std::ssize(buffers_), buffers_.data());
    for (int sound = 0; sound < sound_count; ++sound) {
        const std::vector<std::int16_t> samples = synthesise(static_cast<Sound>(sound));
        alBufferData(buffers_[sound], AL_FORMAT_MONO16, samples.data(), 2 * std::ssize(samples), sample_rate);
    }
    alGenSources(std::ssize(sources_), sources_.data());
    alGenSources(std::ssize(loops_), loops_.data());
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alListenerf(AL_GAIN, 0.7f);
}

Mixer::~Mixer() {
    alDeleteSources(std::ssize(sources_), sources_.data());
    alDeleteSources(std::ssize(loops_), loops_.data());
    alDeleteBuffers(std::ssize(buffers_), buffers_.data());
    alDeleteFilters(1, &filter_);
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

void Mixer::listen(const Ray& ears) {
    const glm::mat4 frame = frame_along(ears.from, ears.direction);
    const glm::vec3 ahead_and_up[] = {ears.direction, frame[1]};
    alListenerfv(AL_POSITION, &ears.from.x);
    alListenerfv(AL_ORIENTATION, &ahead_and_up[0].x);
}

// A source takes a copy of the filter's settings, so one filter serves all.
void Mixer::set(unsigned source, const Voice& voice) const {
    alSourcefv(source, AL_POSITION, &voice.at.x);
    alSourcef(source, AL_GAIN, voice.gain * voice.muffling.gain);
    alSourcef(source, AL_PITCH, voice.pitch);
    alSourcef(source, AL_REFERENCE_DISTANCE, voice.reach);
    alFilterf(filter_, AL_LOWPASS_GAINHF, std::min(voice.muffling.treble, 1.0f));
    alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
}

void Mixer::play(const Voice& voice) {
    const unsigned source = sources_[next_source_++ % sources_.size()];
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[static_cast<int>(voice.sound)]));
    set(source, voice);
    alSourcePlay(source);
}

void Mixer::loop(std::size_t index, const Voice& voice) {
    const unsigned source = loops_.at(index);
    set(source, voice);
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (state == AL_INITIAL) {
        alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[static_cast<int>(voice.sound)]));
        alSourcei(source, AL_LOOPING, AL_TRUE);
    }
    if (state != AL_PLAYING) alSourcePlay(source);
}

void Mixer::pause_loops() {
    alSourcePausev(std::ssize(loops_), loops_.data());
}

void Mixer::render(std::vector<std::int16_t>& out) {
    constexpr int frames = sample_rate / 60;
    out.resize(out.size() + 2 * frames);
    alcRenderSamplesSOFT(device_, &out[out.size() - 2 * frames], frames);
}

}  // namespace sunder::sandbox
