#pragma once

#include "base/bytes.h"
#include "sunder/asset.h"

namespace sunder {

class Matter;

/// What a Shape holds.
class ShapeData {
public:
    virtual ~ShapeData() = default;

    /// An intact part's matter. The shape must outlive it.
    virtual std::unique_ptr<Matter> make_matter() const = 0;

    /// Only a baked shape has these.
    virtual std::optional<BakeInfo> describe() const { return std::nullopt; }
    virtual void write(ByteWriter& /*writer*/) const {}

    Buffer<char> name;
    u64 hash = 0;
    Box bounds{};
};

/// What `write` wrote. Bad data makes the reader fail, and gives an empty shape.
Shape read_baked_shape(ByteReader& reader, std::string_view name);

}  // namespace sunder
