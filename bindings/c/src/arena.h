#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

namespace sunder::c {

/// Zeroed memory for the structs of one answer. It is kept when cleared, so a warm answer allocates nothing.
class Arena {
public:
    template <class T>
    T* make(std::size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        return static_cast<T*>(allocate(count * sizeof(T)));
    }

    void clear() {
        if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
        used_ = 0;
    }

private:
    void* allocate(std::size_t size) {
        size = (size + 7) / 8 * 8;
        const std::size_t room = blocks_.empty() ? 0 : blocks_.back().size();
        if (blocks_.empty() || size > room - used_) {
            blocks_.emplace_back(std::max({size, 2 * room, std::size_t{256}}));
            used_ = 0;
        }
        used_ += size;
        return std::memset(blocks_.back().data() + used_ - size, 0, size);
    }

    std::vector<std::vector<std::byte>> blocks_;
    std::size_t used_ = 0;  ///< Of the last block, which is the largest.
};

}  // namespace sunder::c
