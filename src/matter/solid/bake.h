#pragma once

#include "base/integers.h"
#include "sunder/asset.h"

namespace sunder {

/// As `bake`, with another limit on the chunks that the levels come to. A model of many shells gives more than are
/// asked for.
Status bake_up_to(u32 most_chunks, const BakeDef& def, Workspace& workspace, Shape& out);

}  // namespace sunder
