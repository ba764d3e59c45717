#pragma once

#include "io/look.h"

namespace sunder::io {

/// Adds all of `other` to `look`, and returns the index that its first material has there.
int append_look(Look& look, const Look& other);

}  // namespace sunder::io
