#pragma once

#include <algorithm>

#include "base/splice.h"

namespace sunder {

/// An index for each of some numbers, which is quickest if they are added in rising order. Its size follows those that
/// are left, not those that there have been.
class NumberTable {
public:
    /// Empties it. The numbers below `direct` are found without a search, and always take room.
    void reset(u32 direct) {
        values_.assign(direct, none);
        numbers_.clear();
        direct_ = direct;
        erased_ = 0;
    }

    /// `none` if it is not there.
    u32 operator[](u32 number) const {
        const u32 place = place_of(number);
        return place != none ? values_[place] : none;
    }

    void add(u32 number, u32 value) {
        if (number < direct_) {
            values_[number] = value;
            return;
        }
        if (!numbers_.empty() && number <= numbers_.back()) return add_again(number, value);
        if (2 * erased_ > numbers_.size()) close_up();
        numbers_.push_back(number);
        values_.push_back(value);
    }

    /// Safe in a loop over the table.
    void erase(u32 number) {
        values_[place_of(number)] = none;
        erased_ += number >= direct_ ? 1 : 0;
    }

    /// The indices in the order of their numbers, with `none` in places.
    const u32* begin() const { return values_.begin(); }
    const u32* end() const { return values_.end(); }

private:
    u32 place_of(u32 number) const {
        if (number < direct_) return number;
        if (numbers_.empty()) return none;

        // The latest are asked for most, and follow each other.
        const u32 age = numbers_.back() - number;
        if (age < numbers_.size() && numbers_[numbers_.size() - 1 - age] == number) return count_of(values_) - 1 - age;
        u32 place = 0;
        for (u32 count = count_of(numbers_); count > 1; count -= count / 2) {
            place += numbers_[place + count / 2] <= number ? count / 2 : 0;
        }
        return numbers_[place] == number ? direct_ + place : none;
    }

    void add_again(u32 number, u32 value) {
        const auto place =
            static_cast<u32>(std::lower_bound(numbers_.begin(), numbers_.end(), number) - numbers_.begin());
        if (numbers_[place] == number) {
            assert(values_[direct_ + place] == none);
            values_[direct_ + place] = value;
            --erased_;
        } else {
            insert_at(numbers_, place, number);
            insert_at(values_, direct_ + place, value);
        }
    }

    void close_up() {
        u32 kept = 0;
        for (u32 place = 0; place < numbers_.size(); ++place) {
            numbers_[kept] = numbers_[place];
            values_[direct_ + kept] = values_[direct_ + place];
            kept += values_[direct_ + place] != none ? 1 : 0;
        }
        numbers_.resize(kept);
        values_.resize(direct_ + kept);
        erased_ = 0;
    }

    Buffer<u32> values_;
    Buffer<u32> numbers_;  ///< Of the values from `direct_` on.
    u32 direct_ = 0;
    u32 erased_ = 0;
};

}  // namespace sunder
