#pragma once

#include "base/integers.h"
#include "sunder/pieces.h"

namespace sunder {

template <class T>
std::span<const T> part_of(const Buffer<T>& buffer, Range range) {
    assert(range.first + range.count <= buffer.size());
    return {buffer.data() + range.first, range.count};
}

template <class T>
std::span<T> part_of(Buffer<T>& buffer, Range range) {
    assert(range.first + range.count <= buffer.size());
    return {buffer.data() + range.first, range.count};
}

/// From `first` to the end of `buffer`.
template <class T>
Range range_since(u32 first, const Buffer<T>& buffer) {
    return {first, count_of(buffer) - first};
}

inline u32 end_of(Range range) {
    return range.first + range.count;
}

/// Lists of the numbers below some count, one list for each label, each in rising order.
class Groups {
public:
    template <class LabelOf>
    void build(u32 count, u32 labels, LabelOf label_of) {
        starts_.assign(labels + 2, 0);
        members_.resize(count);
        if (labels == 1) {
            starts_[1] = count;
            for (u32 i = 0; i < count; ++i) members_[i] = i;
            return;
        }
        for (u32 i = 0; i < count; ++i) ++starts_[label_of(i) + 2];
        for (u32 label = 0; label < labels; ++label) starts_[label + 2] += starts_[label + 1];
        for (u32 i = 0; i < count; ++i) members_[starts_[label_of(i) + 1]++] = i;
    }

    u32 size() const { return count_of(starts_) - 2; }
    std::span<const u32> operator[](u32 label) const { return part_of(members_, range(label)); }
    std::span<u32> operator[](u32 label) { return part_of(members_, range(label)); }

private:
    Range range(u32 label) const { return {starts_[label], starts_[label + 1] - starts_[label]}; }

    Buffer<u32> starts_;
    Buffer<u32> members_;
};

}  // namespace sunder
