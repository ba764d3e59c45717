#pragma once

#include <algorithm>
#include <array>

#include "base/bit_coder.h"
#include "base/vector.h"

namespace sunder::net {

/// The values that a coder has seen last, latest first, so that one of them costs only its place.
template <class T, u32 Most>
class Recent {
public:
    /// `spell(value)` codes one that is not among them, and returns it.
    template <class Spell>
    T& code(BitCoder& coder, const T& value, Spell spell) {
        const T* found = std::find(values_.data(), values_.data() + count_, value);
        u32 place = coder.bounded(static_cast<u32>(found - values_.data()), count_);
        if (place == count_) {
            count_ = lesser(count_ + 1, Most);
            place = count_ - 1;
            values_[place] = spell(value);
        }
        std::rotate(values_.begin(), values_.begin() + place, values_.begin() + place + 1);
        return values_[0];
    }

private:
    std::array<T, Most> values_{};
    u32 count_ = 0;
};

}  // namespace sunder::net
