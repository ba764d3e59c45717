#pragma once

#include "base/bytes.h"
#include "geometry/contour/mesh_sampler.h"
#include "matter/grid/clod.h"
#include "sunder/volume.h"

namespace sunder::cells {

/// Untouched terrain, which is worked out whenever it is needed instead of kept. It knows only cells, not metres.
class TerrainSource {
public:
    static constexpr i32 side = 19;

    virtual ~TerrainSource() = default;

    /// Replaces `out` with a cube of samples that are `step` cells apart from `first` on, as if those were its cells.
    /// A sample does not depend on which cube asks for it.
    virtual void sample(Int3 first, i32 step, Values& out) const = 0;

    /// For `read_source`. `extent` is that of the terrain.
    virtual void write(Int3 extent, ByteWriter& writer) const;
};

using SourcePointer = std::shared_ptr<const TerrainSource>;

/// Of a box whose size is in cells. It has a sample outside the box on every side but the bottom.
inline Int3 extent_of_terrain(DVec3 size) {
    return floor_of(size + DVec3{2.01, 1.01, 2.01});
}

/// For a definition that has been checked. Its box begins at sample (1, 0, 1).
SourcePointer source_of_heights(const TerrainDef& def);
SourcePointer source_of_generator(const TerrainDef& def);

/// Of a level for each point of a grid that begins at sample 0.
SourcePointer source_of_levels(const contour::SampleGrid& grid, std::span<const u8> levels);

/// Null, and the reader fails, if the data is bad.
SourcePointer read_source(Int3 extent, ByteReader& reader);

}  // namespace sunder::cells
