#pragma once

#include "apps/common/playback.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

struct Showing {
    apps::PlaybackDef playback;
    std::uint32_t ticks = 0;  ///< Played before the first picture. A window then starts paused.
};

/// Plays `scene` in a window until the user closes it.
void run_viewer(const io::Scene& scene, const Showing& showing, const Settings& settings, glm::ivec2 size);

/// Draws one frame into a PNG file, with no display.
void take_screenshot(const io::Scene& scene, const Showing& showing, const Settings& settings, glm::ivec2 size,
                     const std::filesystem::path& file);

}  // namespace sunder::sandbox
