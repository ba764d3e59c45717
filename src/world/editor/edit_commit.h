#pragma once

#include "world/editor/editor.h"

namespace sunder {

/// Carries out a command that is not damage. One that names something that is not there does nothing.
void commit_edit(const Command& command, State& state, Editor& editor);

}  // namespace sunder
