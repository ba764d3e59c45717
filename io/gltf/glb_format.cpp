#include "io/gltf/glb_format.h"

#include "io/error.h"

namespace sunder::io::glb {
namespace {

std::string little_endian(std::uint64_t number) {
    const auto narrow = static_cast<std::uint32_t>(number);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

}  // namespace

std::string file_header(std::uint64_t json_size, std::uint64_t binary_size) {
    const std::uint64_t size = header_size + 2 * chunk_header_size + json_size + binary_size;
    if (size > UINT32_MAX) throw BadInput("it would be past GLB's limit of 4 GiB");
    return std::string(magic) + little_endian(version) + little_endian(size);
}

std::string chunk_header(std::string_view type, std::uint64_t size) {
    return little_endian(size).append(type);
}

}  // namespace sunder::io::glb
