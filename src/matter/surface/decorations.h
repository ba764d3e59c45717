#pragma once

#include "base/vector.h"
#include "geometry/polygon/overlay.h"
#include "matter/surface/face_writer.h"

namespace sunder {

/// Makes the geometry of a plate's marks. It keeps its memory between calls.
class DecorationWriter {
public:
    /// `may_recur` says that the plate is likely to be asked for again as it is, which makes its chips worth keeping.
    void write(const SheetShape& shape, const Plate& plate, bool may_recur, Mesh& mesh);

private:
    /// The part of a plate that lies within some rings.
    struct Patch {
        u64 key = 0;
        Buffer<planar::Point> points;
        Buffer<Triangle> triangles;
    };

    void add_decal(const Mark& mark);
    void add_chips(bool is_back, bool may_recur);
    void find_chips(bool is_back, Patch& patch);
    void find_covered(Patch& patch);
    void add_patch(const Patch& patch, const Chart& chart, bool is_back, double lift);
    void add_spike(const Mark& mark);

    const SheetShape* shape_ = nullptr;
    const Plate* plate_ = nullptr;
    Mesh* mesh_ = nullptr;
    planar::Overlay overlay_;
    planar::Figures figures_;
    planar::FigureFiller filler_;
    Buffer<DVec2> ring_, spare_;
    Buffer<planar::Point> points_;
    Patch patch_;
    Vector<Patch> kept_chips_;  ///< By their keys, modulo its size.
};

}  // namespace sunder
