#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "base/integers.h"
#include "sunder/buffer.h"
#include "sunder/hooks.h"

namespace sunder {

/// What a world falls back on when an allocation fails. Its workers share it.
class Reserve {
public:
    Reserve(Allocator* allocator, u64 size);
    Reserve(const Reserve&) = delete;
    Reserve& operator=(const Reserve&) = delete;
    ~Reserve() { give_back(); }

    /// Notes that `size` bytes could not be had, and frees what it holds.
    void draw(std::size_t size);

    /// Whether it has been drawn on, and not filled since.
    bool is_short() const { return wanted_ != 0; }

    /// Succeeds if there is room for itself and for the largest block that has failed.
    void fill();

private:
    void give_back();

    Allocator* allocator_;
    std::size_t size_;
    std::atomic<void*> block_{nullptr};
    std::atomic<std::size_t> wanted_{1};
};

/// For its lifetime, what this thread allocates comes from `allocator`, or from operator new if that is null. A block
/// remembers where it came from, so it can be released anywhere. Without this every buffer would need a constructor
/// argument.
class AllocatorScope {
public:
    explicit AllocatorScope(Allocator* allocator, Reserve* reserve = nullptr);
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;
    ~AllocatorScope();

private:
    Allocator* outer_;
    Reserve* outer_reserve_;
};

/// A base class that makes `new` honour AllocatorScope.
struct Allocated {
    static void* operator new(std::size_t size) { return detail::reallocate(nullptr, 0, size); }
    static void operator delete(void* block) { detail::release(block); }
};

/// The same for the standard containers.
template <class T>
struct ScopedAllocator {
    using value_type = T;

    ScopedAllocator() = default;
    template <class Other>
    ScopedAllocator(const ScopedAllocator<Other>&) {}

    T* allocate(std::size_t count) { return static_cast<T*>(detail::reallocate(nullptr, 0, count * sizeof(T))); }
    void deallocate(T* block, std::size_t) { detail::release(block); }
    friend bool operator==(ScopedAllocator, ScopedAllocator) { return true; }
};

/// For elements that Buffer cannot hold.
template <class T>
using Vector = std::vector<T, ScopedAllocator<T>>;

template <class T, class... Arguments>
std::shared_ptr<T> share(Arguments&&... arguments) {
    return std::allocate_shared<T>(ScopedAllocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace sunder
