#pragma once

#include "base/vector.h"
#include "geometry/polygon/common_part.h"
#include "matter/surface/face_writer.h"

namespace sunder {

/// Makes the geometry of a plate's marks. It keeps its memory between calls.
class DecorationWriter {
public:
    /// `may_recur` says that the plate is likely to be asked for again as it is, which makes its chips worth keeping.
    void write(const SheetShape& shape, const Plate& plate, bool may_recur, Mesh& mesh);

private:
    /// The parts of a plate that lie within each of some rings.
    struct Patch {
        u64 key = 0;
        Buffer<planar::Point> points;
        Buffer<u8> layers;  ///< Of each point.
        Buffer<Triangle> triangles;

        void clear() {
            points.clear();
            layers.clear();
            triangles.clear();
        }
    };

    void add_decal(const Mark& mark);
    void add_chips(bool is_back, bool may_recur);
    void find_chips(bool is_back, Patch& patch);
    void add_covered(std::span<const planar::Point> ring, u32 layer, Patch& patch);
    void add_patch(const Patch& patch, const Chart& chart, bool is_back, double lift);
    void add_spike(const Mark& mark);

    const SheetShape* shape_ = nullptr;
    const Plate* plate_ = nullptr;
    Mesh* mesh_ = nullptr;
    planar::CommonPart common_;
    Triangulator triangulator_;
    Buffer<Triangle> triangles_;
    Buffer<DVec2> ring_, spare_;
    Buffer<planar::Point> points_;
    Patch patch_;
    Vector<Patch> kept_chips_;  ///< By their keys, modulo its size.
};

}  // namespace sunder
