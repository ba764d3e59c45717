#pragma once

#include <optional>

#include "net/extent_set.h"

namespace sunder::net {

/// The receiving end of an Outbox.
class Inbox {
public:
    /// It takes no message above `longest` bytes, and holds at most `room`, which must be more.
    Inbox(u64 longest, u64 room) : longest_(longest), room_(room) {}

    /// The place of the first byte that has not arrived.
    u64 arrived() const { return arrived_.first_gap(0); }

    /// The place of the first message that has not been taken.
    u64 taken() const { return taken_; }

    /// False if it has no room for them now.
    bool put(u64 first, std::span<const u8> bytes);

    /// The next message, if all of it is there. It is valid until `put` or `pop`.
    std::optional<std::span<const u8>> front();
    void pop();

    /// Whether the next message claims to be too long.
    bool is_broken() const { return is_broken_; }

private:
    u64 longest_, room_;
    Buffer<u8> bytes_;
    u64 first_ = 0;  ///< The place of the first of those.
    u64 taken_ = 0;
    u64 front_end_ = 0;
    ExtentSet arrived_;
    bool is_broken_ = false;
};

}  // namespace sunder::net
