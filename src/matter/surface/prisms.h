#pragma once

#include "geometry/polygon/convex_parts.h"
#include "geometry/polygon/overlay.h"
#include "matter/surface/plate.h"
#include "sunder/part.h"

namespace sunder {

/// Makes the colliders for movement: a few convex prisms on a simplified outline. It keeps its memory between calls.
class PrismMaker {
public:
    /// Reorders `plates`, which are of one island.
    void write(const SheetMap& map, std::span<const Plate*> plates, Colliders& out);

private:
    bool write_one_hull(std::span<const Plate* const> plates);
    void unite(std::span<const Plate* const> plates);
    void add_whole_tiles();
    void write_simplified(const planar::Figure& figure);
    bool is_small_hole(std::span<const planar::Point> ring) const;
    void add_prisms(std::span<const planar::Point> polygon);

    const SheetMap* map_ = nullptr;
    Colliders* out_ = nullptr;
    planar::Overlay overlay_;
    planar::Figures united_, simplified_;
    planar::ConvexSplitter splitter_;
    Buffer<u32> tiles_, stack_;
    Buffer<planar::Point> points_, ring_;
    Buffer<Range> polygons_;
};

}  // namespace sunder
