#include "apps/sandbox/exhibit/viewer.h"

#include "apps/sandbox/exhibit/stage.h"
#include "apps/sandbox/panels/exhibit_panel.h"
#include "apps/sandbox/panels/gui.h"
#include "apps/sandbox/steering.h"
#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

class Viewer {
public:
    Viewer(Exhibit exhibit, const apps::Recipe& recipe, const Settings& settings, glm::ivec2 size)
        : window_(Window::Kind::visible, size),
          gui_(window_),
          stage_(std::move(exhibit)),
          recipe_(recipe),
          settings_(settings) {}

    void run() {
        while (is_open_) {
            stage_.draw(renderer_, settings_, window_.pixel_size());
            renderer_.present();
            bool is_changed = false;
            gui_.draw([&] { is_changed = draw_exhibit_panel(stage_.exhibit(), settings_, problem_); });
            if (is_changed) attempt([&] { stage_.break_again(); });
            SDL_GL_SwapWindow(window_.handle());
            take_events();
        }
    }

private:
    /// Nothing moves by itself, so a few frames after the last event the viewer sleeps until the next.
    void take_events() {
        constexpr int frames_to_settle = 4;
        if (++quiet_frames_ > frames_to_settle) SDL_WaitEvent(nullptr);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            quiet_frames_ = 0;
            if (!gui_.handle(event)) handle(event);
        }
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            is_open_ = false;
        } else if (event.type == SDL_DROPFILE) {
            attempt([&] { stage_ = Stage(Exhibit(event.drop.file, {}, recipe_)); });
            SDL_free(event.drop.file);
        }
        steer(settings_.camera, event, window_);
    }

    /// A failure is shown in the panel, and leaves the exhibit as it was.
    template <class Work>
    void attempt(const Work& work) {
        try {
            work();
            problem_.clear();
        } catch (const io::FileError& error) {
            problem_ = error.what();
        }
    }

    Window window_;
    Gui gui_;
    Renderer renderer_;
    Stage stage_;
    const apps::Recipe& recipe_;
    Settings settings_;
    std::string problem_;
    int quiet_frames_ = 0;
    bool is_open_ = true;
};

}  // namespace

void run_viewer(Exhibit exhibit, const apps::Recipe& recipe, const Settings& settings, glm::ivec2 size) {
    Viewer(std::move(exhibit), recipe, settings, size).run();
}

void take_screenshot(Exhibit exhibit, const Settings& settings, glm::ivec2 size, const std::filesystem::path& file) {
    const Window window(Window::Kind::offscreen, {16, 16});
    Renderer renderer;
    Stage(std::move(exhibit)).draw(renderer, settings, size);
    const std::string png[] = {io::encode_png(renderer.read_pixels())};
    io::write_file(file, png);
}

}  // namespace sunder::sandbox
