#pragma once

#include <filesystem>

namespace sunder::sandbox {

/// The folder of the example scenes: the one that is installed with the program, or else that of its sources.
inline std::filesystem::path example_scenes() {
    std::error_code error;
    const auto prefix = std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    const std::filesystem::path installed = prefix / "share/sunder/scenes";
    return is_directory(installed, error) ? installed : SUNDER_SCENES;
}

}  // namespace sunder::sandbox
