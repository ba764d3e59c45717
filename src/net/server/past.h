#pragma once

#include "world/world_data.h"

namespace sunder::net {

/// What has changed in the last ticks, which is enough to see the world as it was. Pieces never change and islands only
/// split, so that is the pieces that have gone, which are kept alive, and the poses that bodies have had.
class Past {
public:
    Past(WorldData& world, u32 ticks);
    Past(const Past&) = delete;
    Past& operator=(const Past&) = delete;
    ~Past();

    /// Call it after each step.
    void begin_tick();

    /// Nothing can be seen from before now.
    void forget();

    void note_move(const Body& body);

    /// Turns to that tick, or the nearest that it has, which it returns. The rest are about that one.
    u64 look_at(u64 tick);

    /// The pose then of the island that one of now was a part of.
    Frame frame_of(IslandId island) const;

    std::optional<RayHit> cast_ray(const Ray& ray, double range);

private:
    struct Pose {
        IslandId body;
        u32 order;
        Transform pose;
    };

    /// What has happened after one tick, and until the end of the next.
    struct Moment {
        u32 parts = 0;
        Trail trail;
        Buffer<Pose> poses;
    };

    struct Suspect {
        double distance;
        PieceId piece;
        IslandId island;
        const KeptPiece* kept;  ///< Null if it is still there.
    };

    Moment& moment(u64 tick) { return moments_[static_cast<std::size_t>(tick % moments_.size())]; }
    bool was_there(PieceId piece) const;
    void find_suspects(const Ray& ray, double range);
    std::optional<RaySpan> trace(const Suspect& suspect, const Ray& ray);

    WorldData& world_;
    Vector<Moment> moments_;
    u64 first_ = 0, last_ = 0;

    u64 seen_ = 0;
    bool are_poses_current_ = false;
    IslandId first_unknown_{};
    u32 parts_ = 0;
    Buffer<Pose> poses_;         ///< By body; only of those that have moved or gone since.
    Buffer<PieceId> first_new_;  ///< Sorted: for each part that has changed, the numbers that it has used.
    Buffer<Suspect> suspects_;
};

}  // namespace sunder::net
