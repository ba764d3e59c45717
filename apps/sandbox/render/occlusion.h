#pragma once

#include "apps/sandbox/camera.h"
#include "apps/sandbox/render/gl.h"

namespace sunder::sandbox {

/// Screen-space ambient occlusion.
class Occlusion {
public:
    Occlusion();

    /// Copies the 24-bit depths of a framebuffer, and leaves that bound.
    void take_depths(GLuint target, glm::ivec2 size);
    GLuint depths() const { return depths_; }

    /// Darkens the picture in it by those. It changes how colours blend.
    void apply(GLuint target, const View& view) const;

private:
    void resize(glm::ivec2 size);

    Program finding_, shading_;
    GlVertexArray no_vertices_;
    GlTexture depths_, found_;
    GlFramebuffer depth_target_, found_target_;
    glm::ivec2 size_{0};
};

}  // namespace sunder::sandbox
