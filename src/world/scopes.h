#pragma once

#include "base/float_mode.h"
#include "base/memory.h"
#include "sunder/world.h"

// What surrounds a world's work on any thread.

namespace sunder {

struct WorldSetup : WorldDef {
    Reserve* reserve = nullptr;
};

/// Every entry to a world, and every job, starts with one.
class WorldScope {
public:
    explicit WorldScope(const WorldSetup& def) : allocator_(def.allocator, def.reserve) {}

private:
    FloatMode mode_;
    AllocatorScope allocator_;
};

class ProfilerZone {
public:
    ProfilerZone(const WorldDef& def, const char* name) : profiler_(def.profiler) {
        if (profiler_ != nullptr) profiler_->begin_zone(name);
    }
    ProfilerZone(const ProfilerZone&) = delete;
    ProfilerZone& operator=(const ProfilerZone&) = delete;
    ~ProfilerZone() {
        if (profiler_ != nullptr) profiler_->end_zone();
    }

private:
    Profiler* profiler_;
};

}  // namespace sunder
