#include "base/bit_coder.h"

#include <algorithm>
#include <cmath>

#include "base/steps.h"

namespace sunder {

BitCoder BitCoder::writing(Buffer<u8>& out) {
    out.clear();
    BitCoder coder;
    coder.out_ = &out;
    return coder;
}

BitCoder BitCoder::reading(std::span<const u8> bytes) {
    BitCoder coder;
    coder.in_ = bytes;
    return coder;
}

void BitCoder::truncate(u64 position) {
    position_ = position;
    out_->resize(static_cast<std::size_t>((position + 7) / 8));
    if (position % 8 != 0) out_->back() &= static_cast<u8>(low_bits(position % 8));
}

u64 BitCoder::bits(u64 value, u32 count) {
    if (is_reading() && !require(position_ + count <= u64{8} * in_.size())) return 0;
    value = is_reading() ? 0 : value & low_bits(count);
    for (u32 done = 0; done < count;) {
        const auto used = static_cast<u32>(position_ % 8);
        const u32 taken = std::min(8 - used, count - done);
        if (is_reading()) {
            value |= (u64{in_[static_cast<std::size_t>(position_ / 8)]} >> used & low_bits(taken)) << done;
        } else {
            if (used == 0) out_->push_back(0);
            out_->back() |= static_cast<u8>(value >> done << used);
        }
        done += taken;
        position_ += taken;
    }
    return value;
}

u64 BitCoder::number(u64 value, u32 order) {
    const u64 lifted = value + (u64{1} << order);
    u32 width = order;
    while (flag(lifted >> width > 1) && require(width < 62)) ++width;
    const u64 low = bits(lifted, width);
    return ok_ ? (u64{1} << width) + low - (u64{1} << order) : 0;
}

i64 BitCoder::signed_number(i64 value, u32 order) {
    return unfolded(number(folded(value), order));
}

u32 BitCoder::bounded(u32 value, u32 most, u32 order) {
    const u64 coded = number(value, order);
    return require(coded <= most) ? static_cast<u32>(coded) : 0;
}

u32 BitCoder::near(u32 value, u32 base, u32 order) {
    return stepped(base, signed_number(step_between(base, value), order));
}

// The three share one width.
Int3 BitCoder::near(Int3 value, Int3 base) {
    const u64 x = folded(step_between(base.x, value.x));
    const u64 y = folded(step_between(base.y, value.y));
    const u64 z = folded(step_between(base.z, value.z));
    const u32 width = bounded(static_cast<u32>(std::bit_width(x | y | z)), 32, 2);
    const auto code = [&](u64 own, i32 from) { return stepped(from, unfolded(bits(own, width))); };
    value.x = code(x, base.x);
    value.y = code(y, base.y);
    value.z = code(z, base.z);
    return value;
}

float BitCoder::real(float value) {
    const u32 pattern = bits_as<u32>(value + 0.0f);
    const u32 dropped = flag(pattern % 0x10000 == 0) ? 16 : 0;
    value = bits_as<float>(static_cast<u32>(bits(pattern >> dropped, 32 - dropped) << dropped));
    return require(std::isfinite(value)) ? value : 0;
}

std::span<const u8> BitCoder::bytes(std::span<const u8> values, u64 count) {
    const u64 first = (position_ + 7) / 8;
    if (is_reading() && !require(count <= in_.size() - first)) return {};
    position_ = 8 * (first + count);
    if (is_reading()) return in_.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
    out_->append(values);
    return values;
}

}  // namespace sunder
