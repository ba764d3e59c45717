#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io {

/// The bytes of a regular file that is not empty. Pipes and devices are refused, because reading them may never end.
std::string read_file(const std::filesystem::path& file);

/// What `read_file` gives, as the runtime takes it.
inline std::span<const std::uint8_t> bytes_of(const std::string& file) {
    return {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

/// Absolute and with links followed, so that two names of one file are equal. The file need not exist.
std::filesystem::path resolved(const std::filesystem::path& file);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// Throws if `file` plainly cannot be written, so that a command can say so before its long work.
void check_writable(const std::filesystem::path& file);

/// Files that are replaced together or not at all. Whatever has not been committed is removed on destruction.
class OutputFiles {
public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    /// Writes `parts`, one after another, to a temporary file beside `file`.
    void stage(const std::filesystem::path& file, std::span<const std::string> parts);

    /// Renames every staged file into place.
    void commit();

private:
    struct Staged {
        std::filesystem::path target, temporary, backup;
        bool replaces;
    };

    void roll_back(std::size_t count);

    std::vector<Staged> staged_;
};

/// Replaces one file atomically.
void write_file(const std::filesystem::path& file, std::span<const std::string> parts);

}  // namespace sunder::io
