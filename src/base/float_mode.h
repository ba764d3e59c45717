#pragma once

#include "base/integers.h"

namespace sunder {

/// For its lifetime the thread rounds to nearest, keeps denormals and traps nothing, whatever the game has set. Every
/// public function that computes, and every task, starts with one.
class FloatMode {
public:
    FloatMode();
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;
    ~FloatMode();

private:
    u64 saved_;
};

}  // namespace sunder
