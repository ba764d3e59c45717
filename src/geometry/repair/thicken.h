#pragma once

#include "geometry/repair/stages.h"

namespace sunder::mending {

/// Makes solids of sheets by adding a back and a rim. The front stays where it is.
class Thickener {
public:
    /// `thickness` is as in PrepareDef.
    Thickener(Soup& soup, Surfaces& surfaces, double thickness);

    /// Makes the other side of the surface made of `faces` its front.
    void turn_over(std::span<const u32> faces);

    /// Adds the surface made of `faces` to `solids`, or returns false if it has no area to give a volume to.
    bool thicken(std::span<const u32> faces, Shells& solids);

private:
    void cut_creases(std::span<const u32> faces, double least_cosine);
    void add_back_point(u32 corner, double thickness);
    void add_faces(std::span<const u32> faces, Buffer<Face>& out);

    Soup& soup_;
    Surfaces& surfaces_;
    double thickness_;
    Buffer<DVec3> normals_;    ///< Of each face.
    Buffer<u32> back_points_;  ///< Behind each corner, which is named by the half-edge that leaves it.
};

}  // namespace sunder::mending
