#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "io/error.h"

namespace sunder::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds) {
    if (!holds) std::abort();
}

/// A parser may refuse its input, but only by throwing BadInput.
template <class Work>
void may_refuse(const Work& work) {
    try {
        work();
    } catch (const io::BadInput&) {
        return;
    }
}

}  // namespace sunder::fuzz
