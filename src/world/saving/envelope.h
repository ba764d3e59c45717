#pragma once

#include "base/bytes.h"
#include "sunder/status.h"

// What every binary format has around its contents: four letters, a version, and at the end a checksum of it all.

namespace sunder {

struct Format {
    const char* letters;
    u32 version;
    const char* wrong_kind;
    const char* damaged;
    const char* newer;
};

/// Empties `out` and starts it.
void begin_envelope(const Format& format, Buffer<u8>& out);
void end_envelope(Buffer<u8>& out);

/// On success narrows `bytes` to the contents.
Status open_envelope(const Format& format, std::span<const u8>& bytes);

}  // namespace sunder
