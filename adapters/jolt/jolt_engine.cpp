#include "adapters/jolt/jolt_engine.h"
