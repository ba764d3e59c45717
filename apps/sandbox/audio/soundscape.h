#pragma once

#include "apps/sandbox/audio/mixer.h"
#include "apps/sandbox/game/session.h"

namespace sunder::sandbox {

/// Turns what happens in a session into sounds.
class Soundscape {
public:
    /// The mixer must outlive it.
    explicit Soundscape(Mixer& mixer) : mixer_(mixer) {}

    /// Call it after each step of the world. Slow motion has a `speed` under 1, which lowers every pitch.
    void notice(const Session& session, const Ray& ears, float speed);

private:
    Mixer& mixer_;
    Dice dice_;
    int ticks_to_creak_ = 0;
};

}  // namespace sunder::sandbox
