#pragma once

#include "base/memory.h"
#include "geometry/contour/field_mesher.h"
#include "geometry/query/contact_patch.h"
#include "matter/grid/form.h"

namespace sunder::cells {

/// The values of a brick's sites, by Form::index_of. The pieces that have come of one piece share them.
struct Values {
    Buffer<u8> levels;      ///< Only terrain has these.
    Buffer<u8> substances;  ///< Empty if all are `substance`.
    Buffer<u8> wear;        ///< Lost health in 255ths. Empty if there is none.
    u8 substance = 0;

    u8 substance_at(u32 index) const { return substances.empty() ? substance : substances[index]; }
    u8 wear_at(u32 index) const { return wear.empty() ? 0 : wear[index]; }

    /// Gives `substances` a value for each site, and takes that back where they are all the same.
    void spread(u32 count);
    void compact();

    /// Copies each, unless it is uniform.
    void set(std::span<const u8> own_substances, std::span<const u8> own_wear);
};

/// What is known of a piece without its sites.
struct Summary {
    static constexpr u32 empty_side = 0;
    static constexpr u32 full_side = 1;

    MassProperties mass;
    Box bounds;
    Int3 brick;
    std::array<u32, 6> sides;  ///< One of the above, or a hash of how it meets that side of its brick.
    bool is_full;
};

/// A piece: sites of one brick that are joined by faces. It is replaced whole and never changed, so a job can read it
/// while the world moves on.
struct Clod {
    Buffer<u64> rows;
    std::shared_ptr<const Values> values;
    Summary summary{};  ///< Not for those of an intact shape, which keeps theirs apart and shares its full ones.

    BitGrid sites(const Form& form) const { return {rows, form.size()}; }

    /// Calls `visit(index)` for each of its voxels or pixels.
    template <class Visit>
    void for_each_cell(const Form& form, Visit visit) const {
        for (u32 row = 0; row < rows.size(); ++row) {
            for (u64 bits = rows[row]; bits != 0;) visit(row * form.size().x + pop_lowest_bit(bits));
        }
    }
};

/// Where two bricks meet, in cells from the corner of that side.
struct Section {
    float area;
    Vec2 centroid;
    Vec3 moments;  ///< Along the side's rows, along its columns, and mixed.
};

/// Of sites that both have there. There must be some.
Section section_of(const Form& form, u32 side, const SideMask& shared);

/// It faces out of `brick`.
ContactPatch patch_of(const Form& form, Int3 brick, u32 side, const Section& section);

SideMask full_side_of(const Form& form, u32 side);

/// The side of the first brick on which the second lies, or `none`.
u32 side_between(Int3 first, Int3 second);

/// The sites and those next to them in the plane of a side of terrain.
SideMask dilated(const SideMask& mask);

/// Of some sites on a side and, for terrain, of the contour around them.
u32 hash_of_side(const Form& form, const Clod& clod, u32 side, const SideMask& mask);

/// Measures pieces. It keeps its memory between calls.
class Surveyor {
public:
    Summary survey(const Form& form, Int3 brick, const Clod& clod);

    /// Of terrain: its positions and indices, with coarse caps on the sides for which `sides` has a bit.
    const Mesh& close(const Form& form, Int3 brick, const Clod& clod, u32 sides = 0x3f);

private:
    void weigh_field(const Form& form, const Clod& clod, Summary& summary);

    contour::FieldMesher mesher_;
    Mesh mesh_;
};

}  // namespace sunder::cells
