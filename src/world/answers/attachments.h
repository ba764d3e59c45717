#pragma once

#include "sunder/events.h"
#include "world/lookup.h"

namespace sunder {

/// Things of the game's that hang on pieces. One is known by a point of a part's matter, so whatever piece holds that
/// point after a break, a reset or a load is its piece, and no command need know of it.
class Attachments {
public:
    /// `at` is in world space. Returns 0 if no piece is within `search` of it.
    AttachmentId add(const State& state, DVec3 at, double search);
    void remove(AttachmentId id);

    /// `none` if the attachment or its piece is gone.
    u32 node_of(const State& state, AttachmentId id) const;

    /// Looks again at those on the parts whose meshes have changed, and fills `events.attachments_changed`.
    void update(const State& state, Events& events);

private:
    struct Attachment {
        AttachmentId id;
        PieceId piece;
        DVec3 point;  ///< In the rest frame.
        IslandId island;
        bool is_gone;
        IslandId first_unknown;  ///< When `island` was last looked at.
    };

    struct Nearest {
        u32 node = none;
        DVec3 point{};
        double distance = 0;
    };

    u32 find_holder(const State& state, const Attachment& attachment);
    void find_nearest(const State& state, std::span<const u32> nodes, DVec3 point, Nearest& nearest);

    Buffer<Attachment> attachments_;  ///< In the order of their ids.
    u32 made_ = 0;
    Buffer<u32> related_;
    PieceFinder finder_;
    SurfaceRoom room_;
};

}  // namespace sunder
