#include "adapters/physics/blasts.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sunder::physics {

glm::dvec3 offset_from(const Blast& blast, const glm::dvec3& point) {
    const glm::dvec3 offset = point - to_glm(blast.at);
    const glm::dvec3 line = to_glm(blast.to.value_or(blast.at)) - to_glm(blast.at);
    const double length_squared = glm::dot(line, line);
    if (length_squared == 0) return offset;
    return offset - line * std::clamp(glm::dot(offset, line) / length_squared, 0.0, 1.0);
}

glm::dvec3 push_of(const Blast& blast, const Mover& mover, double efficiency) {
    constexpr double fastest = 20;
    const glm::dvec3 offset = offset_from(blast, mover.state.position);
    const double distance = glm::length(offset);
    const bool is_reached = distance > 0 && distance < blast.radius && blast.energy > 0;
    if (!is_reached) return glm::dvec3(0);

    const double depth = distance / blast.radius;
    const double falloff = depth <= blast.core ? 1 : (1 - depth) / (1 - blast.core);
    // The mean shadow of a convex body is a quarter of its surface (Cauchy).
    const glm::dvec3& half = mover.rigid.half_size;
    const double shadow = 2 * (half.x * half.y + half.y * half.z + half.z * half.x);
    const double share = std::min(shadow / (4 * std::numbers::pi * distance * distance), 0.5);
    const double speed = std::sqrt(2 * efficiency * falloff * share * blast.energy / mover.rigid.kilograms);
    return offset / distance * std::min(speed, fastest);
}

}  // namespace sunder::physics
