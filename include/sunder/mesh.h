#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sunder/buffer.h"
#include "sunder/limits.h"
#include "sunder/math.h"

namespace sunder {

/// The game's own number for a render material. Sunder carries it along and never looks inside.
using MaterialId = std::uint16_t;

/// A triangle mesh in someone else's memory. Each vertex attribute is either empty or as long as `positions`.
struct MeshView {
    std::span<const Vec3> positions{};
    std::span<const std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from outside.
    std::span<const Vec3> normals{};           ///< A zero normal stands for a missing one.
    std::span<const Vec4> tangents{};          ///< As in glTF: w is +1 or -1. A zero xyz stands for a missing one.
    std::span<const Vec4> colors{};            ///< Linear RGBA.
    std::array<std::span<const Vec2>, limits::uv_sets> uvs{};
    std::span<const MaterialId> materials{};  ///< One a triangle; empty means material 0 throughout.
};

/// A mesh that owns its memory, with the fields of MeshView.
struct Mesh {
    Buffer<Vec3> positions;
    Buffer<std::uint32_t> indices;
    Buffer<Vec3> normals;
    Buffer<Vec4> tangents;
    Buffer<Vec4> colors;
    std::array<Buffer<Vec2>, limits::uv_sets> uvs;
    Buffer<MaterialId> materials;

    SUNDER_API MeshView view() const;

    /// Empties the mesh and keeps its memory.
    SUNDER_API void clear();
};

}  // namespace sunder
