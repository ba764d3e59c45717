#pragma once

#include <glm/glm.hpp>

#include "io/scene/script.h"

namespace sunder::sandbox {

struct Spot {
    glm::vec3 color;  ///< Linear.
    float height;     ///< In UV units.
};

/// A tileable picture as a function.
struct Paint {
    Spot (*at)(glm::vec2 place, glm::vec3 color);  ///< `place` is in the unit square.
    int side;                                      ///< Texels that do it justice.
    float repeats;                                 ///< In a UV unit.
    float roughness = 0.9f;
    float metallic = 0;
    bool is_projected = false;  ///< From three sides and by the metre, whatever the UVs.
};

Paint paint_of(io::StockTexture texture, bool is_rim);

}  // namespace sunder::sandbox
