#include "net/server/connection.h"

namespace sunder::net {
namespace {

/// Bytes of requests that are held before the client has to wait.
constexpr u32 inbox_room = 4 * limits::request_bytes;

/// A client sends one a tick, and a stall of the network may bunch them.
constexpr u32 most_packets_a_tick = 64;

/// Bytes: a packet with less room has none beyond its headers, and those after the link's take at most so many.
constexpr u32 least_room = 96;
constexpr u32 beat_size = 18;

/// In lockstep each packet repeats so many of the latest bytes, up to a third of its room, until they are acknowledged.
constexpr double most_repeated = 300;

constexpr double bytes_a_kilobit = 125;

/// Bulk goes at twice the rate at which it is arriving, so that a thin line is not flooded, but at least at this.
constexpr double least_join_kbps = 1000;

}  // namespace

Connection::Connection(PeerId own_peer, Session own_session, const Census& census, const ServerDef& def)
    : peer(own_peer),
      session(own_session),
      link(limits::request_bytes, inbox_room),
      reporter(census, own_peer, def.tick_rate),
      request_allowance{def.limits.rate},
      input_allowance{def.limits.input_rate},
      def_(def) {}

void Connection::receive(BitCoder& coder, u64 tick) {
    const u64 packet = ++packets_this_tick_ <= most_packets_a_tick ? link.begin_reading(coder) : 0;
    for (const Fate& fate : link.fates) reporter.note(fate);
    link.fates.clear();
    if (packet == 0) return;
    const std::optional<DVec3> view = coder.flag(false) ? std::optional(code_view(coder, {})) : std::nullopt;
    code_reports(coder, incoming_, tick, limits::owned_bodies);
    if (!coder.ok() || !coder.at_end()) return;
    link.end_reading(coder, packet, false);
    if (packet < last_heard_) return;
    last_heard_ = packet;
    if (view && !is_view_fixed) reporter.view = view;
    if (!incoming_.empty()) own_reports.swap(incoming_);
}

void Connection::send(Beat beat, PacketList& out) {
    link.advance();
    for (const Fate& fate : link.fates) reporter.note(fate);
    link.fates.clear();
    packets_this_tick_ = 0;
    watch_progress();
    if (stage == Stage::opening || parting) return;
    beat.stream_end = link.outbox.end();
    send_usual(beat, out);
    send_bulk(beat, out);
}

void Connection::watch_progress() {
    const u64 delivered = link.outbox.delivered();
    const bool has_advanced = std::exchange(last_delivered_, delivered) != delivered;
    const bool is_stalled = !has_advanced && (delivered < link.outbox.end() || stage < Stage::ready);
    stalled_ticks_ = is_stalled ? stalled_ticks_ + 1 : 0;
    const double patience = patience_of(def_.timeout, def_.tick_rate);
    if (link.ticks_since_heard() > patience) {
        parting = Parting::timed_out;
    } else if (stalled_ticks_ > 2 * patience || link.outbox.own_backlog() > def_.max_backlog) {
        parting = Parting::too_slow;
    }
}

bool Connection::has_next(bool is_bulk) const {
    const Extent next = link.outbox.next(1);
    return next.size() > 0 && link.outbox.is_bulk(next) == is_bulk;
}

bool Connection::has_backlog() const {
    return link.outbox.delivered() < greater(snapshot_end, repair_end) || link.outbox.unsent() > bytes_.left / 2;
}

bool Connection::has_reports() const {
    return stage == Stage::playing && link.outbox.delivered() >= snapshot_end && reporter.has_news();
}

// What can be saved up comes out of the rate, so that no second has more than its share.
void Connection::send_usual(const Beat& beat, PacketList& out) {
    const double a_second = def_.kbps * bytes_a_kilobit;
    const double most =
        greater<double>(1.5 * def_.ticks_a_packet * a_second / (def_.tick_rate + 2 * def_.ticks_a_packet),
                        def_.packet_overhead + 2 * least_room);
    bytes_.grow((a_second - most) / def_.tick_rate, most);
    if (++ticks_since_usual_ < def_.ticks_a_packet) return;

    if (beat.is_lockstep && !has_backlog()) link.outbox.repeat(static_cast<u32>(lesser(most_repeated, most / 3)));
    bool has_to = link.owes_answer() || link.ticks_since_sent() >= idle_ticks || beat.is_paused != was_paused_ ||
                  (beat.is_lockstep && !beat.is_paused) || has_next(false) || has_reports();
    while (has_to && bytes_.left >= def_.packet_overhead + least_room) {
        const auto room = static_cast<u32>(lesser<double>(bytes_.left - def_.packet_overhead, packet_size));
        bytes_.left -= send_packet(beat, room, false, out);
        ticks_since_usual_ = 0;
        was_paused_ = beat.is_paused;
        has_to = room == packet_size && (has_next(false) || has_reports());
    }
}

void Connection::send_bulk(const Beat& beat, PacketList& out) {
    const auto newly = static_cast<double>(link.delivered_bytes() - delivered_bytes_);
    delivered_bytes_ = link.delivered_bytes();
    delivery_ += (newly - delivery_) / 8;
    const double to_bytes = bytes_a_kilobit / def_.tick_rate;
    const double rate = lesser(greater(2 * delivery_, least_join_kbps * to_bytes), def_.join_kbps * to_bytes);
    bulk_bytes_.grow(rate, rate);
    while (bulk_bytes_.left > 0 && has_next(true)) bulk_bytes_.left -= send_packet(beat, packet_size, true, out);
}

/// Returns its size on the wire.
u32 Connection::send_packet(Beat beat, u32 room, bool is_bulk, PacketList& out) {
    Buffer<u8>& bytes = out.add(peer, is_bulk);
    BitCoder coder = begin_packet(PacketKind::data, session, bytes);
    const u64 packet = link.begin_packet(coder, room - beat_size, is_bulk);
    code_beat(coder, beat, beat.stream_end);
    const bool has_any =
        !is_bulk && has_reports() ? reporter.write(coder, packet, room, bytes_.left) : coder.flag(false);
    link.end_packet(coder, has_any);
    return count_of(bytes) + def_.packet_overhead;
}

}  // namespace sunder::net
