#pragma once

#include <atomic>
#include <cstdlib>

#include "sunder/hooks.h"

namespace sunder::sandbox {

/// Tells how much memory a world holds.
class CountingAllocator final : public Allocator {
public:
    void* allocate(std::size_t size) override {
        bytes_ += size;
        void* block = std::malloc(size);
        if (block == nullptr) std::abort();
        return block;
    }

    void release(void* block, std::size_t size) override {
        bytes_ -= size;
        std::free(block);
    }

    std::size_t bytes() const { return bytes_; }

private:
    std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace sunder::sandbox
