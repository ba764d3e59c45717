#pragma once

#include "base/simd/kernels.h"

namespace sunder {

/// Lays `count` points out for the kernels. Spare lanes repeat the first point.
template <class PointAt>
void fill_blocks(Buffer<PointBlock>& blocks, u32 count, PointAt point_at) {
    blocks.resize(blocks_for(count));
    for (u32 i = 0; i < count; ++i) blocks[i / lanes].set(i % lanes, point_at(i));
    for (u32 i = count; i % lanes != 0; ++i) blocks.back().set(i % lanes, blocks[0].get(0));
}

}  // namespace sunder
