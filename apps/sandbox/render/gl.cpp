#include "apps/sandbox/render/gl.h"

#include <stdexcept>

namespace sunder::sandbox {

namespace {

void attach(GLuint program, GLenum stage, const std::string& source, std::string& log) {
    const GLuint shader = glCreateShader(stage);
    const char* parts[] = {"#version 330 core\n", source.c_str()};
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    char text[1024] = "";
    glGetShaderInfoLog(shader, sizeof text, nullptr, text);
    log += text;
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Program::Program(const std::string& vertex_source, const std::string& fragment_source) : name_(glCreateProgram()) {
    std::string log;
    attach(name_, GL_VERTEX_SHADER, vertex_source, log);
    attach(name_, GL_FRAGMENT_SHADER, fragment_source, log);
    glLinkProgram(name_);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE) {
        glDeleteProgram(name_);
        throw std::runtime_error("the graphics driver refused a shader: " + log);
    }
}

void Program::set_texture(const char* name, int unit, GLenum target, GLuint texture) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    set(name, unit);
}

}  // namespace sunder::sandbox
