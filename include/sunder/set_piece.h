#pragma once

#include "sunder/asset.h"

// A collapse that was recorded once, and always plays the same. docs/set_pieces.md is its manual.

namespace sunder {

/// One form of one mesh of a recording. A frame is a step of the world.
struct Clip {
    /// The clip's pivot is at `place`, and the clip is turned about it. Poses between two keys are blended.
    struct Key {
        std::uint32_t frame;
        Vec3 place;
        Vec4 rotation;  ///< A unit quaternion.
    };

    Mesh mesh{};  ///< In the set piece's frame. Its materials are among those of `SetPiece::intact`.
    Vec3 pivot{};
    std::uint32_t first_frame = 0;
    std::uint32_t end_frame = 0;  ///< The first in which it is gone.
    Buffer<Key> keys{};           ///< By rising frame. With none it stays where it is.

    SUNDER_API Transform pose(std::uint32_t frame) const;
};

struct SetPiece {
    Asset intact{};  ///< What stands until it is triggered. Its extra bytes are the set piece's.

    /// One or two parts, each with an anchor of its own. The first is there from the trigger on, and the
    /// second from the end.
    Asset aftermath{};

    std::uint32_t frames = 0;  ///< From 1 to 1,000,000.
    std::vector<Clip> clips{};
};

/// Makes the aftermath of closed meshes as they are at the end of a recording: what still stands, and the bodies.
/// Either may be missing; with nothing that stands, the smallest body takes its place. On failure nothing changes.
SUNDER_API Status make_aftermath(const MeshView& standing, std::span<const Mesh> bodies, const Material& material,
                                 Workspace& workspace, Asset& out);

/// Replaces `out` with the bytes of a `.setpiece` file.
SUNDER_API Status write_set_piece(const SetPiece& set_piece, Buffer<std::uint8_t>& out);

/// Checks every count and index, and on failure leaves `out` as it was. Its shapes are named after `name`.
SUNDER_API Status read_set_piece(std::span<const std::uint8_t> bytes, std::string_view name, SetPiece& out);

/// One instance of a set piece. All that it does to a world is to add and remove unbreakable parts, whose `user_data`
/// tell which instance they are of and when it was triggered. So saves and logs hold it, and a player that is made anew
/// finds its place in any world.
class SUNDER_API SetPiecePlayer {
public:
    enum class Phase : std::uint8_t { absent, intact, playing, ended };

    /// `set_piece` must outlive it. `id` tells it from the other instances in the world, and is below 2³⁰.
    SetPiecePlayer(const SetPiece& set_piece, const Transform& placement, std::uint32_t id)
        : set_piece_(&set_piece), placement_(placement), id_(id) {}

    /// Builds it intact. Returns false, and adds nothing, if the world would refuse any of it.
    bool add(World& world);

    /// Makes its shapes known, for a world that is about to load or replay.
    void add_shapes(World& world) const;

    /// Its first frame is the next step. Returns false, and does nothing, unless it is built and still intact, and
    /// the world takes what remains.
    bool trigger(World& world);

    /// Call it before each step: it puts the rubble in place when the time has come. A world that replays a log or
    /// follows another gets that command from there.
    void update(World& world);

    /// Call it after each step, and after a load.
    void observe(const World& world);

    Phase phase() const { return phase_; }
    std::uint32_t frame() const { return frame_; }

    /// While it plays, draw the clips that it shows, with their poses, in place of the parts that it hides.
    bool shows(const Clip& clip) const;
    Transform pose(const Clip& clip) const;
    bool hides(PartId part) const;

private:
    enum class Role : std::uint8_t { intact, remains, rubble };

    PartDef part_for(const PartDef& def, Role role) const;
    bool add_aftermath(World& world, Role role) const;
    std::optional<std::uint64_t> data_of(const World& world, PartId part, Role role) const;
    void find_parts(const World& world);
    std::uint32_t frame_at(std::uint64_t tick) const;

    const SetPiece* set_piece_;
    Transform placement_;
    std::uint32_t id_;

    std::vector<PartId> intact_;
    PartId remains_{}, rubble_{};

    /// These count commands that are still waiting.
    bool is_built_ = false;
    std::optional<std::uint32_t> start_;  ///< The low bits of the tick of frame 0.
    bool has_rubble_ = false;

    Phase phase_ = Phase::absent;
    std::uint32_t frame_ = 0;
};

}  // namespace sunder
