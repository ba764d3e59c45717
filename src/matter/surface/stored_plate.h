#pragma once

#include "matter/surface/sheet_shape.h"

namespace sunder {

void write_plate(const Plate& plate, ByteWriter& writer);

/// Reads the plates of a snapshot, which may have been made up. It keeps its memory between calls.
class PlateLoader {
public:
    /// Null, with the reader failed, unless it is a plate that the rest of the code can rely on.
    std::shared_ptr<const Plate> load(const SheetShape& shape, ByteReader& reader);

private:
    PlateView read(ByteReader& reader);
    bool has_sound_figure(const SheetShape& shape, const PlateView& plate);

    Buffer<planar::Point> points_;
    Buffer<planar::Contour> contours_;
    Buffer<Mark> marks_;
    planar::Overlay overlay_;
    planar::Figures figures_;
};

}  // namespace sunder
