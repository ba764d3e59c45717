#pragma once

#include "base/memory.h"
#include "net/extent_set.h"

namespace sunder::net {

/// How far a stream may be sent beyond its first byte that has not arrived.
inline constexpr u32 stream_window = 1 << 19;

/// A long message is shared by the clients that wait for it.
using SharedBytes = std::shared_ptr<const Buffer<u8>>;

/// The sending end of a reliable stream of messages, each of which follows its length.
class Outbox {
public:
    void post(std::span<const u8> message);

    /// A message of `head` and then `bulk`, which is not copied.
    void post(std::span<const u8> head, SharedBytes bulk);

    /// The place after its last byte.
    u64 end() const { return end_; }
    u32 unsent() const { return static_cast<u32>(end_ - sent_); }
    u64 delivered() const { return delivered_.first_gap(0); }

    /// Bytes that it has copied and still holds.
    u64 own_backlog() const { return own_.size() - own_first_; }

    /// What to send next, lost bytes first, and no more than `most`. It is empty if there is nothing.
    Extent next(u32 most) const;
    bool is_bulk(Extent extent) const { return run_at(extent.first).bulk != nullptr; }
    std::span<const u8> bytes_of(Extent extent) const;

    void note_sent(Extent extent);
    void note_delivered(Extent extent);
    void note_lost(Extent extent);

    /// Takes the last `most` bytes that it has sent for lost, unless they are known to have arrived.
    void repeat(u32 most);

private:
    struct Run {
        Extent extent;
        SharedBytes bulk;  ///< Null if its bytes are in `own_`,
        u64 own_place;     ///< from this many bytes after the first that was ever there.
    };

    void add_own(std::span<const u8> bytes);
    void add_length(u64 length);
    const Run& run_at(u64 place) const;
    void forget_delivered();

    Vector<Run> runs_;
    Buffer<u8> own_;
    u64 own_first_ = 0;    ///< In `own_`, of what is still needed.
    u64 own_dropped_ = 0;  ///< From its front.
    u64 end_ = 0;
    u64 sent_ = 0;
    ExtentSet delivered_;
    ExtentSet lost_;
};

}  // namespace sunder::net
