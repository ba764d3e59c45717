#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sunder/buffer.h"
#include "sunder/ids.h"

namespace sunder {

/// The game's allocator. Workers call it too. It must outlive the world and every buffer that the world has filled.
class Allocator {
public:
    virtual ~Allocator() = default;

    /// Aligned as by malloc, or null. The world then falls back on its `spare_memory` and on operator new, and refuses
    /// damage and new parts with Error::out_of_memory until a step finds that there is memory again.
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

/// Where the game keeps what `World::unload` takes out of memory. With stress on, a worker may call `get` and
/// `drop`, also while the world's own thread is doing so.
class RegionStore {
public:
    virtual ~RegionStore() = default;

    /// Returns whether it has kept the bytes. If not, the piece stays loaded.
    virtual bool put(PieceId piece, std::span<const std::uint8_t> bytes) = 0;

    /// Appends what was put to `out`, and returns whether it could.
    virtual bool get(PieceId piece, Buffer<std::uint8_t>& out) = 0;

    /// They will not be asked for again.
    virtual void drop(PieceId piece) = 0;
};

}  // namespace sunder
