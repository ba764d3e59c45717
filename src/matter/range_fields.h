#pragma once

#include "base/bytes.h"
#include "sunder/pieces.h"

namespace sunder {

template <class Archive, Is<Range> T>
void fields(Archive& archive, T& range) {
    archive(range.first, range.count);
}

}  // namespace sunder
