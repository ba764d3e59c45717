#pragma once

// The whole C API. sunder_c/base.h has its rules.

#include "sunder_c/asset.h"
#include "sunder_c/base.h"
#include "sunder_c/damage.h"
#include "sunder_c/events.h"
#include "sunder_c/flat.h"
#include "sunder_c/fracture.h"
#include "sunder_c/material.h"
#include "sunder_c/math.h"
#include "sunder_c/net.h"
#include "sunder_c/part.h"
#include "sunder_c/set_piece.h"
#include "sunder_c/shape.h"
#include "sunder_c/stress.h"
#include "sunder_c/tasks.h"
#include "sunder_c/world.h"
