#pragma once

#include "net/command_codec.h"
#include "net/messages.h"
#include "net/packet_list.h"
#include "net/server/reporter.h"

namespace sunder::net {

/// A supply that grows with each tick, up to a limit.
struct Allowance {
    double left = 0;

    void grow(double amount, double most) { left = lesser(left + amount, most); }
};

/// A server's end of one client, and the pace of what is sent to it.
class Connection : public Allocated {
public:
    enum class Stage : u8 {
        opening,   ///< It is answered only as often as it asks, since its address may be false.
        welcomed,  ///< It is comparing its assets.
        ready,     ///< It waits for a snapshot.
        playing,   ///< It is sent the stream from that on.
    };

    Connection(PeerId own_peer, Session own_session, const Census& census, const ServerDef& def);

    const PeerId peer;
    const Session session;
    Stage stage = Stage::opening;
    Link link;
    Reporter reporter;
    std::optional<Parting> parting;  ///< It is dropped at the next chance.
    bool is_view_fixed = false;
    u64 snapshot_end = 0;  ///< In the stream.

    // Its requests.
    CommandCodec codec;
    u32 requests = 0;
    u32 waiting_requests = 0;  ///< In the world's queue.
    Allowance request_allowance, input_allowance;
    Buffer<PartId> wanted_parts;
    u32 ticks_since_repair = 0;
    u64 repair_end = 0;

    Buffer<IslandId> owned;
    Buffer<Report> own_reports;  ///< The latest that it has sent of those.

    /// Reads the rest of a data packet.
    void receive(BitCoder& coder, u64 tick);

    /// Takes one tick, and sets `parting` if it has gone silent or fallen behind.
    void send(Beat beat, PacketList& out);

private:
    void send_bulk(const Beat& beat, PacketList& out);
    void send_usual(const Beat& beat, PacketList& out);
    u32 send_packet(Beat beat, u32 room, bool is_bulk, PacketList& out);
    bool has_next(bool is_bulk) const;
    bool has_backlog() const;
    bool has_reports() const;
    void watch_progress();

    const ServerDef& def_;
    Allowance bytes_, bulk_bytes_;
    double delivery_ = 0;  ///< Bytes a tick that it has acknowledged lately.
    u64 delivered_bytes_ = 0;
    u32 ticks_since_usual_ = 0;
    bool was_paused_ = false;

    u32 packets_this_tick_ = 0;
    u64 last_heard_ = 0;
    u64 last_delivered_ = 0;
    u32 stalled_ticks_ = 0;
    Buffer<Report> incoming_;
};

}  // namespace sunder::net
