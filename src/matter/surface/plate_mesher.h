#pragma once

#include "matter/surface/face_writer.h"

namespace sunder {

/// Extrudes plates. It keeps its memory between calls.
///
/// Where a plate lies against a neighbour it gets no rim, and both get a corner at each end of that stretch. So tiles
/// of any sizes meet without cracks, and neither has to store the other's corners.
class PlateMesher {
public:
    /// For the renderer. `shared` are the stretches of its borders that neighbours lie against; they are reordered.
    void write(const SheetShape& shape, const Plate& plate, std::span<Border> shared, Mesh& mesh);

    /// A plate by itself, closed, with each corner once on the back and once on the front. Valid until the next call.
    BoundedSurface surface(const SheetMap& map, const planar::Figure& figure, const Box& bounds);

private:
    void add_ring(const Plate& plate, std::span<const planar::Point> ring, std::span<const Border> shared);
    void add_shared_corners(const Border& border, planar::Point from, planar::Point to, std::span<const Border> shared);
    void drop_edges_between_charts();

    Buffer<planar::Point> points_;
    Buffer<planar::Contour> contours_;  ///< Of one chart.
    Buffer<u32> order_;
    Buffer<DirectedEdge> rims_;
    IndexTable table_;
    planar::FigureFiller filler_;

    Buffer<Vec3> positions_;
    Buffer<Triangle> triangles_;
};

}  // namespace sunder
