#pragma once

#include "apps/sandbox/exhibit/exhibit.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// `problem` is shown if it is not empty. Returns true if the user changed the exhibit's recipe.
bool draw_exhibit_panel(Exhibit& exhibit, Settings& settings, const std::string& problem);

}  // namespace sunder::sandbox
