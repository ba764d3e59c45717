#pragma once

#include <cstdint>

namespace sunder {

enum class Error : std::uint8_t {
    ok,
    empty,          ///< There is nothing to work on.
    not_finite,     ///< A number is infinite or NaN.
    malformed,      ///< Sizes or indices disagree, or a number is out of its range.
    over_limit,     ///< A count or size is past a limit; see sunder/limits.h.
    damaged,        ///< Stored data is cut short, altered, or not of the expected format.
    newer,          ///< Stored data is from a later version of Sunder.
    mismatch,       ///< Stored data belongs to other shapes, or the call to another state of the world.
    out_of_memory,  ///< An allocation of this world's has failed; see Allocator.
};

/// The outcome of a call that takes data from outside the program. True on success.
struct [[nodiscard]] Status {
    Error error = Error::ok;
    const char* message = "";  ///< A static string that names the cause.

    explicit operator bool() const { return error == Error::ok; }
};

}  // namespace sunder
