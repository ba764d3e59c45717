#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// The framing of binary glTF: a header of magic, version and length, then chunks of length, type and data.
namespace sunder::io::glb {

inline constexpr std::string_view magic = "glTF";
inline constexpr std::string_view json_chunk = "JSON";
inline constexpr std::string_view binary_chunk{"BIN\0", 4};
inline constexpr std::size_t version = 2;
inline constexpr std::size_t header_size = 12;
inline constexpr std::size_t chunk_header_size = 8;

/// Of a file whose two chunks hold so many bytes. Throws BadInput if it would be past the limit of 4 GiB.
std::string file_header(std::uint64_t json_size, std::uint64_t binary_size);
std::string chunk_header(std::string_view type, std::uint64_t size);

}  // namespace sunder::io::glb
