#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "sunder/prepare.h"

namespace sunder {

class ShapeData;

/// The intact matter that parts are made from. It never changes, so any number of parts, worlds and threads share it,
/// and copies are cheap.
///
/// Saves and logs refer to a shape by its name, which should be unique, such as the path of its file. That lets a save
/// notice when a patch has changed the shape. One with no name is referred to by its hash.
class SUNDER_API Shape {
public:
    Shape() = default;
    explicit Shape(std::shared_ptr<const ShapeData> data) : data_(std::move(data)) {}  ///< For the library's own use.

    /// Nothing else may be asked of an empty shape.
    bool empty() const { return data_ == nullptr; }

    std::string_view name() const;
    std::uint64_t hash() const;  ///< Of its contents.
    Box bounds() const;
    std::string_view kind() const;        ///< As a scene file spells it, such as "surface".
    MaterialId highest_material() const;  ///< That any mesh of it can have.

    const ShapeData& data() const { return *data_; }  ///< For the library's own use.

private:
    std::shared_ptr<const ShapeData> data_;
};

/// A solid is one piece, which is broken at run time wherever it is hit.
struct SolidDef {
    std::string_view name{};
    MeshView mesh{};  ///< Any triangle soup. If it has no positions, the solid is `box`.
    Box box{};
    MaterialId outside = 0;                 ///< The render material of `box`.
    MaterialId inside = 1;                  ///< The render material of cut faces.
    float uv_density = 1;                   ///< UV units a metre, on `box` and on cut faces.
    std::span<const MaterialId> cutouts{};  ///< As in InteriorDef.
    PrepareDef prepare{};
};

/// A structure is made of ready pieces, which come apart but do not break.
struct StructureDef {
    std::string_view name{};
    std::span<const Box> blocks{};  ///< One piece each, numbered in this order.
    MaterialId outside = 0;
    float uv_density = 1;
};

/// On failure these leave `out` as it was.
SUNDER_API Status make_shape(const SolidDef& def, Shape& out);
SUNDER_API Status make_shape(const StructureDef& def, Shape& out);

}  // namespace sunder
