#pragma once

#include "apps/sandbox/camera.h"
#include "apps/sandbox/render/gpu_bodies.h"
#include "apps/sandbox/render/occlusion.h"
#include "apps/sandbox/render/palette.h"
#include "apps/sandbox/render/specks.h"

namespace sunder::sandbox {

/// Everything that one picture shows.
struct Frame {
    glm::ivec2 size;
    View view;
    const Arrangement& arrangement;
    const GpuBodies& bodies;
    const Palette& palette;
    const GpuBodies* overlay = nullptr;  ///< Drawn over the bodies, see-through and outlined, with the same poses.
    const GpuBodies* marks = nullptr;    ///< In the colours of their vertices: faces on the bodies, and lines over all.
    const Specks* specks = nullptr;
    bool is_outdoors = false;  ///< Otherwise in a studio.
    bool tints_bodies = false;
};

/// Draws into an image of its own, so that a window and a screenshot show the same.
class Renderer {
public:
    Renderer();

    void draw(const Frame& frame);

    /// Of the last frame, shadows included.
    std::uint32_t draw_call_count() const { return draw_call_count_; }

    /// Lets panels be drawn onto the last frame.
    void bind_image() const { glBindFramebuffer(GL_FRAMEBUFFER, resolved_target_); }

    /// These take the last frame: to the window, or to memory.
    void present() const;
    io::Pixels read_pixels() const;

private:
    void resize(glm::ivec2 size);
    void resize_shadows(int size);
    void set_frame_uniforms(const Program& program, const Frame& frame) const;
    void draw_shadows(const Frame& frame) const;
    void draw_backdrop(const Frame& frame) const;
    void draw_surfaces(const Frame& frame, bool blends) const;
    void draw_overlay(const Frame& frame) const;
    void draw_marks(const Frame& frame) const;
    void draw_specks(const Program& program, const Frame& frame, std::span<const Speck> specks, int corners) const;
    void copy_image(GLuint from, GLuint to) const;

    Program depth_program_, surface_program_, overlay_program_, mark_program_, backdrop_program_, chip_program_,
        puff_program_;
    GpuSpecks specks_;
    Occlusion occlusion_;
    GlVertexArray no_vertices_;
    GlBuffer pose_buffer_;
    GlTexture pose_texture_, shadow_texture_;
    GlFramebuffer shadow_target_, multisampled_target_, resolved_target_;
    GlRenderbuffer multisampled_color_, multisampled_depth_, resolved_color_;
    glm::ivec2 size_{0};
    int shadow_size_ = 0;
    std::uint32_t draw_call_count_ = 0;
};

}  // namespace sunder::sandbox
