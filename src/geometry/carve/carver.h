#pragma once

#include "geometry/carve/parter.h"
#include "geometry/carve/simplifier.h"
#include "geometry/carve/subtractor.h"
#include "geometry/carve/tiler.h"

namespace sunder::carve {

struct CarveDef {
    Precision precision{};
    std::span<const u8> is_cutout{};  ///< As in Subtractor.

    /// Whether a crowded region is simplified. The brushes of one tool must fit each other, so they leave it for last.
    bool thins = true;
};

/// The stages of a carve: subtract, tidy, thin, part and tile. It keeps its memory between calls.
class Carver {
public:
    /// Appends the lumps that the brush leaves of `carving`, and returns the bounds of what has changed. If those are
    /// empty the brush has missed, and nothing is appended.
    Box subtract(const Carving& carving, const Brush& brush, const CarveDef& def, Vector<Carving>& lumps);

    /// The same for simplifying alone, around `box`.
    Box thin(const Carving& carving, const Box& box, const CarveDef& def, Vector<Carving>& lumps);

private:
    Box begin(const Carving& carving, const Box& box, const Precision& precision);
    void finish(const Box& region, const Precision& precision, Vector<Carving>& lumps);

    Draft draft_;
    Subtractor subtractor_;
    Simplifier simplifier_;
    Parter parter_;
    Tiler tiler_;
    Groups loose_;
};

}  // namespace sunder::carve
