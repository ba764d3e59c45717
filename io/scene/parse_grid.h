#pragma once

#include "io/scene/script.h"
#include "io/scene/value.h"

namespace sunder::io {

/// The matter of a part whose `kind` is terrain, voxels or a sprite. `keys` are those that any part may have.
void parse_grid(const Value& entry, Value::Names keys, const ScriptMaterials& materials, ScriptPart& part);

}  // namespace sunder::io
