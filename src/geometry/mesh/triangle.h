#pragma once

#include <array>

#include "base/integers.h"

namespace sunder {

/// Three indices, counter-clockwise seen from outside.
using Triangle = std::array<u32, 3>;

struct DirectedEdge {
    u32 from, to;
};

}  // namespace sunder
