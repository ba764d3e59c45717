#pragma once

#include "geometry/repair/stages.h"

namespace sunder::mending {

/// Makes solids of sheets by adding a back and a rim. The front stays where it is.
class Thickener {
public:
    Thickener(Soup& soup, Surfaces& surfaces);

    /// The length that PrepareDef::sheet_thickness is a fraction of, for the surface made of `faces`.
    double gauge(std::span<const u32> faces) const;

    /// Makes the other side of the surface made of `faces` its front.
    void turn_over(std::span<const u32> faces);

    /// Adds the surface made of `faces` to `solids`, `wanted` metres thick if it can be. False if it has no area.
    bool thicken(std::span<const u32> faces, double wanted, Shells& solids);

private:
    void cut_creases(std::span<const u32> faces, double least_cosine);
    void add_back_point(u32 corner, double thickness);
    void add_faces(std::span<const u32> faces, Buffer<Face>& out);

    Soup& soup_;
    Surfaces& surfaces_;
    Buffer<DVec3> normals_;    ///< Of each face.
    Buffer<u32> back_points_;  ///< Behind each corner, which is named by the half-edge that leaves it.
};

}  // namespace sunder::mending
