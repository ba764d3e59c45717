#include "io/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "io/error.h"
#include "io/text.h"

namespace sunder::io {

namespace fs = std::filesystem;

namespace {

/// glTF counts its bytes in 32 bits, and the libraries that read the other formats count in `int`.
constexpr std::uintmax_t largest_file = (std::uintmax_t{1} << 31) - 1;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

void require_regular(fs::file_status status) {
    if (fs::is_directory(status)) throw BadInput("it is a folder, not a file");
    if (!fs::is_regular_file(status)) throw BadInput("it is not a regular file");
}

}  // namespace

std::string read_file(const fs::path& file) {
    return naming(file, [&] {
        const fs::file_status status = fs::status(file);
        if (!fs::exists(status)) throw BadInput("there is no such file");
        require_regular(status);
        const std::uintmax_t size = fs::file_size(file);
        if (size == 0) throw BadInput("the file is empty");
        if (size > largest_file) throw BadInput("the file is past the limit of 2 GiB");

        std::string bytes(size, '\0');
        std::ifstream stream(file, std::ios::binary);
        if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) throw BadInput(last_system_error());
        return bytes;
    });
}

fs::path resolved(const fs::path& file) {
    return naming(file, [&] { return fs::weakly_canonical(fs::absolute(file)); });
}

std::string extension_of(const fs::path& file) {
    return lower_case(file.extension().string());
}

void check_writable(const fs::path& file) {
    naming(file, [&] {
        if (fs::exists(file)) require_regular(fs::status(file));
        if (!fs::is_directory(fs::absolute(file).parent_path())) throw BadInput("its folder does not exist");
    });
}

OutputFiles::~OutputFiles() {
    std::error_code ignored;
    for (const Staged& file : staged_) {
        fs::remove(file.temporary, ignored);
        fs::remove(file.backup, ignored);
    }
}

void OutputFiles::stage(const fs::path& file, std::span<const std::string> parts) {
    check_writable(file);
    naming(file, [&] {
        const fs::path target = resolved(file);  // A link is written through, not replaced.
        const std::string stem = fmt::format(".sunder-{:08x}", std::random_device()());
        const fs::path folder = target.parent_path();
        staged_.push_back({target, folder / (stem + ".new"), folder / (stem + ".old"), fs::exists(target)});
        const Staged& staged = staged_.back();

        std::ofstream stream(staged.temporary, std::ios::binary);
        for (const std::string& part : parts) stream.write(part.data(), static_cast<std::streamsize>(part.size()));
        if (stream) stream.close();
        if (!stream) throw BadInput("cannot write it: " + last_system_error());
        if (staged.replaces) fs::permissions(staged.temporary, fs::status(target).permissions());
    });
}

void OutputFiles::commit() {
    for (std::size_t index = 0; index < staged_.size(); ++index) {
        const Staged& file = staged_[index];
        std::error_code error;
        if (file.replaces && index + 1 < staged_.size()) {
            fs::create_hard_link(file.target, file.backup, error);
            if (error) fs::copy_file(file.target, file.backup, error);  // FAT and some shares have no links.
        }
        if (!error) fs::rename(file.temporary, file.target, error);
        if (error) {
            roll_back(index);
            throw FileError(file.target, "cannot replace it: " + error.message());
        }
    }
}

void OutputFiles::roll_back(std::size_t count) {
    std::error_code ignored;
    for (const Staged& file : std::span(staged_).first(count)) {
        if (file.replaces) {
            fs::rename(file.backup, file.target, ignored);
        } else {
            fs::remove(file.target, ignored);
        }
    }
}

void write_file(const fs::path& file, std::span<const std::string> parts) {
    OutputFiles output;
    output.stage(file, parts);
    output.commit();
}

}  // namespace sunder::io
