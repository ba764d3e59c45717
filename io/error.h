#pragma once

#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>

namespace sunder::io {

/// Bad data. The message gives the cause; whoever knows the file adds its name with `naming`.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What every function of io/ that takes a path throws. The message is "file: cause", ready to show.
class FileError : public std::runtime_error {
public:
    FileError(const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error(file.string() + ": " + cause) {}
};

/// Returns `work()`, and turns whatever it or a library under it throws into a FileError that names `file`.
template <class Work>
auto naming(const std::filesystem::path& file, Work work) {
    try {
        return work();
    } catch (const FileError&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw FileError(file, "there is not enough memory for it");
    } catch (const std::filesystem::filesystem_error& error) {
        throw FileError(file, error.code().message());
    } catch (const std::exception& error) {
        throw FileError(file, error.what());
    }
}

}  // namespace sunder::io
