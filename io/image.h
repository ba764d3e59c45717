#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io {

/// An image file, in a format that glTF or one of its extensions allows.
struct Image {
    std::string name;
    std::string mime_type;
    std::string bytes;
};

struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba;  ///< The top row first.
};

/// The brightness of each pixel, from 0 to 65,535 whatever the depth of the file.
struct GreyPixels {
    int width = 0, height = 0;
    std::vector<std::uint16_t> values;  ///< The top row first.
};

/// Keeps a PNG or JPEG as it is, and converts other formats (TGA, BMP, GIF, PSD) to PNG. Throws BadInput.
Image make_image(std::string name, std::string bytes);

Image read_image(const std::filesystem::path& file);

/// These throw BadInput.
Pixels decode_image(std::string_view bytes);
GreyPixels decode_grey_image(std::string_view bytes);

std::string encode_png(const Pixels& pixels);

}  // namespace sunder::io
