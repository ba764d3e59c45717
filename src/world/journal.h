#pragma once

#include "sunder/events.h"
#include "world/trail.h"

namespace sunder {

/// Collects what commands do, and turns it into the net events of a step.
class Journal {
public:
    /// Call these three before the change that they note.
    void touch_mesh(const State& state, MeshId id);
    void touch_meshes(const State& state, u32 node);
    void touch_part(const State& state, PartId part, u64 who);

    /// Since the last events. One may count more than once.
    u32 meshes_touched() const { return count_of(meshes_); }

    void touch_body(Body& body, u64 who);
    void remove_body(const Body& body);

    /// Has the game go on with a body that was removed since the last events, and has come back just as it was.
    void revive_body(Body& body);

    /// Around what one command has changed of `ground`.
    void touch_ground(const Box& bounds) { enclose(ground_bounds_, bounds); }
    void end_command();

    /// Moves everything into `out`, which loses what it held.
    void publish(State& state, Events& out);

    Trail* trail = nullptr;  ///< If there is one, commands leave in it what they change.

    Buffer<BondStrained> bonds_strained;
    Buffer<BondBroken> bonds_broken;
    Buffer<Effect> effects;

private:
    struct MeshNote {
        MeshId id;
        u32 order;
        bool existed;
    };

    struct PartNote {
        PartId id;
        u32 order;
        PartState before;
        u64 who;
    };

    bool exists(const State& state, MeshId id);
    void publish_bodies(State& state, Events& out);
    void publish_meshes(State& state, Events& out);
    void publish_parts(const State& state, Events& out);

    Buffer<MeshNote> meshes_;
    Buffer<PartNote> parts_;
    Buffer<IslandId> touched_bodies_;
    Buffer<IslandId> removed_bodies_;
    Buffer<u32> numbers_;
    Buffer<u32> tiles_;
    Buffer<Box> bounds_;
    Box ground_bounds_ = empty_box();
};

}  // namespace sunder
