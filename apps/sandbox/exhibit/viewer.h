#pragma once

#include <filesystem>

#include "apps/sandbox/exhibit/exhibit.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// Shows `exhibit` in a window until the user closes it. A model dropped on the window is broken by `recipe`.
void run_viewer(Exhibit exhibit, const apps::Recipe& recipe, const Settings& settings, glm::ivec2 size);

/// Draws one frame into a PNG file, with no display.
void take_screenshot(Exhibit exhibit, const Settings& settings, glm::ivec2 size, const std::filesystem::path& file);

}  // namespace sunder::sandbox
