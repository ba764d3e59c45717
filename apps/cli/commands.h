#pragma once

#include "apps/common/command_line.h"

namespace sunder::apps {

Command bake_command();
Command fracture_command();
Command inspect_command();
Command join_command();
Command motif_command();
Command netsim_command();
Command run_command();
Command serve_command();

inline Flag scene_argument(std::filesystem::path& file) {
    return {"SCENE", "FILE", "A scene in JSON; see docs/scenes.md", set_path(file), true};
}

inline Flag json_flag(bool& json) {
    return {"--json", "", "Print the report as one JSON value", set_true(json)};
}

}  // namespace sunder::apps
