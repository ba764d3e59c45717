#pragma once

#include <vector>

#include "apps/sandbox/bodies.h"
#include "apps/sandbox/render/gl.h"

namespace sunder::sandbox {

enum class Edges { none, creases };

/// Bodies in vertex and index buffers.
class GpuBodies {
public:
    /// With Edges::creases its lines are instead the edges between faces that do not lie in one plane.
    GpuBodies(const Bodies& bodies, Edges edges);

    std::size_t material_count() const { return triangles_.size(); }
    void draw_triangles(std::size_t material) const {
        if (material < triangles_.size() && triangles_[material].count > 0) draw(GL_TRIANGLES, triangles_[material]);
    }
    void draw_edges() const { draw(GL_LINES, edges_); }

private:
    void draw(GLenum mode, Range indices) const;

    GlVertexArray layout_;
    GlBuffer vertices_, indices_;
    std::vector<Range> triangles_;
    Range edges_{};
};

}  // namespace sunder::sandbox
