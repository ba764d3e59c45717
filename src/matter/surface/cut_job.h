#pragma once

#include "matter/surface/sheet_shape.h"
#include "matter/tiled_matter.h"

namespace sunder {

struct CutRoom;

/// Cuts some plates of one sheet, a few at a time.
class CutJob final : public Job {
public:
    /// Give it the plates next. `shape` must outlive the job; what `cut` refers to is copied.
    void begin(const SheetShape& shape, const Cut& cut);
    void add(u32 number, const std::shared_ptr<const Plate>& plate);

    double cost() const override { return cost_; }
    double advance(Workspace& workspace) override;
    void clear() override;

    bool is_for(const Cut& cut) const;
    std::span<const u32> numbers() const { return numbers_; }
    const Plates& plates() const { return plates_; }

    Plates heirs;
    Succession succession;  ///< With the heirs numbered from 0.

private:
    void cut_plate(u32 index, CutRoom& room);
    std::optional<Box> overlay(const Plate& plate, CutRoom& room);
    void add_heirs(const Plate& parent, const planar::Figure& figure, u32 group, CutRoom& room);

    const SheetShape* shape_ = nullptr;
    Cut cut_;
    CutLists lists_;
    Buffer<u32> numbers_;
    Plates plates_;
    double cost_ = 0;
    u32 done_ = 0;
};

}  // namespace sunder
