#pragma once

#include "io/model.h"

namespace sunder::io {

/// A texture that the sandbox generates.
enum class StockTexture : std::uint8_t { plain, concrete, brick, wood, drywall, steel, earth };

/// A material of a look that a renderer may give a generated texture, in place of its plain colour.
struct StockUse {
    int material;
    StockTexture texture;
    bool is_rim;
};

/// What the MaterialIds of a scene or an asset stand for.
struct Wardrobe {
    Look look{};
    std::vector<Finish> finishes{};
    std::vector<StockUse> stock_uses{};

    /// Adds all of `other`, and returns the id that its first finish has here. Throws BadInput if there are too many.
    MaterialId append(const Wardrobe& other);
};

}  // namespace sunder::io
