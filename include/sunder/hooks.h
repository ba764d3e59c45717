#pragma once

#include <cstddef>

namespace sunder {

/// The game's allocator. Workers call it too. It must outlive the world and every buffer that the world has filled.
class Allocator {
public:
    virtual ~Allocator() = default;

    /// Aligned as by malloc. It must not fail.
    virtual void* allocate(std::size_t size) = 0;
    virtual void release(void* block, std::size_t size) = 0;
};

/// The game's profiler. Zones nest, and begin and end on the same thread, which may be a worker.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// `name` is a static string.
    virtual void begin_zone(const char* name) = 0;
    virtual void end_zone() = 0;
};

}  // namespace sunder
