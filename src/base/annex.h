#pragma once

#include "base/memory.h"

namespace sunder {

/// Room for the lists of a shared object that never changes, in the object's own block of memory.
class Annex {
public:
    /// Makes the object, with `size` bytes after it for the calls below. Lists must be of one alignment, at most its.
    template <class T>
    std::shared_ptr<T> share(std::size_t size) {
        return std::allocate_shared<T>(Roomy<T>(size, &next_));
    }

    template <class T>
    std::span<T> take(std::size_t count) {
        return {reinterpret_cast<T*>(std::exchange(next_, next_ + count * sizeof(T))), count};
    }

    template <class T>
    std::span<const T> copy(std::span<const T> values) {
        const std::span<T> room = take<T>(values.size());
        std::uninitialized_copy(values.begin(), values.end(), room.begin());
        return room;
    }

private:
    template <class T>
    struct Roomy {
        using value_type = T;

        Roomy(std::size_t own_extra, char** own_start) : extra(own_extra), start(own_start) {}
        template <class Other>
        Roomy(const Roomy<Other>& other) : extra(other.extra), start(other.start) {}

        T* allocate(std::size_t count) {
            void* block = detail::reallocate(nullptr, 0, count * sizeof(T) + extra);
            *start = static_cast<char*>(block) + count * sizeof(T);
            return static_cast<T*>(block);
        }
        void deallocate(T* block, std::size_t) { detail::release(block); }
        friend bool operator==(const Roomy&, const Roomy&) { return true; }

        std::size_t extra;
        char** start;
    };

    char* next_ = nullptr;
};

}  // namespace sunder
