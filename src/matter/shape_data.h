#pragma once

#include "base/bytes.h"
#include "sunder/asset.h"

namespace sunder {

class Matter;
struct Stretch;

/// The first byte of a stored shape. Files hold these numbers, so new kinds go at the end.
enum class StoredKind : u8 { baked, solid, structure, surface, grid };

/// What a Shape holds.
///
/// For assets to hold a kind, it overrides `write` and `highest_material`, and has a StoredKind and a reader below,
/// which `read_shape` calls. For them to be scaled and mirrored, it overrides `stretch`.
class ShapeData {
public:
    virtual ~ShapeData() = default;

    /// An intact part's matter. The shape must outlive it.
    virtual std::unique_ptr<Matter> make_matter() const = 0;

    /// Only a baked shape has this.
    virtual std::optional<BakeInfo> describe() const { return std::nullopt; }

    /// As a scene file spells it.
    virtual std::string_view kind_name() const { return "other"; }

    /// That any mesh of it can have.
    virtual MaterialId highest_material() const { return 0; }

    /// Writes its StoredKind, and then all but its name.
    virtual Status write(ByteWriter& /*writer*/) const {
        return {Error::malformed, "an asset cannot hold a shape of this kind"};
    }

    /// Makes a copy under a linear map, with its textures. On failure it leaves `out` as it was.
    virtual Status stretch(const Stretch& /*map*/, std::string_view /*own_name*/, Shape& /*out*/) const {
        return {Error::malformed, "a shape of this kind cannot be scaled or mirrored"};
    }

    Buffer<char> name;
    u64 hash = 0;
    Box bounds{};
};

/// What `write` wrote. Bad data makes the reader fail, and gives an empty shape.
Shape read_shape(ByteReader& reader, std::string_view name);

/// What follows each StoredKind. These may also refuse by giving an empty shape.
Shape read_baked_shape(ByteReader& reader, std::string_view name);
Shape read_solid_shape(ByteReader& reader, std::string_view name);
Shape read_structure_shape(ByteReader& reader, std::string_view name);
Shape read_surface_shape(ByteReader& reader, std::string_view name);
Shape read_grid_shape(ByteReader& reader, std::string_view name);

}  // namespace sunder
