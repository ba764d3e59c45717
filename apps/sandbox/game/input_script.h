#pragma once

#include <cstdint>
#include <vector>

#include "apps/sandbox/game/controls.h"

namespace sunder::sandbox {

/// Controls for each tick, from a file. docs/sandbox.md gives the format.
class InputScript {
public:
    struct Camera {
        DVec3 eye, target;
    };

    InputScript() = default;

    /// Throws io::BadInput, which names the place.
    explicit InputScript(std::string_view text);

    bool is_done() const { return step_ == steps_.size(); }

    /// Those of the next tick. Once it is done they do nothing.
    Controls next();

    /// What the last tick is to be seen from, in place of the player's view.
    const std::optional<Camera>& camera() const { return camera_; }

    /// Whether the last tick is to be left out of a film.
    bool skips() const { return skips_; }

private:
    struct Step {
        std::uint32_t ticks = 1;
        Controls controls;
        std::optional<Camera> camera;
        bool skips = false;
    };

    std::vector<Step> steps_;
    std::size_t step_ = 0;
    std::uint32_t ticks_done_ = 0;
    std::optional<Camera> camera_;
    bool skips_ = false;
};

}  // namespace sunder::sandbox
