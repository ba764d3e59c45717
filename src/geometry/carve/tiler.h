#pragma once

#include "geometry/carve/draft.h"

namespace sunder::carve {

/// Makes patches of a draft's faces. A face belongs to the tile that its centroid is in, and a tile with too many is
/// halved. It keeps its memory between calls.
class Tiler {
public:
    /// The draft's carving with its changed patches replaced. It may gather more of them.
    Carving write(Draft& draft);

    /// Some of the draft's faces as one patch, which is not yet finished.
    std::shared_ptr<Patch> patch_of(const Draft& draft, std::span<const u32> faces);

private:
    /// Where a face belongs.
    struct Place {
        u32 tile;
        u32 entry;  ///< `none` if the tile has no patch yet.
    };

    void lay_out(const Box& space);
    u32 deepest_tile_of(const Draft& draft, u32 face) const;
    static Place place_of(const Carving& carving, u32 deepest);
    void list(const Draft& draft, u32 face);
    void open(Draft& draft, u32 entry);
    void write_tile(const Draft& draft, u32 tile, std::span<const u64> items, Carving& out);

    Box space_ = empty_box();
    DVec3 steps_{};  ///< The deepest tiles that a metre has along each axis.
    std::array<u32, 3> levels_{};

    /// For each axis, each byte of a count of steps and each value of that byte: its bits in a tile's number.
    Buffer<u32> spread_;

    Buffer<u64> items_;  ///< The deepest tile of a face, and then its number.
    Buffer<u8> is_open_;
    Buffer<u32> faces_;
    Buffer<u32> numbers_;  ///< For each point of the draft; all `none` between calls.
    Buffer<u32> points_;
};

}  // namespace sunder::carve
