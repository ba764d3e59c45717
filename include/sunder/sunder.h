#pragma once

// The whole public API.

#include "sunder/buffer.h"
#include "sunder/fracture.h"
#include "sunder/limits.h"
#include "sunder/math.h"
#include "sunder/mesh.h"
#include "sunder/pieces.h"
#include "sunder/prepare.h"
#include "sunder/simd.h"
#include "sunder/status.h"
#include "sunder/tasks.h"
