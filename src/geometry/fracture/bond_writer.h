#pragma once

#include "geometry/fracture/assembly.h"

namespace sunder {

/// Sums the contacts between each pair of pieces into one bond. It keeps its memory between calls.
class BondWriter {
public:
    void write(const Assembly& assembly, const Grid& grid, Buffer<Bond>& out);

private:
    Groups by_piece_;
    Buffer<u64> order_;  ///< The other piece, then the number of the contact.
};

}  // namespace sunder
