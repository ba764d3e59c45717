#pragma once

#include <cassert>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "sunder/export.h"

namespace sunder {

namespace detail {
/// Moves the first `used` bytes of `block` (which may be null) to a new block of `size` bytes.
SUNDER_API void* reallocate(void* block, std::size_t used, std::size_t size);
SUNDER_API void release(void* block);
}  // namespace detail

/// A growable array of plain values. It keeps its memory when cleared and does not initialise what it grows by, so
/// refilling one costs no allocation and no second pass.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    using value_type = T;

    Buffer() = default;
    Buffer(std::size_t count, T value) { assign(count, value); }
    Buffer(const Buffer& other) { append(other); }
    Buffer(Buffer&& other) noexcept { swap(other); }
    ~Buffer() { detail::release(data_); }

    Buffer& operator=(const Buffer& other) {
        if (this != &other) assign(other);
        return *this;
    }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }

    std::size_t size() const { return static_cast<std::size_t>(end_ - data_); }
    std::size_t capacity() const { return static_cast<std::size_t>(limit_ - data_); }
    bool empty() const { return end_ == data_; }
    T* data() { return data_; }
    const T* data() const { return data_; }
    T* begin() { return data_; }
    const T* begin() const { return data_; }
    T* end() { return end_; }
    const T* end() const { return end_; }
    T& back() { return (*this)[size() - 1]; }
    const T& back() const { return (*this)[size() - 1]; }

    T& operator[](std::size_t index) {
        assert(index < size());
        return data_[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size());
        return data_[index];
    }

    void clear() { end_ = data_; }
    void reserve(std::size_t count) {
        if (count > capacity()) expand(count);
    }

    /// New elements are uninitialised.
    void resize(std::size_t count) {
        reserve(count);
        end_ = data_ + count;
    }

    /// Adds `count` uninitialised elements and returns the first.
    T* grow(std::size_t count) {
        if (count > static_cast<std::size_t>(limit_ - end_)) expand(size() + count);
        return std::exchange(end_, end_ + count);
    }

    void push_back(T value) {
        if (end_ == limit_) expand(size() + 1);
        *end_++ = value;
    }

    void pop_back() {
        assert(!empty());
        --end_;
    }

    /// `values` must not be a part of this buffer.
    void append(std::span<const T> values) {
        if (!values.empty()) std::memcpy(grow(values.size()), values.data(), values.size_bytes());
    }

    void assign(std::span<const T> values) {
        clear();
        append(values);
    }

    void assign(std::size_t count, T value) {
        clear();
        resize(count);
        for (T& element : *this) element = value;
    }

    /// Removes the elements that pass `test`, and keeps the order of the others.
    template <class Test>
    void erase_if(Test test) {
        T* kept = data_;
        for (const T& element : *this) {
            if (!test(element)) *kept++ = element;
        }
        end_ = kept;
    }

    void swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

private:
    void expand(std::size_t least) {
        const std::size_t count = size();
        const std::size_t usual = capacity() + capacity() / 2 + 8;
        const std::size_t room = least > usual ? least : usual;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        data_ = static_cast<T*>(detail::reallocate(data_, count * sizeof(T), room * sizeof(T)));
        end_ = data_ + count;
        limit_ = data_ + room;
    }

    T* data_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;
};

}  // namespace sunder
