#pragma once

#include <functional>
#include <string>

#include "apps/sandbox/window.h"

namespace sunder::sandbox {

/// Dear ImGui, on a window.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Returns true if the event was meant for a panel.
    bool handle(const SDL_Event& event);

    /// Draws the panels that `windows` makes into the bound framebuffer.
    void draw(const std::function<void()>& windows);

    /// For a single picture: panels take a few frames to find their sizes.
    void draw_settled(const std::function<void()>& windows);
};

void draw_heading(const char* text);

/// A warning or an error within a panel, unless it is empty.
void draw_notice(const std::string& text, bool is_error);

}  // namespace sunder::sandbox
