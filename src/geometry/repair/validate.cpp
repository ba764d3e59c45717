#include <cstddef>
#include <cstring>

#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

/// For types made of floats alone. It tests bits and has no early exit, so that it compiles to vector code.
template <class T>
bool all_finite(std::span<const T> values) {
    constexpr u32 exponent = 0x7f800000;
    constexpr u32 exponent_step = 0x00800000;
    const std::span<const std::byte> bytes = std::as_bytes(values);
    u32 carries = 0;
    for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(u32)) {
        u32 bits = 0;
        std::memcpy(&bits, bytes.data() + offset, sizeof bits);
        carries |= (bits & exponent) + exponent_step;
    }
    return carries >> 31 == 0;
}

Status check_settings(const PrepareDef& def) {
    if (!is_finite(Vec3{def.weld_tolerance, def.sheet_thickness, def.crease_cosine})) {
        return {Error::not_finite, "a prepare setting is not finite"};
    }
    if (def.weld_tolerance < 0 || def.weld_tolerance > 1) {
        return {Error::malformed, "weld_tolerance must be from 0 to 1"};
    }
    if (def.sheet_thickness <= 0 || def.sheet_thickness > 1) {
        return {Error::malformed, "sheet_thickness must be above 0 and at most 1"};
    }
    if (def.crease_cosine < 0 || def.crease_cosine > 1) return {Error::malformed, "crease_cosine must be from 0 to 1"};
    return {};
}

Status check_sizes(const MeshView& mesh) {
    const std::size_t vertices = mesh.positions.size();
    const std::size_t triangles = mesh.indices.size() / 3;
    if (mesh.indices.empty()) return {Error::empty, "the mesh has no triangles"};
    if (vertices == 0) return {Error::empty, "the mesh has no vertices"};
    if (triangles > limits::triangles) return {Error::over_limit, "the mesh has more than 10,000,000 triangles"};
    if (vertices > limits::vertices) return {Error::over_limit, "the mesh has more than 30,000,000 vertices"};
    if (mesh.indices.size() % 3 != 0) return {Error::malformed, "the number of indices is not a multiple of three"};

    const auto fits = [](auto values, std::size_t count) { return values.empty() || values.size() == count; };
    if (!fits(mesh.normals, vertices)) return {Error::malformed, "there is not one normal for each position"};
    if (!fits(mesh.tangents, vertices)) return {Error::malformed, "there is not one tangent for each position"};
    if (!fits(mesh.colors, vertices)) return {Error::malformed, "there is not one colour for each position"};
    for (const std::span<const Vec2> set : mesh.uvs) {
        if (!fits(set, vertices)) return {Error::malformed, "there is not one UV for each position"};
    }
    if (!fits(mesh.materials, triangles)) return {Error::malformed, "there is not one material for each triangle"};
    return {};
}

Status check_values(const MeshView& mesh) {
    u32 highest = 0;
    for (const u32 index : mesh.indices) highest = greater(highest, index);
    if (highest >= mesh.positions.size()) return {Error::malformed, "an index is past the last vertex"};
    if (!all_finite(mesh.positions)) return {Error::not_finite, "a position is not finite"};
    if (!all_finite(mesh.normals)) return {Error::not_finite, "a normal is not finite"};
    if (!all_finite(mesh.tangents)) return {Error::not_finite, "a tangent is not finite"};
    if (!all_finite(mesh.colors)) return {Error::not_finite, "a colour is not finite"};
    for (const std::span<const Vec2> set : mesh.uvs) {
        if (!all_finite(set)) return {Error::not_finite, "a UV is not finite"};
    }
    return {};
}

}  // namespace

Status validate(const MeshView& mesh, const PrepareDef& def) {
    if (const Status status = check_settings(def); !status) return status;
    if (const Status status = check_sizes(mesh); !status) return status;
    return check_values(mesh);
}

}  // namespace sunder::mending
