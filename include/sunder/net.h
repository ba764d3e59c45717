#pragma once

#include <cstdint>
#include <span>

#include "sunder/part.h"

// What Server and Client share. docs/network.md is their manual.

namespace sunder {

/// The game's own number for the far end of a connection, such as its transport's. 0 is the server.
enum class PeerId : std::uint64_t {};

/// How the motion of a body reaches clients.
enum class Carry : std::uint8_t {
    lockstep,  ///< It does not: their physics is deterministic. Only where it comes to rest is sent.
    snapshot,  ///< They blend between its poses, and need no physics.
    state,     ///< They simulate it, and are corrected as often as the bandwidth allows.
};

/// Why a connection has ended.
enum class Parting : std::uint8_t {
    left,
    kicked,
    timed_out,
    restarted,  ///< The server has loaded a snapshot, or a repair has failed. The client joins again by itself.
    full,
    other_protocol,
    other_game,
    other_assets,
    other_stress,
    malformed,
    too_slow,  ///< It has fallen further behind than ServerDef::max_backlog.
};

/// A static string that names the cause.
SUNDER_API const char* describe(Parting parting);

/// No packet is longer than this many bytes.
inline constexpr std::uint32_t packet_size = 1200;

/// One datagram. It may be lost, repeated or overtaken.
struct Packet {
    PeerId to;
    std::span<const std::uint8_t> bytes;
    bool is_bulk;  ///< It carries a snapshot or a repair, at ServerDef::join_kbps.
};

/// For the game's physics. The world has been told already.
struct Correction {
    IslandId body;
    Motion motion;
    bool is_held;  ///< It rests, or is carried by snapshots: it need not be simulated until its next correction.
};

/// Bytes of the game's own that every peer gets after the same tick, in the same order.
struct Input {
    PeerId from;
    std::span<const std::uint8_t> bytes;
};

/// Totals for one connection. Bytes are those of packets, without the transport's headers.
struct LinkStats {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t packets_sent = 0;
    std::uint64_t packets_lost = 0;  ///< Of those sent that needed an answer.
    std::uint64_t backlog = 0;       ///< Bytes that the far end has yet to acknowledge.
    float round_trip = 0;            ///< Ticks.
};

}  // namespace sunder
