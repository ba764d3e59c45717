#include "apps/cli/progress_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sunder::apps {

namespace {

void draw(std::string_view text) {
    fmt::print(stderr, "\r\x1b[K{}", text);
    std::fflush(stderr);
}

}  // namespace

ProgressLine::ProgressLine() : is_shown_(isatty(fileno(stderr)) != 0) {}

void ProgressLine::erase() {
    if (!stage_.empty()) draw("");
    stage_.clear();
}

Progress ProgressLine::begin(std::string stage) {
    if (!is_shown_) return {};
    stage_ = std::move(stage);
    draw(stage_ + "...");
    drawn_ = std::chrono::steady_clock::now();
    return {[](void* line, float fraction) { static_cast<ProgressLine*>(line)->report(fraction); }, this};
}

void ProgressLine::report(float fraction) {
    constexpr int width = 30;
    const auto now = std::chrono::steady_clock::now();
    if (now - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = now;
    const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0f, 1.0f) * width);
    draw(fmt::format("{} [{:<{}}] {:3.0f}%", stage_, std::string(filled, '#'), width, 100 * fraction));
}

}  // namespace sunder::apps
