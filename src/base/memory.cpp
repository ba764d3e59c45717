#include <cstring>
#include <new>

#include "sunder/buffer.h"

namespace sunder::detail {

void* reallocate(void* block, std::size_t used, std::size_t size) {
    void* larger = ::operator new(size);
    if (used != 0) std::memcpy(larger, block, used);
    release(block);
    return larger;
}

void release(void* block) {
    ::operator delete(block);
}

}  // namespace sunder::detail
