#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sunder::sandbox {

/// A new value for one place in a JSON file, as io::with_value takes it.
struct Edit {
    std::filesystem::path file;
    std::vector<std::string> path;
    std::string value;
};

/// Edits that have not been saved. They are laid over a file each time that it is read, so what another program has
/// written meanwhile is kept. Its calls throw io::FileError.
struct Drafts {
    std::vector<Edit> edits;  ///< The oldest first.

    std::string read(const std::filesystem::path& file) const;

    /// Writes all the files or none.
    void save();
};

}  // namespace sunder::sandbox
