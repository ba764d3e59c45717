#include "apps/sandbox/window.h"

#include <stdexcept>
#include <string_view>

namespace sunder::sandbox {

namespace {

[[noreturn]] void fail(const std::string& what) {
    throw std::runtime_error(what + ": " + SDL_GetError());
}

}  // namespace

Window::Video::Video(Kind kind) {
    if (kind == Kind::offscreen) SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("cannot start graphics");
    if (kind == Kind::visible) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // It can be played without one.
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(Kind kind, glm::ivec2 size) : video_(kind) {
    // Without a display SDL falls back on one of these, and the program would wait forever for a user who sees nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (kind == Kind::visible && (driver == "offscreen" || driver == "dummy")) {
        throw std::runtime_error("there is no display to open a window on; --screenshot OUT.png works without one");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window_.reset(SDL_CreateWindow("Sunder", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window_) fail("cannot open a window");
    context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_) fail("cannot start OpenGL 3.3");
    SDL_GL_SetSwapInterval(1);
}

glm::ivec2 Window::pixel_size() const {
    glm::ivec2 size;
    SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
    return glm::max(size, 1);
}

}  // namespace sunder::sandbox
