#pragma once

#include "geometry/fracture/fracture_run.h"
#include "matter/solid/lump.h"

namespace sunder {

/// Breaks or slices one lump.
class BreakJob final : public Job {
public:
    /// `prepared` is the lump ready for cutting, or null if that is still to be done. It and `look` must outlive the
    /// job.
    BreakJob(std::shared_ptr<const Lump> lump, const PreparedMesh* prepared, const SolidLook& look,
             const Breakage& breakage);

    double cost() const override;
    double advance(Workspace& workspace) override;
    void work_ahead() override { makes_all_hulls_ = true; }

    bool is_for(const Lump* lump, const Breakage& breakage) const {
        return lump == lump_.get() && breakage == breakage_;
    }

    Vector<std::shared_ptr<const Lump>> lumps;  ///< Largest first; none if it did not come apart.
    Buffer<InnerBond> bonds;                    ///< By their places in `lumps`.

private:
    bool is_slice() const { return breakage_.normal != DVec3{}; }
    Pattern pattern() const;
    void start_run(Workspace& workspace);
    void take_pieces(Workspace& workspace);

    std::shared_ptr<const Lump> lump_;
    const PreparedMesh* prepared_;
    const SolidLook& look_;
    Breakage breakage_;
    bool makes_all_hulls_ = false;

    PreparedMesh own_prepared_;
    Plane plane_{};
    Pieces pieces_;
    std::optional<FractureRun> run_;
};

}  // namespace sunder
