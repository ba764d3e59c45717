#include "apps/sandbox/render/renderer.h"

#include <glm/gtc/matrix_transform.hpp>
#include <stdexcept>

#include "apps/sandbox/render/light_shaders.h"
#include "apps/sandbox/render/shaders.h"
#include "apps/sandbox/render/speck_shaders.h"

namespace sunder::sandbox {

namespace {

constexpr int samples = 4;
constexpr int pose_unit = Palette::unit_count, shadow_unit = pose_unit + 1;

/// The lights turn with the camera about the vertical, so that no side of a model is left in the dark.
glm::vec3 light_direction(const View& view, const glm::vec3& right_up_back) {
    const glm::vec3 right = glm::transpose(view.to_eye)[0], up(0, 1, 0);
    return glm::normalize(glm::mat3(right, up, glm::cross(right, up)) * right_up_back);
}

glm::vec3 sun_direction(const Frame& frame) {
    return frame.is_outdoors ? glm::normalize(glm::vec3(-0.7f, 0.52f, 0.49f))
                             : light_direction(frame.view, {-0.6f, 0.95f, 0.65f});
}

int shadow_size(const Frame& frame) {
    return frame.is_outdoors ? 4096 : 2048;
}

/// Half the width of what the shadow map covers. A close-up in the studio spends it all on what is near the target.
float shadow_reach(const Frame& frame) {
    if (frame.is_outdoors) return 48;
    return std::min(1.02f * frame.arrangement.bounds.radius(), 1.5f * glm::distance(frame.view.eye, frame.view.target));
}

glm::mat4 to_sun(const Frame& frame) {
    const Bounds& bounds = frame.arrangement.bounds;
    const float reach = shadow_reach(frame);
    const glm::mat4 turn = glm::lookAt(glm::vec3(0), -sun_direction(frame), {0, 1, 0});
    glm::vec3 centre = reach < bounds.radius() ? frame.view.target : bounds.centre();
    if (frame.is_outdoors) {
        // It moves by whole texels, or edges would crawl as the player walks.
        const float texel = 2 * reach / static_cast<float>(shadow_size(frame));
        centre = frame.view.eye + glm::normalize(frame.view.target - frame.view.eye) * (0.7f * reach);
        centre = glm::round(glm::mat3(turn) * centre / texel) * texel * glm::mat3(turn);
    }
    const float depth = 1.02f * bounds.radius() + glm::distance(centre, bounds.centre());
    return glm::ortho(-reach, reach, -reach, reach, -depth, depth) * glm::translate(turn, -centre);
}

std::string joined(std::initializer_list<const char*> sources) {
    std::string all;
    for (const char* source : sources) all += source;
    return all;
}

void attach_storage(GLuint buffer, GLenum attachment, GLenum format, int sample_count, glm::ivec2 size) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

}  // namespace

Renderer::Renderer()
    : depth_program_(shaders::body_vertex, joined({shaders::fragment, shaders::material, shaders::depth_fragment})),
      surface_program_(shaders::body_vertex,
                       joined({shaders::fragment, shaders::material, shaders::light, shaders::surface_fragment})),
      overlay_program_(shaders::body_vertex, joined({shaders::fragment, shaders::overlay_fragment})),
      mark_program_(shaders::body_vertex, joined({shaders::fragment, shaders::mark_fragment})),
      backdrop_program_(shaders::backdrop_vertex, joined({shaders::light, shaders::noise, shaders::backdrop_fragment})),
      chip_program_(joined({shaders::speck, shaders::chip_vertex}), joined({shaders::light, shaders::chip_fragment})),
      puff_program_(joined({shaders::speck, shaders::puff_vertex}),
                    joined({shaders::light, shaders::noise, shaders::puff_fragment})) {
    glBindBuffer(GL_TEXTURE_BUFFER, pose_buffer_);
    glBindTexture(GL_TEXTURE_BUFFER, pose_texture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, pose_buffer_);
}

void Renderer::resize_shadows(int size) {
    shadow_size_ = size;
    glBindTexture(GL_TEXTURE_2D, shadow_texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow_texture_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void Renderer::resize(glm::ivec2 size) {
    size_ = size;
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_target_);
    attach_storage(resolved_color_, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0, size);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_target_);
    attach_storage(multisampled_color_, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, samples, size);
    attach_storage(multisampled_depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, size);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the graphics driver cannot draw a picture of this size");
    }
}

void Renderer::draw(const Frame& frame) {
    if (frame.size != size_) resize(frame.size);
    if (shadow_size(frame) != shadow_size_) resize_shadows(shadow_size(frame));
    draw_calls = 0;
    const std::vector<glm::mat4>& poses = frame.arrangement.poses;
    glBindBuffer(GL_TEXTURE_BUFFER, pose_buffer_);
    glBufferData(GL_TEXTURE_BUFFER, std::ssize(poses) * sizeof(glm::mat4), poses.data(), GL_STREAM_DRAW);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    draw_shadows(frame);

    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_target_);
    glViewport(0, 0, size_.x, size_.y);
    glEnable(GL_FRAMEBUFFER_SRGB);
    draw_backdrop(frame);
    draw_surfaces(frame, false);
    if (frame.specks != nullptr) draw_specks(chip_program_, frame, frame.specks->chips, 24);
    if (frame.specks != nullptr || frame.is_outdoors) occlusion_.take_depths(multisampled_target_, size_);
    if (frame.is_outdoors) occlusion_.apply(multisampled_target_, frame.view);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_surfaces(frame, true);
    if (frame.specks != nullptr) {
        glDepthMask(GL_FALSE);
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        draw_specks(puff_program_, frame, frame.specks->puffs, 6);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_TRUE);
    }
    if (frame.marks != nullptr) draw_marks(frame);
    glDisable(GL_BLEND);
    if (frame.overlay != nullptr) draw_overlay(frame);
    draw_call_count_ = draw_calls;
    copy_image(multisampled_target_, resolved_target_);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

void Renderer::set_frame_uniforms(const Program& program, const Frame& frame) const {
    program.use();
    program.set_texture("poses", pose_unit, GL_TEXTURE_BUFFER, pose_texture_);
    program.set_texture("shadow_image", shadow_unit, GL_TEXTURE_2D, shadow_texture_);
    program.set("to_clip", frame.view.to_clip);
    program.set("from_clip", glm::mat4(glm::inverse(glm::dmat4(frame.view.to_clip))));
    program.set("to_sun", to_sun(frame));
    program.set("eye", frame.view.eye);
    program.set("sun", sun_direction(frame));
    program.set("is_outdoors", frame.is_outdoors);
    program.set("floor_height", frame.arrangement.bounds.low.y);
    program.set("flash", frame.specks != nullptr ? frame.specks->flash : glm::vec4(0));
    program.set("shadow_blur", frame.is_outdoors ? 0.0004f : 0.0018f);
    program.set("shadow_reach", shadow_reach(frame));
    program.set("scene_radius", frame.arrangement.bounds.radius());
}

void Renderer::draw_shadows(const Frame& frame) const {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
    glViewport(0, 0, shadow_size_, shadow_size_);
    glClear(GL_DEPTH_BUFFER_BIT);
    set_frame_uniforms(depth_program_, frame);
    depth_program_.set("to_clip", to_sun(frame));
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(frame.is_outdoors ? 1.5f : 3, 4);
    for (const int id : frame.bodies.materials()) {
        if (frame.palette.is_faint(id)) continue;
        frame.palette.bind(id, depth_program_);
        frame.bodies.draw_triangles(id);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::draw_backdrop(const Frame& frame) const {
    const Bounds& bounds = frame.arrangement.bounds;
    set_frame_uniforms(backdrop_program_, frame);
    backdrop_program_.set("floor_centre", glm::vec3(bounds.centre().x, bounds.low.y, bounds.centre().z));
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthMask(frame.is_outdoors);
    glBindVertexArray(no_vertices_);
    ++draw_calls;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthMask(GL_TRUE);
}

void Renderer::draw_surfaces(const Frame& frame, bool blends) const {
    set_frame_uniforms(surface_program_, frame);
    surface_program_.set("fill", light_direction(frame.view, {0.9f, -0.1f, 0.5f}));
    surface_program_.set("rim", light_direction(frame.view, {0.7f, 0.35f, -0.7f}));
    surface_program_.set("tints_bodies", frame.tints_bodies);
    for (const int id : frame.bodies.materials()) {
        if (frame.palette.is_blended(id) != blends) continue;
        frame.palette.bind(id, surface_program_);
        glDepthMask(frame.palette.is_faint(id) ? GL_FALSE : GL_TRUE);
        frame.bodies.draw_triangles(id);
    }
    glDepthMask(GL_TRUE);
}

void Renderer::draw_specks(const Program& program, const Frame& frame, std::span<const Speck> specks,
                           int corners) const {
    set_frame_uniforms(program, frame);
    program.set("to_eye", frame.view.to_eye);
    program.set_texture("depth_image", 0, GL_TEXTURE_2D, occlusion_.depths());
    glDisable(GL_CULL_FACE);
    specks_.draw(specks, corners);
}

void Renderer::draw_overlay(const Frame& frame) const {
    const auto draw_faces = [&] {
        for (const int id : frame.overlay->materials()) frame.overlay->draw_triangles(id);
    };
    set_frame_uniforms(overlay_program_, frame);
    overlay_program_.set("draws_lines", false);
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);

    // The overlay hides only itself: a hull that lies just inside its piece must still show.
    glClear(GL_DEPTH_BUFFER_BIT);
    glColorMask(false, false, false, false);
    draw_faces();
    glColorMask(true, true, true, true);
    glEnable(GL_BLEND);
    draw_faces();
    glDisable(GL_BLEND);
    glDisable(GL_POLYGON_OFFSET_FILL);
    overlay_program_.set("draws_lines", true);
    frame.overlay->draw_edges();
}

void Renderer::draw_marks(const Frame& frame) const {
    set_frame_uniforms(mark_program_, frame);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -2);
    frame.marks->draw_triangles(io::none);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glClear(GL_DEPTH_BUFFER_BIT);
    frame.marks->draw_edges();
}

void Renderer::copy_image(GLuint from, GLuint to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Renderer::present() const {
    copy_image(resolved_target_, 0);
}

io::Pixels Renderer::read_pixels() const {
    const std::size_t row_size = std::size_t{4} * size_.x;
    io::Pixels pixels{size_.x, size_.y, std::vector<std::uint8_t>(row_size * size_.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_target_);
    for (int row = 0; row < size_.y; ++row) {  // OpenGL's first row is the bottom one.
        glReadPixels(0, size_.y - 1 - row, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels.rgba[row * row_size]);
    }
    return pixels;
}

}  // namespace sunder::sandbox
