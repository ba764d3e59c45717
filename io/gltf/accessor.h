#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/error.h"

// tinygltf loads buffers but checks nothing against them. These do, and throw BadInput.

namespace sunder::io {

/// `items[index]`, for an index that came from the file.
template <class Items>
const auto& item_at(const Items& items, int index, const char* what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw BadInput(std::string(what) + " " + std::to_string(index) + " is used but does not exist");
    }
    return items[static_cast<std::size_t>(index)];
}

std::span<const unsigned char> view_bytes(const tinygltf::Model& gltf, int view);

/// The elements of an accessor with `width` components each, whatever their type, stride and sparseness.
std::vector<float> read_floats(const tinygltf::Model& gltf, int accessor, int width);

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor);

}  // namespace sunder::io
