#include "io/gltf/primitive.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "io/gltf/accessor.h"
#include "io/model_builder.h"

namespace sunder::io {

namespace {

int accessor_of(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? none : found->second;
}

class AttributeReader {
public:
    AttributeReader(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, std::span<const double> weights)
        : gltf_(gltf), primitive_(primitive), weights_(weights) {}

    /// Leaves `out` empty if the primitive has no such attribute.
    template <class T>
    void read(const std::string& name, Buffer<T>& out) const {
        constexpr int width = sizeof(T) / sizeof(float);
        const int accessor = accessor_of(primitive_.attributes, name);
        if (accessor == none) return;
        std::vector<float> values = read_padded(accessor, width, 1);
        for (std::size_t target = 0; target < std::min(weights_.size(), primitive_.targets.size()); ++target) {
            const int change = accessor_of(primitive_.targets[target], name);
            if (change == none || weights_[target] == 0) continue;
            const std::vector<float> changes = read_padded(change, width, 0);
            if (changes.size() != values.size()) throw BadInput("a morph target differs in length from its mesh");
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] += static_cast<float>(weights_[target] * changes[index]);
            }
        }
        out.resize(values.size() / width);
        if (!out.empty()) std::memcpy(out.data(), values.data(), values.size() * sizeof(float));
    }

private:
    /// Colours, and the morphs of tangents, may lack their fourth component.
    std::vector<float> read_padded(int accessor, int width, float fourth) const {
        if (width != 4 || item_at(gltf_.accessors, accessor, "accessor").type != TINYGLTF_TYPE_VEC3) {
            return read_floats(gltf_, accessor, width);
        }
        const std::vector<float> triples = read_floats(gltf_, accessor, 3);
        std::vector<float> padded(triples.size() / 3 * 4, fourth);
        for (std::size_t index = 0; index < triples.size(); ++index) padded[index + index / 3] = triples[index];
        return padded;
    }

    const tinygltf::Model& gltf_;
    const tinygltf::Primitive& primitive_;
    std::span<const double> weights_;
};

void make_triangles(int mode, std::span<const std::uint32_t> corners, Buffer<std::uint32_t>& indices) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        if (corners.size() % 3 != 0) throw BadInput("a list of triangles has a length that is not a multiple of three");
        indices.assign(corners);
        return;
    }
    for (std::size_t last = 2; last < corners.size(); ++last) {
        const bool is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        const std::size_t odd = is_fan ? 0 : last % 2;  // Every second triangle of a strip is listed backward.
        const std::uint32_t a = corners[is_fan ? 0 : last - 2], b = corners[last - 1 + odd], c = corners[last - odd];
        if (a == b || b == c || c == a) continue;  // These only join one strip to the next.
        for (const std::uint32_t corner : {a, b, c}) indices.push_back(corner);
    }
}

}  // namespace

Mesh read_primitive(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                    std::span<const double> weights) {
    Mesh mesh;
    const int mode = primitive.mode;
    const int positions = accessor_of(primitive.attributes, "POSITION");
    if (mode < TINYGLTF_MODE_TRIANGLES || mode > TINYGLTF_MODE_TRIANGLE_FAN || positions == none) return mesh;

    const std::size_t vertex_count = item_at(gltf.accessors, positions, "accessor").count;
    const bool is_indexed = primitive.indices != none;
    const std::size_t corner_count =
        is_indexed ? item_at(gltf.accessors, primitive.indices, "accessor").count : vertex_count;
    check_vertex_count(vertex_count);
    check_triangle_count(mode == TINYGLTF_MODE_TRIANGLES ? corner_count / 3
                                                         : std::max<std::size_t>(corner_count, 2) - 2);

    std::vector<std::uint32_t> corners =
        is_indexed ? read_indices(gltf, primitive.indices) : std::vector<std::uint32_t>(corner_count);
    if (!is_indexed) std::iota(corners.begin(), corners.end(), 0);
    make_triangles(mode, corners, mesh.indices);

    const AttributeReader attributes(gltf, primitive, weights);
    attributes.read("POSITION", mesh.positions);
    attributes.read("NORMAL", mesh.normals);
    attributes.read("TANGENT", mesh.tangents);
    attributes.read("COLOR_0", mesh.colors);
    for (std::uint32_t set = 0; set < limits::uv_sets; ++set) {
        attributes.read("TEXCOORD_" + std::to_string(set), mesh.uvs[set]);
    }
    return mesh;
}

}  // namespace sunder::io
