#pragma once

#include <span>
#include <vector>

#include "apps/sandbox/render/gl.h"

namespace sunder::sandbox {

/// One instance of a chip or a puff.
struct Speck {
    glm::vec4 place;  ///< Its middle, and its radius.
    glm::vec4 color;  ///< A puff's is multiplied by its alpha already, so one with none only adds light.

    /// A chip is turned by the length of xyz about it. A puff is drawn out along it. `w` sets either apart from others.
    glm::vec4 twist;
};

struct Specks {
    std::vector<Speck> chips;
    std::vector<Speck> puffs;  ///< The farthest first.
    glm::vec4 flash{0};        ///< The place and the strength of a light.
};

/// Draws any number of specks in one call. Their corners are made by the vertex stage.
class GpuSpecks {
public:
    GpuSpecks();

    void draw(std::span<const Speck> specks, int corners) const;

private:
    GlVertexArray layout_;
    GlBuffer instances_;
};

}  // namespace sunder::sandbox
