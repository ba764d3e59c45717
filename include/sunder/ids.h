#pragma once

#include <compare>
#include <cstdint>

// Ids are counted up by the commands that make things and are never reused, so they are the same on every machine and
// after a load. One that no longer names anything is harmless: commands ignore it and queries find nothing.

namespace sunder {

/// One destructible thing. 0 is none.
enum class PartId : std::uint32_t {};

/// A box of immovable ground. 0 is none.
enum class AnchorId : std::uint32_t {};

/// A box in which damage is scaled. 0 is none.
enum class ZoneId : std::uint32_t {};

/// Pieces that are joined by bonds: a rigid body in the game's physics, or `ground`.
enum class IslandId : std::uint32_t {};

/// Everything that an anchor holds, taken as one island that never moves.
inline constexpr IslandId ground{0};

/// A connected lump of a part. As one end of a bond it may stand for an anchor: then `part` is 0, and `number` is the
/// anchor's id.
struct PieceId {
    PartId part{};
    std::uint32_t number = 0;
    friend auto operator<=>(const PieceId&, const PieceId&) = default;
};

/// What one part has in one island: the unit in which meshes and colliders are handed out.
struct MeshId {
    PartId part{};
    IslandId island{};

    /// What a part that takes exact cuts has on `ground` is listed in tiles, so that a cut changes little. 0 stands for
    /// all of them.
    std::uint32_t tile = 0;

    friend auto operator<=>(const MeshId&, const MeshId&) = default;
};

/// These are local to one World object, and are not saved. 0 is none.
enum class AttachmentId : std::uint32_t {};
enum class BarrierId : std::uint32_t {};
enum class OpeningId : std::uint32_t {};
enum class PlanId : std::uint32_t {};

}  // namespace sunder
