#pragma once

#include "apps/common/playback.h"

namespace sunder::apps {

/// Prints the state of the world on standard output. docs/tool.md lists the fields of the JSON.
void print_run_report(const Playback& playback, std::span<const std::string> warnings, bool as_json);

}  // namespace sunder::apps
