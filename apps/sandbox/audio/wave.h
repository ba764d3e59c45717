#pragma once

#include <string>

#include "apps/sandbox/audio/synth.h"

namespace sunder::sandbox {

/// A WAV file of left and right samples in turn, up to six hours long.
inline std::string as_wave(const std::vector<std::int16_t>& samples) {
    const auto size = static_cast<std::uint32_t>(2 * samples.size());
    std::string bytes;
    const auto put = [&](std::uint32_t number, int width) {
        for (int place = 0; place < width; ++place) bytes.push_back(static_cast<char>(number >> 8 * place));
    };
    bytes += "RIFF";
    put(36 + size, 4);
    bytes += "WAVEfmt ";
    put(16, 4);
    put(1, 2);  // PCM.
    put(2, 2);  // Channels.
    put(sample_rate, 4);
    put(4 * sample_rate, 4);
    put(4, 2);   // Bytes a frame.
    put(16, 2);  // Bits a sample.
    bytes += "data";
    put(size, 4);
    for (const std::int16_t sample : samples) put(static_cast<std::uint16_t>(sample), 2);
    return bytes;
}

}  // namespace sunder::sandbox
