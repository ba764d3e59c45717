#pragma once

#include <cmath>
#include <optional>
#include <type_traits>

#include "base/hash.h"
#include "base/steps.h"

// Little-endian encoding, field by field. A type's layout is written once, as `fields(archive, value)`, which a
// ByteWriter uses to write it and a ByteReader to read it.

namespace sunder {

template <class T, class Plain>
concept Is = std::is_same_v<std::remove_const_t<T>, Plain>;

// clang-format off
template <class A, Is<Vec2> T> void fields(A& a, T& v) { a(v.x, v.y); }
template <class A, Is<Vec3> T> void fields(A& a, T& v) { a(v.x, v.y, v.z); }
template <class A, Is<DVec3> T> void fields(A& a, T& v) { a(v.x, v.y, v.z); }
template <class A, Is<Vec4> T> void fields(A& a, T& v) { a(v.x, v.y, v.z, v.w); }
template <class A, Is<Box> T> void fields(A& a, T& v) { a(v.min, v.max); }
template <class A, Is<Symmetric3> T> void fields(A& a, T& v) { a(v.xx, v.yy, v.zz, v.xy, v.xz, v.yz); }
template <class A, Is<Rotation> T> void fields(A& a, T& v) { a(v.x, v.y, v.z, v.w); }
template <class A, Is<Transform> T> void fields(A& a, T& v) { a(v.position, v.rotation); }
// clang-format on

/// What ByteWriter and FieldHasher share: everything is reduced to calls of `put(bits, size in bytes)` and `put_short`.
template <class Self>
class FieldSink {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }

private:
    template <class T>
    void add(const Buffer<T>& values) {
        add(std::span<const T>(values));
    }

    template <class T>
    void add(const std::span<const T>& values) {
        add(count_of(values));
        for (const T& value : values) add(value);
    }

    template <class T>
    void add(const T& value) {
        Self& self = static_cast<Self&>(*this);
        if constexpr (std::is_same_v<T, float>) {
            self.put(bits_as<u32>(value + 0.0f), 4);
        } else if constexpr (std::is_same_v<T, double>) {
            self.put(bits_as<u64>(value + 0.0), 8);
        } else if constexpr (std::is_same_v<T, char>) {
            self.put(static_cast<u8>(value), 1);
        } else if constexpr (!std::is_integral_v<T> && !std::is_enum_v<T>) {
            fields(self, value);
        } else if constexpr (sizeof(T) == 4) {
            self.put_short(value);
        } else {
            self.put(static_cast<u64>(value), sizeof(T));
        }
    }
};

class ByteWriter : public FieldSink<ByteWriter> {
public:
    explicit ByteWriter(Buffer<u8>& out) : out_(out) {}

    void put(u64 bits, u32 size) {
        u8* bytes = out_.grow(size);
        for (u32 i = 0; i < size; ++i) bytes[i] = static_cast<u8>(bits >> 8 * i);
    }

    /// A whole number of 32 bits, in one to five bytes: seven bits in each, and the eighth if more follow.
    template <class T>
    void put_short(T value) {
        u64 bits = static_cast<u32>(value);
        if constexpr (std::is_signed_v<T>) bits = folded(value);
        for (; bits >= 128; bits /= 128) out_.push_back(static_cast<u8>(bits | 128));
        out_.push_back(static_cast<u8>(bits));
    }

private:
    Buffer<u8>& out_;
};

class FieldHasher : public FieldSink<FieldHasher> {
public:
    void put(u64 bits, u32 /*size*/) { state_ = mix(state_ + golden_ratio_bits + bits); }
    u64 value() const { return state_; }

    template <class T>
    void put_short(T value) {
        put(static_cast<u64>(value), 4);
    }

private:
    u64 state_ = 0;
};

template <class... Values>
u64 hash_fields(const Values&... values) {
    FieldHasher hasher;
    hasher(values...);
    return hasher.value();
}

/// Past the end, or after a number that is not finite, it reads zeros and is no longer `ok`.
class ByteReader {
public:
    explicit ByteReader(std::span<const u8> bytes) : bytes_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    template <class T>
    T get() {
        T value{};
        read(value);
        return value;
    }

    /// A count of things that each take at least a byte, so that a false one cannot make anything large.
    u32 get_count() {
        const u32 count = get<u32>();
        return require(count <= bytes_.size()) ? count : 0;
    }

    /// A list of bytes, where it lies.
    std::span<const u8> get_bytes() {
        const u32 count = get_count();
        return std::exchange(bytes_, bytes_.subspan(count)).first(count);
    }

    bool require(bool holds) {
        if (!holds) bytes_ = {};
        return ok_ = ok_ && holds;
    }

    bool ok() const { return ok_; }
    bool at_end() const { return bytes_.empty(); }

    /// What `ByteWriter::put` has written.
    u64 take(u32 size) {
        if (!require(size <= bytes_.size())) return 0;
        u64 bits = 0;
        for (u32 i = 0; i < size; ++i) bits |= u64{bytes_[i]} << 8 * i;
        bytes_ = bytes_.subspan(size);
        return bits;
    }

private:
    u32 take_short() {
        u64 bits = 0;
        for (u32 shift = 0; require(shift < 32); shift += 7) {
            const u64 byte = take(1);
            bits |= byte % 128 << shift;
            if (byte < 128) break;
        }
        return require(bits <= none) ? static_cast<u32>(bits) : 0;
    }

    template <class T>
    void read(Buffer<T>& values) {
        values.clear();
        for (u32 count = get_count(); count > 0 && ok_; --count) values.push_back(get<T>());
    }

    template <class T>
    void read(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            using Bits = std::conditional_t<sizeof(T) == 4, u32, u64>;
            value = bits_as<T>(static_cast<Bits>(take(sizeof(T))));
            if (!require(std::isfinite(value))) value = 0;
        } else if constexpr (!std::is_integral_v<T> && !std::is_enum_v<T>) {
            fields(*this, value);
        } else if constexpr (sizeof(T) != 4) {
            value = static_cast<T>(take(sizeof(T)));
        } else if constexpr (std::is_signed_v<T>) {
            value = static_cast<T>(unfolded(take_short()));
        } else {
            value = static_cast<T>(take_short());
        }
    }

    std::span<const u8> bytes_;
    bool ok_ = true;
};

}  // namespace sunder
