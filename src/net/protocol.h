#pragma once

#include <optional>

#include "base/bit_coder.h"
#include "base/vector.h"
#include "sunder/limits.h"
#include "sunder/net.h"

// The outer layout of packets, and the kinds of messages. docs/formats.md gives the rest.

namespace sunder::net {

inline constexpr u32 protocol_version = 1;

inline constexpr u32 most_parts_a_check = 16;
inline constexpr u32 most_parts_a_repair = 64;
inline constexpr u64 last_tick = u64{1} << 48;

/// Ticks between packets when there is nothing to say.
inline constexpr u32 idle_ticks = 15;

/// Ticks of silence after which the far end is given up.
inline double patience_of(float timeout, u32 tick_rate) {
    return greater(double{timeout} * tick_rate, 4.0 * idle_ticks);
}

/// The first byte. A greeting and a farewell stay as they are in every version, so that a refusal is understood.
enum class PacketKind : u8 { greeting = 'G', farewell = 'F', opening = 'O', data = 'D' };

struct Greeting {
    u32 protocol = protocol_version;
    u64 game_version = 0;
};

/// What follows a packet's kind, unless it is a greeting. A farewell of session 0 answers a greeting.
using Session = u16;

enum class ToClient : u8 { frame, verdict, check, owner, welcome, snapshot, repair };
enum class ToServer : u8 { damage, input, claim, release, ready, repair };

template <class Kind>
Kind code_kind(BitCoder& coder, Kind kind = {}) {
    return static_cast<Kind>(coder.bounded(static_cast<u8>(kind), 255));
}

void write_greeting(const Greeting& greeting, Buffer<u8>& out);
std::optional<Greeting> read_greeting(std::span<const u8> packet);

void write_farewell(Session session, Parting parting, Buffer<u8>& out);

/// Returns a coder that goes on after the kind and the session.
BitCoder begin_packet(PacketKind kind, Session session, Buffer<u8>& out);

/// The rest of a farewell.
Parting read_parting(BitCoder& coder);

/// What a server says in each packet, between the link's share and the reports.
struct Beat {
    u64 tick = 0;
    bool is_paused = false;
    bool is_lockstep = false;
    u64 stream_end = 0;  ///< In lockstep: all commands up to that tick lie before this place in the stream.
};

void code_beat(BitCoder& coder, Beat& beat, u64 place_near_end);

/// To a metre.
DVec3 code_view(BitCoder& coder, DVec3 view);

}  // namespace sunder::net
