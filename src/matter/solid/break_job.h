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

    struct Neighbour {
        u32 number;
        std::shared_ptr<const Lump> lump;
    };

    /// Of a place in `lumps` with one in `neighbours`.
    struct Contact {
        u32 lump, neighbour;
        std::optional<ContactPatch> patch;
    };

    /// Has it give every lump its hulls, and find their contacts with `neighbours`.
    void work_ahead(double gap) { gap_ = gap; }

    bool is_for(const Lump* lump, const Breakage& breakage) const {
        return lump == lump_.get() && breakage == breakage_;
    }

    Vector<std::shared_ptr<const Lump>> lumps;  ///< Largest first; none if it did not come apart.
    Buffer<InnerBond> bonds;                    ///< By their places in `lumps`.
    Vector<Neighbour> neighbours;
    Buffer<Contact> contacts;

private:
    bool is_slice() const { return breakage_.normal != DVec3{}; }
    Pattern pattern() const;
    void start_run(Workspace& workspace);
    void take_pieces();
    void look_ahead(u32 place, Workspace& workspace);

    std::shared_ptr<const Lump> lump_;
    const PreparedMesh* prepared_;
    const SolidLook& look_;
    Breakage breakage_;
    std::optional<double> gap_;

    PreparedMesh own_prepared_;
    Plane plane_{};
    Pieces pieces_;
    std::optional<FractureRun> run_;
    u32 looked_at_ = 0;  ///< Lumps.
};

}  // namespace sunder
