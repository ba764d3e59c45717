#include "io/gltf/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "io/error.h"
#include "io/gltf/glb_format.h"
#include "io/text.h"

namespace sunder::io {

namespace {

std::uint64_t number_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

void require_length(std::string_view bytes, std::uint64_t length) {
    if (bytes.size() < length) {
        throw BadInput(fmt::format("the file is truncated: it has {} bytes and needs {}", bytes.size(), length));
    }
}

/// Those that only change materials, textures or lights do no harm: they are carried through or not needed.
bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 7> supported{
        "KHR_materials_", "KHR_texture_",          "EXT_texture_",           "KHR_lights_",
        "EXT_lights_",    "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"};
    return std::any_of(supported.begin(), supported.end(), [&](auto start) { return extension.starts_with(start); });
}

void check_extensions(const tinygltf::Model& gltf) {
    for (const std::string& extension : gltf.extensionsRequired) {
        if (is_supported(extension)) continue;
        const bool compresses = extension.ends_with("_compression");
        throw BadInput(fmt::format("it needs the extension {}, which is not supported{}", extension,
                                   compresses ? "; export it again without compression" : ""));
    }
}

bool keep_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                  int size, void*) {
    // tinygltf has not checked the bounds of a buffer view here, so those are read later.
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

/// tinygltf also looks in the working directory, which would make the result depend on where the tool is run.
bool exists_beside_model(const std::string& file, void*) {
    std::error_code ignored;
    return std::filesystem::path(file).is_absolute() && std::filesystem::is_regular_file(file, ignored);
}

}  // namespace

std::string_view json_of(std::string_view bytes) {
    if (!bytes.starts_with(glb::magic)) return without_byte_order_mark(bytes);

    constexpr std::size_t start = glb::header_size + glb::chunk_header_size;
    require_length(bytes, start);
    if (number_at(bytes, 4) != glb::version) throw BadInput("it is not version 2 of glTF");
    require_length(bytes, number_at(bytes, 8));
    const std::uint64_t end = start + number_at(bytes, glb::header_size);
    require_length(bytes, end);
    if (bytes.size() >= end + glb::chunk_header_size) {
        require_length(bytes, end + glb::chunk_header_size + number_at(bytes, end));
    }
    return bytes.substr(start, end - start);
}

tinygltf::Model load_document(std::string_view bytes, const std::filesystem::path& folder) {
    tinygltf::TinyGLTF loader;
    loader.SetStoreOriginalJSONForExtrasAndExtensions(true);
    loader.SetImageLoader(keep_encoded, nullptr);
    tinygltf::FsCallbacks files{};
    files.FileExists = exists_beside_model;
    files.ExpandFilePath = [](const std::string& file, void*) { return file; };
    files.ReadWholeFile = tinygltf::ReadWholeFile;
    loader.SetFsCallbacks(files);

    tinygltf::Model gltf;
    std::string errors, warnings;
    const auto size = static_cast<unsigned>(bytes.size());
    const char* text = bytes.data();
    const auto* data = reinterpret_cast<const unsigned char*>(text);
    const bool loaded = bytes.starts_with(glb::magic)
                            ? loader.LoadBinaryFromMemory(&gltf, &errors, &warnings, data, size, folder.string())
                            : loader.LoadASCIIFromString(&gltf, &errors, &warnings, text, size, folder.string());

    check_extensions(gltf);  // First, since a compressed file fails to load with a message that hides the cause.
    if (!loaded) {
        std::string_view lines = errors;
        throw BadInput(fmt::format("it is not valid glTF: {:.200}", take_line(lines)));
    }
    if (!gltf.asset.version.starts_with("2.")) throw BadInput("it is not version 2 of glTF");
    return gltf;
}

}  // namespace sunder::io
