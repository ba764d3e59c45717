#include "io/heightmap.h"

#include <cmath>

#include "io/error.h"
#include "io/files.h"

namespace sunder::io {

namespace {

GreyPixels parse_raw(std::string_view bytes) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (side == 0 || 2 * side * side != bytes.size()) throw BadInput("it is not a square of 16-bit heights");
    GreyPixels pixels{static_cast<int>(side), static_cast<int>(side), std::vector<std::uint16_t>(side * side)};
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
    for (std::size_t index = 0; index < pixels.values.size(); ++index)
        pixels.values[index] = static_cast<std::uint16_t>(byte(2 * index) | byte(2 * index + 1) << 8);
    return pixels;
}

}  // namespace

GreyPixels read_heightmap(const std::filesystem::path& file) {
    const bool is_raw = extension_of(file) == ".r16" || extension_of(file) == ".raw";
    return naming(file, [&] { return is_raw ? parse_raw(read_file(file)) : decode_grey_image(read_file(file)); });
}

}  // namespace sunder::io
