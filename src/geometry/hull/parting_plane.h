#pragma once

#include "base/simd/kernels.h"
#include "geometry/mesh/contact.h"

namespace sunder {

/// A plane, of unit normal, that should leave a concave solid in more convex parts.
///
/// On a convex surface no point lies in front of any face. So it samples the surface, notes each pair of samples of
/// which one lies in front of the other, and tries a few dozen planes for the one that parts the most such pairs.
Plane choose_parting_plane(const Kernels& kernels, const Surface& surface, Buffer<float>& scratch);

}  // namespace sunder
