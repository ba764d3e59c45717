#pragma once

#include "io/scene/scene.h"

namespace sunder::sandbox {

/// Generated colour and normal maps. They repeat once a UV unit. Wood's grain runs along U, and brick has 4 by 12
/// bricks, as the runtime's stock motifs do. Each is painted once, and then tinted.
class StockTextures {
public:
    /// The scene's look and finishes, with maps on each material that has a stock texture. Equal materials, such as
    /// those of two prefabs, become one.
    io::Model dress(const io::Scene& scene);

private:
    /// The texture, whether it is a rim, and the colour that it is painted in.
    using Key = std::tuple<io::StockTexture, bool, float, float, float>;

    std::map<Key, std::array<io::Image, 2>> images_;
};

}  // namespace sunder::sandbox
