#pragma once

#include <bitset>

#include "base/bit_coder.h"
#include "net/inbox.h"
#include "net/outbox.h"
#include "sunder/net.h"

namespace sunder::net {

/// What has become of a packet that needed an answer. One that was given up for lost may still be delivered.
struct Fate {
    u64 packet;
    bool is_delivered;
};

/// One end of a connection: it numbers and acknowledges packets, and carries a reliable stream each way. What follows
/// its share of a packet is its owner's, and is not sent again. Time is counted in calls of `advance`.
class Link {
public:
    /// A packet can be acknowledged until this many more have been sent.
    static constexpr u32 memory = 1024;

    Link(u64 longest_message, u64 inbox_room) : inbox(longest_message, inbox_room) {}

    Outbox outbox;
    Inbox inbox;
    Buffer<Fate> fates;  ///< For its owner to clear.

    void advance();

    u32 ticks_since_heard() const { return now_ - heard_at_; }
    u32 ticks_since_sent() const { return now_ - sent_at_; }
    bool owes_answer() const { return owes_answer_; }
    u64 delivered_bytes() const { return delivered_bytes_; }  ///< Of its stream, in any order.
    LinkStats stats() const;

    /// Starts the next packet and returns its number, which is never 0. It takes from the stream while the packet has
    /// less than `room` bytes, either bulk or the rest.
    u64 begin_packet(BitCoder& coder, u32 room, bool is_bulk);
    void end_packet(const BitCoder& coder, bool needs_answer);

    /// Returns the number of the packet, or 0 if it is to be ignored.
    u64 begin_reading(BitCoder& coder);

    /// Acknowledges it. Until then the sender takes it for lost.
    void end_reading(const BitCoder& coder, u64 packet, bool needs_answer);

private:
    static constexpr u32 most_extents = 3;
    static constexpr u32 longest_history = 256;

    struct Sent {
        u64 packet = 0;
        u32 tick = 0;
        bool is_awaited = false;
        bool is_lost = false;
        std::array<Extent, most_extents> extents{};
    };

    Sent& sent(u64 packet) { return sent_[static_cast<std::size_t>(packet % memory)]; }
    void write_answers(BitCoder& coder);
    void read_answers(BitCoder& coder);
    void note_delivered(u64 packet);
    void note_lost(Sent& own);

    u32 now_ = 0, heard_at_ = 0, sent_at_ = 0;
    LinkStats totals_;

    Buffer<Sent> sent_{memory, {}};
    u64 last_sent_ = 0;
    u64 delivered_bytes_ = 0;
    u64 first_in_doubt_ = 1;
    float round_trip_ = 12, spread_ = 6;  ///< Ticks.

    u64 last_heard_ = 0;
    std::bitset<memory> heard_;  ///< By their age, counted from that one.
    u32 newly_heard_ = 0;
    bool owes_answer_ = false;
    bool had_stream_ = false;  ///< The packet that is being read.
};

}  // namespace sunder::net
