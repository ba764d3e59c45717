#pragma once

#include "io/error.h"
#include "sunder/status.h"

namespace sunder::io {

/// Throws the runtime's refusal as BadInput.
inline void require(Status status) {
    if (!status) throw BadInput(status.message);
}

}  // namespace sunder::io
