#pragma once

#include "net/protocol.h"

namespace sunder::net {

/// Which of the server's ticks a client should show. It keeps a steady distance behind the earliest that news arrives,
/// so jitter within that distance never shows.
class Clock {
public:
    /// Of a packet that is newer than any before.
    void note(const Beat& beat);

    /// Call it once a tick of the game's. The stream has arrived up to `arrived`.
    void advance(u64 arrived);

    u64 latest() const { return latest_.tick; }
    bool is_paused() const { return latest_.is_paused; }
    bool is_lockstep() const { return latest_.is_lockstep; }

    u64 target(u32 delay) const;

    /// In lockstep, the last tick of which all is known.
    u64 complete() const { return complete_; }

private:
    Beat latest_;
    double expected_ = 0;  ///< The tick that a packet would have if it came now, and was not held up.
    u32 ticks_since_note_ = 0;
    Buffer<Beat> incomplete_;
    u64 complete_ = 0;
};

}  // namespace sunder::net
