#include "net/link.h"

namespace sunder::net {
namespace {

constexpr u32 number_bits = 16;
constexpr u32 place_bits = 22;
constexpr u32 size_bits = 11;

/// Bytes that an extent takes besides its own.
constexpr u32 extent_overhead = 6;

/// Ticks that a timeout is never above, so that false answers cannot put off a resend for long.
constexpr float longest_wait = 120;

}  // namespace

void Link::advance() {
    ++now_;
    const float wait = lesser(round_trip_ + 2 * spread_ + 2, longest_wait);
    for (; first_in_doubt_ <= last_sent_; ++first_in_doubt_) {
        Sent& own = sent(first_in_doubt_);
        if (own.is_awaited && static_cast<float>(now_ - own.tick) <= wait) break;
        note_lost(own);
    }
}

LinkStats Link::stats() const {
    LinkStats stats = totals_;
    stats.backlog = outbox.end() - outbox.delivered();
    stats.round_trip = round_trip_;
    return stats;
}

void Link::note_lost(Sent& own) {
    if (!own.is_awaited || std::exchange(own.is_lost, true)) return;
    for (const Extent extent : own.extents) outbox.note_lost(extent);
    fates.push_back({own.packet, false});
    ++totals_.packets_lost;
}

void Link::note_delivered(u64 packet) {
    Sent& own = sent(packet);
    if (own.packet != packet || !std::exchange(own.is_awaited, false)) return;
    for (const Extent extent : own.extents) {
        if (extent.size() > 0) outbox.note_delivered(extent);
        delivered_bytes_ += extent.size();
    }
    fates.push_back({packet, true});
    const float error = lesser(static_cast<float>(now_ - own.tick), longest_wait) - round_trip_;
    round_trip_ += error / 8;
    spread_ += (std::abs(error) - spread_) / 8;
    totals_.packets_lost -= own.is_lost ? 1 : 0;
}

u64 Link::begin_packet(BitCoder& coder, u32 room, bool is_bulk) {
    Sent& own = sent(++last_sent_);
    note_lost(own);
    if (last_sent_ - first_in_doubt_ >= memory) first_in_doubt_ = last_sent_ - memory + 1;
    own = {last_sent_, now_};
    coder.bits(last_sent_, number_bits);
    write_answers(coder);
    for (Extent& extent : own.extents) {
        const u64 used = coder.position() / 8 + extent_overhead;
        const Extent next = used < room ? outbox.next(static_cast<u32>(room - used)) : Extent{};
        if (next.size() == 0 || outbox.is_bulk(next) != is_bulk) break;
        extent = next;
        coder.flag(true);
        coder.bits(extent.first, place_bits);
        coder.bits(extent.size(), size_bits);
        coder.bytes(outbox.bytes_of(extent), extent.size());
        outbox.note_sent(extent);
    }
    coder.flag(false);
    return last_sent_;
}

void Link::end_packet(const BitCoder& coder, bool needs_answer) {
    Sent& own = sent(last_sent_);
    own.is_awaited = needs_answer || own.extents[0].size() > 0;
    sent_at_ = now_;
    ++totals_.packets_sent;
    totals_.bytes_sent += (coder.position() + 7) / 8;
}

// Each packet is acknowledged about eight times over, so a lost answer seldom causes a resend.
void Link::write_answers(BitCoder& coder) {
    owes_answer_ = false;
    if (!coder.flag(last_heard_ != 0)) return;
    coder.bits(last_heard_, number_bits);
    const u32 eights = lesser(greater(std::exchange(newly_heard_, 0), 1U), longest_history / 8);
    coder.number(eights - 1);
    for (u32 age = 1; age <= 8 * eights; ++age) coder.flag(heard_[age]);
}

void Link::read_answers(BitCoder& coder) {
    if (!coder.flag(false)) return;
    const u64 last = widened(coder.bits(0, number_bits), number_bits, last_sent_);
    const u32 eights = coder.bounded(0, longest_history / 8 - 1) + 1;
    if (!coder.require(last != 0 && last <= last_sent_)) return;
    note_delivered(last);
    for (u32 age = 1; age <= 8 * eights; ++age) {
        if (coder.flag(false) && age < last) note_delivered(last - age);
    }
}

u64 Link::begin_reading(BitCoder& coder) {
    const u64 packet = widened(coder.bits(0, number_bits), number_bits, last_heard_);
    const bool is_stale = packet <= last_heard_ &&
                          (last_heard_ - packet >= memory || heard_[static_cast<std::size_t>(last_heard_ - packet)]);
    if (packet == 0 || is_stale) return 0;
    read_answers(coder);
    had_stream_ = false;
    while (coder.flag(false)) {
        const u64 first = widened(coder.bits(0, place_bits), place_bits, inbox.arrived());
        const std::span<const u8> bytes = coder.bytes({}, coder.bits(0, size_bits));
        if (!coder.ok()) return 0;

        // Even if there is no room for them, the far end is still there.
        heard_at_ = now_;
        if (!inbox.put(first, bytes)) return 0;
        had_stream_ = true;
    }
    return coder.ok() ? packet : 0;
}

void Link::end_reading(const BitCoder& coder, u64 packet, bool needs_answer) {
    if (packet > last_heard_) heard_ <<= static_cast<std::size_t>(lesser<u64>(packet - last_heard_, memory));
    last_heard_ = greater(last_heard_, packet);
    heard_[static_cast<std::size_t>(last_heard_ - packet)] = true;
    ++newly_heard_;
    heard_at_ = now_;
    owes_answer_ = owes_answer_ || needs_answer || had_stream_;
    totals_.bytes_received += (coder.position() + 7) / 8;
}

}  // namespace sunder::net
