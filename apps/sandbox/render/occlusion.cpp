#include "apps/sandbox/render/occlusion.h"

#include "apps/sandbox/render/light_shaders.h"
#include "apps/sandbox/render/occlusion_shaders.h"

namespace sunder::sandbox {

Occlusion::Occlusion()
    : finding_(shaders::backdrop_vertex, shaders::occlusion_fragment),
      shading_(shaders::backdrop_vertex, shaders::shading_fragment) {}

void Occlusion::resize(glm::ivec2 size) {
    size_ = size;
    const auto attach = [&](GLuint target, GLenum attachment, GLuint texture, GLint storage, GLenum format) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, size.x, size.y, 0, format, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    };
    attach(found_target_, GL_COLOR_ATTACHMENT0, found_, GL_RG16F, GL_RG);
    attach(depth_target_, GL_DEPTH_ATTACHMENT, depths_, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void Occlusion::take_depths(GLuint target, glm::ivec2 size) {
    if (size != size_) resize(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth_target_);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void Occlusion::apply(GLuint target, const View& view) const {
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(no_vertices_);

    glBindFramebuffer(GL_FRAMEBUFFER, found_target_);
    finding_.use();
    finding_.set("to_view", glm::mat4(glm::dmat4(view.to_eye) * glm::inverse(glm::dmat4(view.to_clip))));
    finding_.set_texture("depth_image", 0, GL_TEXTURE_2D, depths_);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glBindFramebuffer(GL_FRAMEBUFFER, target);
    shading_.use();
    shading_.set_texture("occlusion_image", 0, GL_TEXTURE_2D, found_);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    draw_calls += 2;
}

}  // namespace sunder::sandbox
