#pragma once

#include "net/protocol.h"
#include "sunder/stress.h"
#include "world/saving/shape_library.h"

// The layouts of the messages of the reliable streams, after their kind.

namespace sunder::net {

/// What a client must agree with before it is sent the world.
struct Welcome {
    u32 tick_rate = 0;
    bool grades_bonds = false;  ///< Stress is `as_authored`, which every peer works out as parts are built.
    Vec3 gravity{};
    Buffer<char> level;
    Vector<ShapeName> shapes;
};

void code_welcome(BitCoder& coder, Welcome& welcome);

/// A frame holds the commands of one tick, each after a set bit, and then its inputs and reports.
struct FrameHead {
    bool starts_over = false;  ///< Nothing in it is coded by what has gone before.
    u64 tick = 0;
};

void code_frame_head(BitCoder& coder, FrameHead& head, u64 tick_before);

/// `last` is the sender of the input before.
void code_input(BitCoder& coder, Input& input, PeerId last);

/// An approval comes just before the frame that holds its command.
struct Ruling {
    u32 request = 0;
    bool is_approved = false;
    u32 command = none;  ///< Its place in that frame, or `none` for a claim.
};

/// `requests` is the number of the reader's last.
void code_ruling(BitCoder& coder, Ruling& ruling, u32 requests);

/// Part 0 stands for all that is of no part.
struct PartHash {
    PartId part;
    u32 hash;
};

void code_hashes(BitCoder& coder, Buffer<PartHash>& hashes);
void code_parts(BitCoder& coder, Buffer<PartId>& parts);

/// The head of a request for damage, whose command has one target: `ground`, which is world space.
struct Aim {
    u64 tick = 0;
    std::optional<IslandId> only;  ///< The island that an impact or a fill names.
};

/// A client's tick is sent as its lowest bits.
u64 code_tick(BitCoder& coder, u64 tick, u64 near);
void code_aim(BitCoder& coder, Aim& aim, u64 near_tick);

inline IslandId code_body(BitCoder& coder, IslandId body) {
    return IslandId{coder.bounded(static_cast<u32>(body), none, 8)};
}

}  // namespace sunder::net
