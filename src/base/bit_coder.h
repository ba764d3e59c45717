#pragma once

#include "base/integers.h"
#include "sunder/math.h"

namespace sunder {

/// Writes or reads a string of bits, lowest first. Each call takes the value to write, which a reader ignores, and
/// returns the value that the bits hold. So a layout is spelled out once: `x = coder.bits(x, 5)`.
///
/// Past the end a reader gives zeros and is no longer `ok`.
class BitCoder {
public:
    /// Empties `out`.
    static BitCoder writing(Buffer<u8>& out);
    static BitCoder reading(std::span<const u8> bytes);

    bool is_reading() const { return out_ == nullptr; }
    bool ok() const { return ok_; }
    bool require(bool holds) { return ok_ = ok_ && holds; }

    /// In bits.
    u64 position() const { return position_; }

    /// Whether a reader has nothing left but the padding of its last byte.
    bool at_end() const { return (position_ + 7) / 8 == in_.size(); }

    /// Takes back what has been written from `position` on.
    void truncate(u64 position);

    /// The lowest `count` bits, up to 64.
    u64 bits(u64 value, u32 count);
    bool flag(bool value) { return bits(value ? 1 : 0, 1) != 0; }

    /// Below 2⁶², by the exponential Golomb code: numbers below 2^`order` take `order` + 1 bits, and each doubling two
    /// more.
    u64 number(u64 value, u32 order = 0);
    i64 signed_number(i64 value, u32 order = 0);

    /// The same, but a reader fails at one above `most`.
    u32 bounded(u32 value, u32 most, u32 order = 0);

    /// As its difference from `base`. Both wrap around.
    u32 near(u32 value, u32 base, u32 order = 0);
    Int3 near(Int3 value, Int3 base);

    /// A finite one. It takes 17 bits if it has 8 significant bits or fewer, and otherwise 33.
    float real(float value);

    /// From the next whole byte on. A reader returns `count` bytes where they lie, or none.
    std::span<const u8> bytes(std::span<const u8> values, u64 count);

    /// The same after their count.
    std::span<const u8> counted_bytes(std::span<const u8> values) { return bytes(values, number(values.size(), 4)); }

private:
    Buffer<u8>* out_ = nullptr;
    std::span<const u8> in_;
    u64 position_ = 0;
    bool ok_ = true;
};

/// The number nearest to `expected` whose lowest `count` bits are `low`, and which is not negative.
inline u64 widened(u64 low, u32 count, u64 expected) {
    const u64 span = u64{1} << count;
    const u64 ahead = (low - expected) & (span - 1);
    return ahead < span / 2 || expected + ahead < span ? expected + ahead : expected + ahead - span;
}

}  // namespace sunder
