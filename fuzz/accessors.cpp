// glTF primitives whose accessors, views and indices point anywhere.

#include <fuzzer/FuzzedDataProvider.h>

#include "fuzz/harness.h"
#include "io/gltf/accessor.h"
#include "io/gltf/primitive.h"
#include "io/model_builder.h"

namespace {

constexpr int count = 3;  // Of views, and of accessors.

int any_index(FuzzedDataProvider& input) {
    return input.ConsumeIntegralInRange(-2, count);
}

/// Small, or so large that a sum with it wraps around.
std::size_t any_size(FuzzedDataProvider& input) {
    return static_cast<std::size_t>(input.ConsumeIntegralInRange(-8, 120));
}

int any_component_type(FuzzedDataProvider& input) {
    return input.ConsumeIntegralInRange(TINYGLTF_COMPONENT_TYPE_BYTE, TINYGLTF_COMPONENT_TYPE_FLOAT + 1);
}

void fill(tinygltf::Accessor& accessor, FuzzedDataProvider& input) {
    accessor.bufferView = any_index(input);
    accessor.byteOffset = any_size(input);
    accessor.count = any_size(input);
    accessor.componentType = any_component_type(input);
    accessor.type = input.PickValueInArray(
        {TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC4, TINYGLTF_TYPE_MAT2});
    accessor.normalized = input.ConsumeBool();
    accessor.sparse.isSparse = input.ConsumeBool();
    accessor.sparse.count = static_cast<int>(any_size(input));
    accessor.sparse.indices.bufferView = any_index(input);
    accessor.sparse.indices.byteOffset = static_cast<int>(any_size(input));
    accessor.sparse.indices.componentType = any_component_type(input);
    accessor.sparse.values.bufferView = any_index(input);
    accessor.sparse.values.byteOffset = static_cast<int>(any_size(input));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    FuzzedDataProvider input(data, size);
    tinygltf::Model gltf;
    for (int index = 0; index < count; ++index) {
        tinygltf::BufferView& view = gltf.bufferViews.emplace_back();
        view.buffer = input.ConsumeIntegralInRange(0, 1);
        view.byteOffset = any_size(input);
        view.byteLength = any_size(input);
        view.byteStride = any_size(input);
        fill(gltf.accessors.emplace_back(), input);
    }
    tinygltf::Primitive primitive;
    primitive.mode = input.ConsumeIntegralInRange(TINYGLTF_MODE_LINE_STRIP, TINYGLTF_MODE_TRIANGLE_FAN + 1);
    primitive.indices = any_index(input);
    primitive.targets.resize(1);
    for (const char* name : {"POSITION", "NORMAL", "TANGENT", "COLOR_0", "TEXCOORD_1"}) {
        if (input.ConsumeBool()) primitive.attributes[name] = any_index(input);
        if (input.ConsumeBool()) primitive.targets[0][name] = any_index(input);
    }
    gltf.buffers.emplace_back().data = input.ConsumeRemainingBytes<unsigned char>();

    fuzz::may_refuse([&] {
        const double weights[] = {0.5};
        Mesh mesh = io::read_primitive(gltf, primitive, weights);
        if (mesh.indices.empty()) return;
        io::ModelBuilder builder("fuzz.gltf");
        const io::ModelBuilder::Shape shapes[] = {builder.add_shape(std::move(mesh), io::none)};
        builder.place(shapes, glm::dmat4(1));
        const io::Model model = builder.build();
        for (const std::uint32_t index : model.mesh.indices) fuzz::require(index < model.mesh.positions.size());
    });
    return 0;
}
