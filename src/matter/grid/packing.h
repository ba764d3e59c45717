#pragma once

#include "matter/grid/clod.h"

// The compact form of a piece, for saves, hashes and unloading.

namespace sunder::cells {

/// Appends `bytes`, with their runs of zeros counted instead of written.
void pack_bytes(std::span<const u8> bytes, Buffer<u8>& out);

/// Fills `out`, and takes what it has read off the front of `packed`. False if that is bad.
[[nodiscard]] bool unpack_bytes(std::span<const u8>& packed, std::span<u8> out);

/// It keeps its memory between calls. `base` has the values that untouched terrain has in the brick, from which only
/// the differences are kept. It is ignored for the other kinds.
class Packer {
public:
    /// Equal pieces give equal bytes. Valid until the next call.
    std::span<const u8> pack(const Form& form, const Clod& clod, const Values& base);

    /// Sets the rows of `clod`, and `values`. False unless they are a sound piece.
    [[nodiscard]] bool unpack(const Form& form, std::span<const u8> packed, const Values& base, Clod& clod,
                              Values& values);

private:
    void pack_blocks(const Form& form, const Clod& clod);
    bool unpack_blocks(const Form& form, std::span<const u8>& packed, const Clod& clod, Values& values);
    bool is_sound_field(const Form& form, const Clod& clod, const Values& values);

    Buffer<u8> plain_, packed_;
    Buffer<u64> rows_, lump_;
    contour::ComponentFinder finder_;
};

}  // namespace sunder::cells
