#include "apps/sandbox/render/specks.h"

namespace sunder::sandbox {

GpuSpecks::GpuSpecks() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (GLuint field = 0; field < 3; ++field) {
        glVertexAttribPointer(field, 4, GL_FLOAT, false, sizeof(Speck),
                              reinterpret_cast<void*>(field * sizeof(glm::vec4)));
        glVertexAttribDivisor(field, 1);
        glEnableVertexAttribArray(field);
    }
}

void GpuSpecks::draw(std::span<const Speck> specks, int corners) const {
    if (specks.empty()) return;
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(specks.size_bytes()), specks.data(), GL_STREAM_DRAW);
    ++draw_calls;
    glDrawArraysInstanced(GL_TRIANGLES, 0, corners, static_cast<GLsizei>(specks.size()));
}

}  // namespace sunder::sandbox
