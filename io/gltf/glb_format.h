#pragma once

#include <cstddef>
#include <string_view>

/// The framing of binary glTF: a header of magic, version and length, then chunks of length, type and data.
namespace sunder::io::glb {

inline constexpr std::string_view magic = "glTF";
inline constexpr std::string_view json_chunk = "JSON";
inline constexpr std::string_view binary_chunk{"BIN\0", 4};
inline constexpr std::size_t version = 2;
inline constexpr std::size_t header_size = 12;
inline constexpr std::size_t chunk_header_size = 8;

}  // namespace sunder::io::glb
