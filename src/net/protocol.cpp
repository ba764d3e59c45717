#include "net/protocol.h"

#include "base/vector.h"
#include "sunder/limits.h"

namespace sunder {

const char* describe(Parting parting) {
    switch (parting) {
        case Parting::left:
            return "the other end has left";
        case Parting::kicked:
            return "the server has dropped this client";
        case Parting::timed_out:
            return "the other end has not answered in time";
        case Parting::restarted:
            return "the session has been restarted";
        case Parting::full:
            return "the server is full";
        case Parting::other_protocol:
            return "the server and the client have different versions of Sunder's protocol";
        case Parting::other_game:
            return "the server and the client have different versions of the game";
        case Parting::other_assets:
            return "the server and the client have different assets";
        case Parting::other_stress:
            return "the server and the client have different settings for stress";
        case Parting::malformed:
            return "a message was malformed";
        case Parting::too_slow:
            return "the client has fallen too far behind";
    }
    return "the connection has ended";
}

namespace net {
namespace {

/// "SNDN", lowest byte first.
constexpr u32 letters = 0x4e444e53;

}  // namespace

void write_greeting(const Greeting& greeting, Buffer<u8>& out) {
    BitCoder coder = BitCoder::writing(out);
    coder.bits(static_cast<u8>(PacketKind::greeting), 8);
    coder.bits(letters, 32);
    coder.bits(greeting.protocol, 32);
    coder.bits(greeting.game_version, 64);
}

std::optional<Greeting> read_greeting(std::span<const u8> packet) {
    BitCoder coder = BitCoder::reading(packet);
    coder.require(coder.bits(0, 8) == static_cast<u8>(PacketKind::greeting));
    coder.require(coder.bits(0, 32) == letters);
    Greeting greeting;
    greeting.protocol = static_cast<u32>(coder.bits(0, 32));
    greeting.game_version = coder.bits(0, 64);
    return coder.ok() ? std::optional(greeting) : std::nullopt;
}

BitCoder begin_packet(PacketKind kind, Session session, Buffer<u8>& out) {
    BitCoder coder = BitCoder::writing(out);
    coder.bits(static_cast<u8>(kind), 8);
    coder.bits(session, 16);
    return coder;
}

void write_farewell(Session session, Parting parting, Buffer<u8>& out) {
    begin_packet(PacketKind::farewell, session, out).bits(static_cast<u8>(parting), 8);
}

Parting read_parting(BitCoder& coder) {
    return static_cast<Parting>(lesser<u64>(coder.bits(0, 8), static_cast<u8>(Parting::too_slow)));
}

void code_beat(BitCoder& coder, Beat& beat, u64 place_near_end) {
    beat.tick = coder.number(beat.tick, 16);
    coder.require(beat.tick < last_tick);
    beat.is_paused = coder.flag(beat.is_paused);
    beat.is_lockstep = coder.flag(beat.is_lockstep);
    if (beat.is_lockstep) beat.stream_end = widened(coder.bits(beat.stream_end, 32), 32, place_near_end);
}

DVec3 code_view(BitCoder& coder, DVec3 view) {
    const auto round = [](double value) {
        return static_cast<i32>(
            round_even(greater<double>(-limits::world_coordinate, lesser<double>(value, limits::world_coordinate))));
    };
    return to_double(coder.near(Int3{round(view.x), round(view.y), round(view.z)}, {}));
}

}  // namespace net
}  // namespace sunder
