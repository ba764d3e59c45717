#pragma once

// The whole public API.

#include "sunder/buffer.h"
#include "sunder/damage.h"
#include "sunder/events.h"
#include "sunder/fracture.h"
#include "sunder/hooks.h"
#include "sunder/ids.h"
#include "sunder/limits.h"
#include "sunder/material.h"
#include "sunder/math.h"
#include "sunder/mesh.h"
#include "sunder/part.h"
#include "sunder/pieces.h"
#include "sunder/prepare.h"
#include "sunder/queries.h"
#include "sunder/shape.h"
#include "sunder/simd.h"
#include "sunder/status.h"
#include "sunder/tasks.h"
#include "sunder/world.h"
