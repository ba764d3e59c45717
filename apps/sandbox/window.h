#pragma once

#include <SDL.h>

#include <glm/glm.hpp>
#include <memory>
#include <string>

namespace sunder::sandbox {

/// An SDL window with a current OpenGL 3.3 context. Throws std::runtime_error if there can be none.
class Window {
public:
    enum class Kind { visible, offscreen };

    /// An offscreen window needs no display.
    Window(Kind kind, glm::ivec2 size);

    SDL_Window* handle() const { return window_.get(); }
    SDL_GLContext context() const { return context_.get(); }

    /// In pixels, which on a dense display are finer than the mouse's units.
    glm::ivec2 pixel_size() const;

private:
    struct Video {
        explicit Video(Kind kind);
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Video video_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace sunder::sandbox
