#pragma once

#include <cstdint>
#include <vector>

namespace sunder::sandbox {

inline constexpr int sample_rate = 44'100;

/// `engine` and `radio` can be looped.
enum class Sound { concrete, glass, wood, dirt, metal, creak, shot, shotgun, swing, launch, explosion, engine, radio };
inline constexpr int sound_count = 13;

/// By Material::id. Masonry and the game's own materials sound like concrete.
Sound sound_of(std::uint32_t material);

/// One channel at `sample_rate`, and the same on every call.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace sunder::sandbox
