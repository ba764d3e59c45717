#include "net/inbox.h"

#include "net/outbox.h"

namespace sunder::net {
namespace {

/// A whole window of full packets, of which every other is lost, leaves a quarter as many.
constexpr u32 most_gaps = 1024;

/// Bytes. What a snapshot has taken is given back.
constexpr u32 most_idle_room = 1 << 16;

}  // namespace

bool Inbox::put(u64 first, std::span<const u8> bytes) {
    const u64 end = first + bytes.size();
    const u64 next = arrived();
    if (end <= next) return true;
    if (end > next + stream_window || end > taken_ + room_) return false;
    if (first > next && arrived_.extents().size() >= most_gaps) return false;
    first = greater(first, next);
    bytes = bytes.last(static_cast<std::size_t>(end - first));
    if (end - first_ > bytes_.size()) bytes_.resize(static_cast<std::size_t>(end - first_));
    std::copy(bytes.begin(), bytes.end(), bytes_.begin() + (first - first_));
    arrived_.add({first, end});
    return true;
}

std::optional<std::span<const u8>> Inbox::front() {
    const u64 next = arrived();
    u64 length = 0;
    u64 place = taken_;
    for (u32 shift = 0; place < next; shift += 7) {
        const u8 byte = bytes_[static_cast<std::size_t>(place++ - first_)];
        length |= u64{byte % 128U} << shift;
        is_broken_ = length > longest_ || shift > 28;
        if (is_broken_) break;
        if (byte >= 128) continue;
        if (place + length > next) break;
        front_end_ = place + length;
        return std::span<const u8>(bytes_.data() + (place - first_), static_cast<std::size_t>(length));
    }
    return std::nullopt;
}

void Inbox::pop() {
    taken_ = front_end_;
    if (2 * (taken_ - first_) < bytes_.size()) return;
    splice(bytes_, 0, static_cast<std::size_t>(taken_ - first_));
    first_ = taken_;
    if (bytes_.capacity() > most_idle_room + 4 * bytes_.size()) bytes_ = Buffer<u8>(bytes_);
}

}  // namespace sunder::net
