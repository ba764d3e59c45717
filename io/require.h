#pragma once

#include "io/error.h"
#include "sunder/status.h"

namespace sunder::io {

/// Throws the runtime's refusal as BadInput.
inline void require(Status status) {
    if (!status) throw BadInput(status.message);
}

/// The same as a FileError.
inline void require(const std::filesystem::path& file, Status status) {
    if (!status) throw FileError(file, status.message);
}

}  // namespace sunder::io
