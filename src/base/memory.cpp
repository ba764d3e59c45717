#include "base/memory.h"

#include <cstring>
#include <new>

namespace sunder {
namespace {

thread_local Allocator* current_allocator = nullptr;

struct alignas(16) Header {
    Allocator* allocator;
    std::size_t size;
};

}  // namespace

AllocatorScope::AllocatorScope(Allocator* allocator) : outer_(std::exchange(current_allocator, allocator)) {}

AllocatorScope::~AllocatorScope() {
    current_allocator = outer_;
}

void* detail::reallocate(void* block, std::size_t used, std::size_t size) {
    const Header header{current_allocator, sizeof(Header) + size};
    void* raw = header.allocator != nullptr ? header.allocator->allocate(header.size) : ::operator new(header.size);
    std::memcpy(raw, &header, sizeof header);
    void* larger = static_cast<char*>(raw) + sizeof header;
    if (used != 0) std::memcpy(larger, block, used);
    release(block);
    return larger;
}

void detail::release(void* block) {
    if (block == nullptr) return;
    void* raw = static_cast<char*>(block) - sizeof(Header);
    Header header;
    std::memcpy(&header, raw, sizeof header);
    if (header.allocator != nullptr) {
        header.allocator->release(raw, header.size);
    } else {
        ::operator delete(raw);
    }
}

}  // namespace sunder
