#pragma once

#include <epoxy/gl.h>

#include <glm/glm.hpp>
#include <string>
#include <utility>

namespace sunder::sandbox {

/// Whoever calls glDraw adds one.
inline std::uint32_t draw_calls = 0;

/// Owns one OpenGL object, given the addresses of the functions that make and delete its kind.
template <auto* Generate, auto* Delete>
class GlObject {
public:
    GlObject() { (*Generate)(1, &name_); }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() { (*Delete)(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&glGenBuffers, &glDeleteBuffers>;
using GlTexture = GlObject<&glGenTextures, &glDeleteTextures>;
using GlVertexArray = GlObject<&glGenVertexArrays, &glDeleteVertexArrays>;
using GlFramebuffer = GlObject<&glGenFramebuffers, &glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<&glGenRenderbuffers, &glDeleteRenderbuffers>;

class Program {
public:
    /// The sources lack their #version line. Throws std::runtime_error with the compiler's log.
    Program(const std::string& vertex_source, const std::string& fragment_source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    /// The program must be in use. A uniform that it lacks is passed over.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) const { glUniformMatrix3fv(find(name), 1, false, &value[0].x); }
    void set(const char* name, const glm::mat4& value) const { glUniformMatrix4fv(find(name), 1, false, &value[0].x); }
    void set_texture(const char* name, int unit, GLenum target, GLuint texture) const;

private:
    GLint find(const char* name) const { return glGetUniformLocation(name_, name); }

    GLuint name_;
};

}  // namespace sunder::sandbox
