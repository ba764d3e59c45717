#pragma once

#include <glm/glm.hpp>

#include "io/scene/scene.h"

namespace sunder::sandbox {

/// What a click does while the camera orbits.
class Toolbox {
public:
    /// The tools start at sizes that suit the scene's cells, if it has any.
    explicit Toolbox(const io::Scene& scene);

    void draw_controls();

    /// On what is seen at a point, along a direction of unit length.
    io::Action use(glm::dvec3 point, glm::dvec3 direction) const;

private:
    enum class Tool { bullet, grenade, bomb, dig, build };

    struct Charge {
        float energy, radius;
    };

    Tool tool_ = Tool::bullet;
    float bullet_energy_ = 3500;
    Charge grenade_{2e5f, 0.5f}, bomb_{};
    int chunks_ = 0;
    float brush_radius_ = 0;
    int substance_ = -1;  ///< The commonest.
    bool has_cells_ = false;
};

}  // namespace sunder::sandbox
