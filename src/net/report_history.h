#pragma once

#include "base/memory.h"
#include "net/report.h"

namespace sunder::net {

/// The reports in the latest packets of one connection. Both ends keep one, so that a report can be coded by its
/// difference from any that the receiver has acknowledged.
class ReportHistory {
public:
    /// A base is less than this many packets old. The receiver keeps twice as many, for packets that are overtaken.
    static constexpr u32 oldest_base = 128;

    /// A report to send, and the packet that holds its base, or 0.
    struct Choice {
        Report report;
        u64 base;
    };

    /// Bits that it will take, roughly.
    u32 cost_of(const Choice& choice, u64 packet, u32 tick_rate);

    /// Writes as many of `choices`, which are by rising id, as keep the coder within `room` bytes.
    void write(BitCoder& coder, u64 packet, std::span<const Choice> choices, u32 room, u32 tick_rate);

    /// False if they are malformed or a base is missing.
    bool read(BitCoder& coder, u64 packet, u64 tick, u32 tick_rate);

    /// By rising id; none if it has been forgotten.
    std::span<const Report> reports_in(u64 packet) const;

    /// The packet whose reports are forgotten when those of this one are written, or 0.
    u64 displaced_by(u64 packet) { return entry(packet).packet; }

private:
    struct Entry {
        u64 packet = 0;
        Buffer<Report> reports;
    };

    const Report* find(u64 packet, IslandId id) const;
    Entry& entry(u64 packet) { return entries_[static_cast<std::size_t>(packet % entries_.size())]; }
    bool code(BitCoder& coder, u64 packet, Choice& choice, const Report& last, u32 tick_rate) const;

    Vector<Entry> entries_{2 * oldest_base};
    Buffer<Report> incoming_;
    Buffer<u8> trial_;
};

}  // namespace sunder::net
