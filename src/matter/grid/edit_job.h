#pragma once

#include "matter/grid/brush.h"
#include "matter/grid/grid_shape.h"

namespace sunder::cells {

/// The scratch memory of a workspace, for files that need nothing else of it.
Scratch& scratch_of(Workspace& workspace);

/// Cuts or fills some pieces of one island, a few bricks at a time. What it has replaced it keeps for its next heirs,
/// so that digging allocates only to grow.
class EditJob final : public Job {
public:
    /// Give it the pieces next. `shape` must outlive the job; what `cut` refers to is copied.
    void begin(const GridShape& shape, const Cut& cut);

    /// `clod` is null for untouched terrain.
    void add(u32 number, const Summary& summary, std::shared_ptr<const Clod> clod);

    double cost() const override { return cost_; }
    double advance(Workspace& workspace) override;
    void clear() override;

    bool is_for(const Cut& cut) const { return cut.hash() == cut_.hash(); }

    struct Input {
        u32 number;
        Summary summary;
        std::shared_ptr<const Clod> clod;
    };

    /// In the order given.
    const Vector<Input>& inputs() const { return inputs_; }

    Vector<std::shared_ptr<const Clod>> heirs;
    Succession succession;  ///< With the heirs numbered from 0.

private:
    struct Room {
        Brush brush;
        Surveyor surveyor;
        contour::ComponentFinder finder;
        Buffer<u64> rows, other_rows, lump;
        Buffer<DVec3> sites;  ///< Of the chunks.
        Buffer<u16> chunks;   ///< Of each cell that has come loose.
        Buffer<u16> present;
    };

    using ValuesPointer = std::shared_ptr<const Values>;

    void start();
    void cut_piece(u32 input);
    void fill_brick(Int3 brick);
    std::span<const u32> inputs_in(Int3 brick) const;
    const Clod& clod_of(u32 input);
    CellBox sites_in(Int3 brick) const;

    /// One for each lump of `rows`.
    void add_heirs(Int3 brick, std::span<const u64> rows, const ValuesPointer& values, u32 group = 0);
    void add_parent(u32 input, u32 first_heir);
    std::shared_ptr<Clod> spare_clod();
    std::shared_ptr<Values> spare_values();
    std::shared_ptr<Values> copy_of(const Values& values);
    void recycle(std::shared_ptr<const Clod>& clod);

    // These return whether anything has changed, and then have added the heirs.

    bool cut_blocks(Int3 brick, const Clod& clod);
    bool wear_blocks(Int3 brick, const Clod& clod);
    bool fill_blocks(Int3 brick, std::span<const u32> inputs);
    void scatter_sites();
    void add_chunks(Int3 brick, const ValuesPointer& values);

    bool cut_field(Int3 brick, const Clod& clod);
    bool fill_field(Int3 brick, std::span<const u32> inputs);
    void lower_field(Int3 brick, bool keeps_inside, Values& values);
    void wear_field(Int3 brick, Values& values);
    void raise_field(Int3 brick, Values& values);
    void gather_field(Int3 brick, const CellBox& sites, u32 input, Values& values);
    void drop_ghosts(Int3 brick, bool inside, Values& values) const;
    void add_field_heirs(Int3 brick, const Clod& parent, const ValuesPointer& values, u32 group);

    u8 substance() const { return cut_.substance != none ? static_cast<u8>(cut_.substance) : shape_->commonest; }

    const GridShape* shape_ = nullptr;
    Form form_;
    Cut cut_;
    CutLists lists_;
    double cost_ = 0;

    Vector<Input> inputs_;
    Vector<std::shared_ptr<const Clod>> expanded_;  ///< For each input that has no clod, once it is needed.
    Buffer<u32> by_brick_;
    Buffer<Int3> bricks_;  ///< Of a fill.
    u32 done_ = 0;
    Room* room_ = nullptr;

    Vector<std::shared_ptr<Clod>> spare_clods_;
    Vector<std::shared_ptr<Values>> spare_values_;
};

}  // namespace sunder::cells
