#pragma once

#include "apps/sandbox/panels/panels.h"

namespace sunder::sandbox {

/// What is kept of a run with no window.
struct CaptureDef {
    std::filesystem::path screenshot{};  ///< Of its end.
    std::filesystem::path frames{};      ///< A folder, for a picture of every so many ticks.
    std::uint32_t every = 1;
    std::filesystem::path audio{};
    bool json = false;
    bool shows_hud = false;

    bool draws() const { return !screenshot.empty() || !frames.empty(); }
    bool is_wanted() const { return draws() || !audio.empty() || json; }
};

/// Plays to the end of the script and to `ticks`: as fast as it can, or in real time if it is online. A client with
/// neither stays until its server stops. With a tab, pictures have the panels.
void capture(const ShowDef& def, const CaptureDef& outputs, glm::ivec2 size, std::optional<Tab> tab);

}  // namespace sunder::sandbox
