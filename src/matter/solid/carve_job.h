#pragma once

#include "geometry/carve/brush.h"
#include "matter/solid/solid_shape.h"
#include "matter/tiled_matter.h"

namespace sunder {

/// Around all that a carve or a cutout can take, in the frame of the shape.
Region region_of(const Cut& cut);

/// Takes a tool out of some pieces of a solid, one convex brush and one piece at a time.
class CarveJob final : public Job {
public:
    struct Victim {
        u32 number;
        std::shared_ptr<const Lump> lump;

        Box changed = empty_box();
        Vector<std::shared_ptr<const Lump>> heirs{};  ///< The largest is first, and alone stays in patches.
    };

    /// `shape` must outlive the job.
    CarveJob(const SolidShape& shape, Vector<Victim> own_victims, const Cut& cut);

    double cost() const override { return cost_; }
    double advance(Workspace& workspace) override;

    bool is_for(const Cut& cut) const { return cut.hash() == cut_hash_; }
    double tolerance() const { return precision_.tolerance; }

    Vector<Victim> victims;

private:
    /// What `advance` keeps in its workspace.
    struct Room;

    void make_brushes(Room& room);
    bool begin_victim(const Victim& victim);
    void carve_lumps(Room& room, u32 step, Victim& victim);
    void end_victim(Room& room, Victim& victim);

    const SolidShape& shape_;
    CutLists lists_;
    Cut cut_;
    u64 cut_hash_;
    carve::Precision precision_{};
    double cost_ = 0;

    u32 steps_done_ = 0;
    std::shared_ptr<const Lump> skin_;  ///< These three are of the victim in hand.
    Buffer<u8> is_cutout_;
    Vector<std::shared_ptr<const carve::Carving>> lumps_;
};

}  // namespace sunder
