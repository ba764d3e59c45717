#pragma once

#include "matter/matter.h"
#include "matter/surface/plate_maker.h"
#include "sunder/surface.h"

namespace sunder {

/// A number that changes evenly across the plane, by grid units.
struct Gradient {
    double base = 0;
    DVec2 slope{};

    double at(DVec2 point) const { return base + dot(slope, point); }
};

/// A region of a sheet's face that has one material, and attributes that change evenly.
struct Chart {
    MaterialId material = 0;
    std::array<Gradient, 2 * limits::uv_sets> uvs{};  ///< U and V of each set.
    std::array<Gradient, 4> color{Gradient{1}, Gradient{1}, Gradient{1}, Gradient{1}};

    /// Grid units that one unit of the first set's U, and of its V, leads. If those have no area, along X and down Y.
    std::array<DVec2, 2> uv_axes(double unit) const;
};

struct FittingData {
    Vec2 at;
    Mesh mesh;
};

bool is_sound_decal(const Decal& decal);

class SheetShape final : public ShapeData {
public:
    std::unique_ptr<Matter> make_matter() const override;
    std::string_view kind_name() const override { return "surface"; }
    MaterialId highest_material() const override;
    Status write(ByteWriter& writer) const override;
    Status stretch(const Stretch& by, std::string_view own_name, Shape& out) const override;

    /// The last two steps in making one: its matter with its decorations, and then its bounds and its hash.
    Status make_plates(const planar::Figures& figures);
    Status seal(std::string_view own_name);

    SheetMap map;
    Plates plates;

    Buffer<Chart> charts;
    Buffer<Chart> back_charts;  ///< One for each of those, or none if the back is as the front.
    u32 uv_sets = 1;
    bool has_colors = false;
    std::optional<MaterialId> back;
    MaterialId rim = 1;
    float uv_density = 1;

    Motif motif;  ///< Empty if it has none.
    const CustomCutter* cutter = nullptr;
    Buffer<Decal> decals;
    Vector<FittingData> fittings;
};

}  // namespace sunder
