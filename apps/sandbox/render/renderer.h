#pragma once

#include "apps/sandbox/camera.h"
#include "apps/sandbox/render/gpu_bodies.h"
#include "apps/sandbox/render/palette.h"

namespace sunder::sandbox {

/// Everything that one picture shows.
struct Frame {
    glm::ivec2 size;
    View view;
    const Arrangement& arrangement;
    std::span<const GpuBodies> bodies;
    const Palette& palette;
    const GpuBodies* overlay = nullptr;  ///< Drawn over the bodies, see-through and outlined, with the same poses.
    const GpuBodies* lines = nullptr;    ///< Drawn over everything, in the colours of their vertices.
    bool tints_bodies = false;
};

/// Draws into an image of its own, so that a window and a screenshot show the same.
class Renderer {
public:
    Renderer();

    void draw(const Frame& frame);

    /// These take the last frame: to the window, or to memory.
    void present() const;
    io::Pixels read_pixels() const;

private:
    void resize(glm::ivec2 size);
    void set_frame_uniforms(const Program& program, const Frame& frame) const;
    void draw_shadows(const Frame& frame) const;
    void draw_backdrop(const Frame& frame) const;
    void draw_surfaces(const Frame& frame) const;
    void draw_overlay(const Frame& frame) const;
    void draw_lines(const Frame& frame) const;
    void copy_image(GLuint from, GLuint to) const;

    Program depth_program_, surface_program_, overlay_program_, line_program_, backdrop_program_;
    GlVertexArray no_vertices_;
    GlBuffer pose_buffer_;
    GlTexture pose_texture_, shadow_texture_;
    GlFramebuffer shadow_target_, multisampled_target_, resolved_target_;
    GlRenderbuffer multisampled_color_, multisampled_depth_, resolved_color_;
    glm::ivec2 size_{0};
};

}  // namespace sunder::sandbox
