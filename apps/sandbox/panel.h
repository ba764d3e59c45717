#pragma once

#include <functional>
#include <string>

#include "apps/sandbox/exhibit.h"
#include "apps/sandbox/settings.h"
#include "apps/sandbox/window.h"

namespace sunder::sandbox {

/// The controls, drawn with Dear ImGui over the window's picture.
class Panel {
public:
    explicit Panel(const Window& window);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    /// Returns true if the event was meant for the panel.
    bool handle(const SDL_Event& event);

    /// Draws the panel, with the widgets that `contents` makes.
    void show(const std::string& title, const std::function<void()>& contents);

    /// `problem` is shown if it is not empty. Returns true if the user changed the exhibit's recipe.
    bool draw(Exhibit& exhibit, Settings& settings, const std::string& problem);
};

}  // namespace sunder::sandbox
