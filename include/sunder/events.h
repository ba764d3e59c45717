#pragma once

#include <cstdint>

#include "sunder/barrier.h"
#include "sunder/part.h"
#include "sunder/stress.h"

namespace sunder {

/// A new body. Make it from `World::colliders`.
struct IslandFreed : IslandInfo {
    DVec3 kick;  ///< m/s: the push of the hit that freed it, to add to the velocity that it has inherited.
    std::uint64_t who;
};

/// A body that has lost pieces or had them broken, so its mass and colliders are to be fetched again.
struct IslandChanged {
    IslandId id;
    std::uint64_t who;
};

struct MeshChanged {
    MeshId id;
    bool removed;  ///< Otherwise it is new or different.
};

struct BondBroken {
    PieceId a, b;
    DVec3 at;  ///< World space.
    float area;
    std::uint64_t who;
};

/// A cue for sound and particles.
struct Effect {
    enum class Kind : std::uint8_t {
        hit,        ///< Damage has reached a part.
        exit,       ///< A bullet has come out of one.
        shattered,  ///< A piece of a solid has broken, or a surface has given fragments.
        removed,    ///< Matter has been destroyed; `volume` says how much.
    };
    Kind kind;
    PartId part;
    std::uint32_t material;  ///< Material::id.
    DVec3 at;                ///< World space.
    DVec3 direction;         ///< Unit length: the way that dust flies.
    float energy;            ///< Joules.
    float volume;            ///< m³.
    Cause cause;
};

struct PartChanged {
    PartId id;
    PartState state;
    std::uint64_t who;
};

struct AttachmentChanged {
    AttachmentId id;
    IslandId island;    ///< That it now moves with.
    bool lost_support;  ///< It has left `ground`, or its piece is gone.
    bool piece_is_gone;
};

/// What one step did on balance: something that came and went within it is not listed. Apply the arrays in the order
/// below. It is plain data, so a listener on another thread can keep a copy.
struct Events {
    std::uint64_t tick = 0;
    Buffer<IslandId> islands_removed;  ///< These three are in the order of their ids.
    Buffer<IslandChanged> islands_changed;
    Buffer<IslandFreed> islands_freed;
    Buffer<MeshChanged> meshes_changed;   ///< These two are in the order of their ids.
    Buffer<PartId> colliders_changed;     ///< Whose colliders on `ground` are to be fetched again; they may be none.
    Buffer<BondStrained> bonds_strained;  ///< These three are in the order of their commands.
    Buffer<BondBroken> bonds_broken;
    Buffer<Effect> effects;
    Buffer<PartChanged> parts_changed;
    Buffer<AttachmentChanged> attachments_changed;
    Buffer<Box> bounds_changed;  ///< Around what has changed of `ground`, for navigation and lighting.

    Buffer<OpeningChanged> openings_changed;  ///< In the order of their barriers, then of their ids.
};

struct StepStats {
    std::uint32_t commands_done = 0;
    std::uint32_t commands_waiting = 0;
    std::uint32_t jobs_running = 0;
    std::uint32_t pieces_broken = 0;
    std::uint32_t pieces_searched = 0;  ///< By the search for islands.
    double work = 0;                    ///< Units spent on the calling thread.
    std::uint32_t pieces = 0;           ///< These three are totals after the step; `bodies` leaves `ground` out.
    std::uint32_t bonds = 0;
    std::uint32_t bodies = 0;
    bool is_short_of_memory = false;  ///< See Allocator.
    double plan_ms = 0;               ///< Wall-clock time on the calling thread, waiting for workers included.
    double commit_ms = 0;
    double stress_ms = 0;
    double total_ms = 0;
};

}  // namespace sunder
