#pragma once

#include <cstdint>

#include "sunder/ids.h"
#include "sunder/math.h"

// Things that fall under their own weight. docs/stress.md is the manual.

namespace sunder {

enum class StressMode : std::uint8_t {
    off,          ///< Whatever is connected to an anchor stands.
    physical,     ///< The materials' strengths as given.
    as_authored,  ///< Besides, each bond of a new part is made at least 1.5 times as strong as its load as built.
};

/// Failures are commands, so only one of the worlds that share a sequence of commands may judge.
enum class StressRole : std::uint8_t {
    judge,    ///< Solves, and breaks what is overloaded.
    observe,  ///< Solves, and changes nothing.
    follow,   ///< Leaves it to another world: a client, or a replay.
};

struct StressDef {
    StressMode mode = StressMode::off;
    StressRole role = StressRole::judge;
    Vec3 gravity{0, -9.81f, 0};  ///< m/s².
    float least_body = 0.5f;     ///< Metres. A body that is shorter than this is never analysed.
    std::uint32_t rounds = 4;    ///< How many times failure can spread in one step.
};

/// A force from the game, in world space.
struct Load {
    DVec3 at;
    DVec3 force;  ///< Newtons.
    IslandId island = ground;
    float search = 0.15f;  ///< Metres. It acts on the nearest piece of the island within this, or on nothing.
};

enum class Failure : std::uint8_t { tension, compression, shear };

/// What crosses a bond, a part of a wide bond, or a section inside one piece. In the rest frame.
struct BondStress {
    PieceId a, b;  ///< `b` may stand for an anchor. They are equal inside a piece.
    DVec3 at;
    Vec3 normal;  ///< From a toward b.
    float area;
    DVec3 force;   ///< Newtons, that b puts on a.
    DVec3 moment;  ///< N m, about `at`.
    float usage;   ///< The share of its strength that is in use. It is overloaded above 1.
    Failure mode;  ///< That it is nearest to.
};

/// What an anchor puts on all that it holds.
struct Reaction {
    AnchorId anchor;
    DVec3 at;  ///< The middle of the contact area.
    DVec3 force;
    DVec3 moment;  ///< About `at`.
};

/// A cue for creaks and dust: an overloaded bond has worn a little more, or has cracked and still bears compression.
struct BondStrained {
    PieceId a, b;
    DVec3 at;     ///< World space.
    float usage;  ///< It gives way at 2.
    bool has_cracked;
    std::uint32_t material;  ///< Material::id.
    std::uint64_t who;
};

}  // namespace sunder
