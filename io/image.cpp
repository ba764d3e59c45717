#include "io/image.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

#include "io/error.h"
#include "io/files.h"

namespace sunder::io {

namespace {

const stbi_uc* data_of(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

/// Reads the header alone, so that a damaged one cannot ask for gigabytes.
void check_header(std::string_view bytes) {
    constexpr std::int64_t most_pixels = 16384 * 16384;
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &width, &height, &channels)) {
        throw BadInput("it is not a PNG, JPEG, TGA, BMP, GIF or PSD image");
    }
    if (std::int64_t{width} * height > most_pixels) throw BadInput("the image is larger than 16384 x 16384");
    // stb would take the two bytes of each value in the wrong order.
    if (bytes.starts_with('P') && stbi_is_16_bit_from_memory(data_of(bytes), static_cast<int>(bytes.size())))
        throw BadInput("a PGM or PPM of 16 bits cannot be read; save it as a PNG");
}

}  // namespace

Image make_image(std::string name, std::string bytes) {
    check_header(bytes);
    const bool is_jpeg = bytes.starts_with("\xFF\xD8");
    const bool is_png = bytes.starts_with("\x89PNG");
    if (is_png && bytes.rfind("IEND") == std::string::npos) throw BadInput("the image is truncated");
    if (!is_jpeg && !is_png) bytes = encode_png(decode_image(bytes));
    return {std::move(name), is_jpeg ? "image/jpeg" : "image/png", std::move(bytes)};
}

Image read_image(const std::filesystem::path& file) {
    return naming(file, [&] { return make_image(file.stem().string(), read_file(file)); });
}

Pixels decode_image(std::string_view bytes) {
    check_header(bytes);
    Pixels pixels;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &pixels.width, &pixels.height, &channels,
                              STBI_rgb_alpha),
        stbi_image_free);
    if (!decoded) throw BadInput("the image is damaged");
    pixels.rgba.assign(decoded.get(), decoded.get() + std::size_t{4} * pixels.width * pixels.height);
    return pixels;
}

GreyPixels decode_grey_image(std::string_view bytes) {
    check_header(bytes);
    GreyPixels pixels;
    int channels = 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> decoded(
        stbi_load_16_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &pixels.width, &pixels.height,
                                 &channels, STBI_grey),
        stbi_image_free);
    if (!decoded) throw BadInput("the image is damaged");
    pixels.values.assign(decoded.get(), decoded.get() + static_cast<std::size_t>(pixels.width) * pixels.height);
    return pixels;
}

std::string encode_png(const Pixels& pixels) {
    std::string png;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    if (!stbi_write_png_to_func(append, &png, pixels.width, pixels.height, 4, pixels.rgba.data(), 0)) {
        throw std::bad_alloc();
    }
    return png;
}

}  // namespace sunder::io
