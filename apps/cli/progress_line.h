#pragma once

#include <chrono>
#include <string>

#include "sunder/fracture.h"

namespace sunder::apps {

/// One line on standard error that says what is being done, and is erased afterward. Silent unless that is a terminal.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    /// Names the next stage, and returns a listener that draws its bar if it takes long.
    Progress begin(std::string stage);

    void erase();

private:
    void report(float fraction);

    bool is_shown_;
    std::string stage_;
    std::chrono::steady_clock::time_point drawn_;
};

}  // namespace sunder::apps
