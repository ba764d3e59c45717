#include "io/gltf/accessor.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

#include "sunder/limits.h"

namespace sunder::io {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

namespace {

/// Where a run of elements lies, and how it is stored.
struct Layout {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component_type;
    bool normalized;
};

template <class Stored, class Value>
void convert(const tinygltf::Model& gltf, const Layout& layout, Value* values) {
    const std::span<const unsigned char> bytes = view_bytes(gltf, layout.view);
    const std::size_t size = layout.width * sizeof(Stored);
    const std::size_t stride = std::max(gltf.bufferViews[layout.view].byteStride, size);
    if (layout.count == 0) return;
    if (layout.offset > bytes.size() || size > bytes.size() - layout.offset ||
        layout.count - 1 > (bytes.size() - layout.offset - size) / stride) {
        throw BadInput("an accessor runs past the end of its data");
    }
    for (std::size_t element = 0; element < layout.count; ++element) {
        for (std::size_t part = 0; part < layout.width; ++part, ++values) {
            Stored stored;
            std::memcpy(&stored, &bytes[layout.offset + element * stride + part * sizeof stored], sizeof stored);
            *values = static_cast<Value>(stored);
            if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Value>) {
                if (layout.normalized) *values = std::max(*values / Value(std::numeric_limits<Stored>::max()), -1.0f);
            }
        }
    }
}

template <class Value>
void decode(const tinygltf::Model& gltf, const Layout& layout, Value* values) {
    const int type = layout.component_type;
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return convert<std::uint8_t>(gltf, layout, values);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return convert<std::uint16_t>(gltf, layout, values);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return convert<std::uint32_t>(gltf, layout, values);
    if constexpr (std::is_floating_point_v<Value>) {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE) return convert<std::int8_t>(gltf, layout, values);
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT) return convert<std::int16_t>(gltf, layout, values);
        if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convert<float>(gltf, layout, values);
    }
    throw BadInput("an accessor has the component type " + std::to_string(type) + ", which its use does not allow");
}

template <class Value>
void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor, std::size_t width, Value* values) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > accessor.count) throw BadInput("a sparse accessor replaces more elements than it has");

    std::vector<std::uint32_t> places(count);
    const auto places_offset = static_cast<std::size_t>(sparse.indices.byteOffset);
    decode(gltf, {sparse.indices.bufferView, places_offset, count, 1, sparse.indices.componentType, false},
           places.data());
    std::vector<Value> replacements(count * width);
    const auto values_offset = static_cast<std::size_t>(sparse.values.byteOffset);
    decode(gltf, {sparse.values.bufferView, values_offset, count, width, accessor.componentType, accessor.normalized},
           replacements.data());

    for (std::size_t index = 0; index < count; ++index) {
        if (places[index] >= accessor.count) throw BadInput("a sparse accessor replaces an element that it lacks");
        std::copy_n(&replacements[index * width], width, values + places[index] * width);
    }
}

template <class Value>
std::vector<Value> read(const tinygltf::Model& gltf, int index, int components) {
    const tinygltf::Accessor& accessor = item_at(gltf.accessors, index, "accessor");
    if (tinygltf::GetNumComponentsInType(accessor.type) != components) {
        throw BadInput("accessor " + std::to_string(index) + " has the wrong type for its use");
    }
    const auto width = static_cast<std::size_t>(components);
    if (accessor.count > std::size_t{limits::vertices} * 4 / std::max<std::size_t>(width, 4)) {
        throw BadInput("accessor " + std::to_string(index) + " has more elements than the limit");
    }

    std::vector<Value> values(accessor.count * width);  // Without a view, they are zero.
    if (accessor.bufferView >= 0) {
        decode(gltf,
               {accessor.bufferView, accessor.byteOffset, accessor.count, width, accessor.componentType,
                accessor.normalized},
               values.data());
    }
    if (accessor.sparse.isSparse) apply_sparse(gltf, accessor, width, values.data());
    return values;
}

}  // namespace

std::span<const unsigned char> view_bytes(const tinygltf::Model& gltf, int view) {
    const tinygltf::BufferView& range = item_at(gltf.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& data = item_at(gltf.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset) {
        throw BadInput("buffer view " + std::to_string(view) + " runs past the end of its buffer");
    }
    return std::span(data).subspan(range.byteOffset, range.byteLength);
}

std::vector<float> read_floats(const tinygltf::Model& gltf, int accessor, int width) {
    return read<float>(gltf, accessor, width);
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor) {
    return read<std::uint32_t>(gltf, accessor, 1);
}

}  // namespace sunder::io
