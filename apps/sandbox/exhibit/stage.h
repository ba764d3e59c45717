#pragma once

#include <optional>

#include "apps/sandbox/exhibit/exhibit.h"
#include "apps/sandbox/render/renderer.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// An exhibit with its copy on the graphics card. Needs a current OpenGL context for as long as it lives.
class Stage {
public:
    explicit Stage(Exhibit exhibit);

    Exhibit& exhibit() { return exhibit_; }
    void break_again();
    void draw(Renderer& renderer, const Settings& settings, glm::ivec2 size);

private:
    Exhibit exhibit_;
    Palette palette_;
    GpuBodies pieces_;
    std::optional<GpuBodies> hulls_;  ///< Made when they are first shown.
};

}  // namespace sunder::sandbox
