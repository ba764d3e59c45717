#include "base/memory.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace sunder {
namespace {

thread_local Allocator* current_allocator = nullptr;
thread_local Reserve* current_reserve = nullptr;

struct alignas(16) Header {
    Allocator* allocator;
    std::size_t size;
};

void* try_to_take(Allocator* allocator, std::size_t size) {
    return allocator != nullptr ? allocator->allocate(size) : ::operator new(size, std::nothrow);
}

void give(Allocator* allocator, void* block, std::size_t size) {
    if (block == nullptr) return;
    allocator != nullptr ? allocator->release(block, size) : ::operator delete(block);
}

// Work cannot be unwound without exceptions, so it is finished on whatever memory there is.
void* take_after_failure(Header& header) {
    if (current_reserve != nullptr) current_reserve->draw(header.size);
    if (void* raw = try_to_take(header.allocator, header.size)) return raw;
    header.allocator = nullptr;
    return ::operator new(header.size);
}

}  // namespace

Reserve::Reserve(Allocator* allocator, u64 size)
    : allocator_(allocator), size_(static_cast<std::size_t>(std::min<u64>(size, PTRDIFF_MAX))) {
    fill();
}

void Reserve::draw(std::size_t size) {
    for (std::size_t wanted = wanted_; wanted < size && !wanted_.compare_exchange_weak(wanted, size);) {
    }
    give_back();
}

void Reserve::fill() {
    std::size_t wanted = wanted_;
    if (wanted == 0) return;
    if (size_ > 0 && block_ == nullptr) block_ = try_to_take(allocator_, size_);
    void* probe = size_ == 0 || block_ != nullptr ? try_to_take(allocator_, wanted) : nullptr;
    give(allocator_, probe, wanted);
    if (probe == nullptr || !wanted_.compare_exchange_strong(wanted, 0)) give_back();
}

void Reserve::give_back() {
    give(allocator_, block_.exchange(nullptr), size_);
}

AllocatorScope::AllocatorScope(Allocator* allocator, Reserve* reserve)
    : outer_(std::exchange(current_allocator, allocator)), outer_reserve_(std::exchange(current_reserve, reserve)) {}

AllocatorScope::~AllocatorScope() {
    current_allocator = outer_;
    current_reserve = outer_reserve_;
}

void* detail::reallocate(void* block, std::size_t used, std::size_t size) {
    Header header{current_allocator, sizeof(Header) + size};
    void* raw = try_to_take(header.allocator, header.size);
    if (raw == nullptr) raw = take_after_failure(header);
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
    give(header.allocator, raw, header.size);
}

}  // namespace sunder
