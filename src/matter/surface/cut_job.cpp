#include "matter/surface/cut_job.h"

#include "geometry/fracture/workspace.h"
#include "geometry/polygon/clip_ring.h"
#include "matter/material_fields.h"
#include "matter/surface/cut_pattern.h"

namespace sunder {

struct CutRoom {
    CutPattern pattern;
    planar::Overlay overlay;
    planar::Figures figures;
    PlateMaker maker;
    Buffer<planar::Point> ring;
    Buffer<Mark> marks;
};

namespace {

/// Work units.
constexpr double cost_a_cut = 5;
constexpr double cost_a_fragment = 6;
constexpr double cost_a_corner = 0.15;

constexpr u32 corners_a_slice = 500;

/// m².
constexpr double dust_area = 1e-6;

}  // namespace

void CutJob::begin(const SheetShape& shape, const Cut& cut) {
    shape_ = &shape;
    cut_ = lists_.keep(cut);
    cost_ = cost_a_cut + cost_a_corner * count_of(cut_.ring_points);
    if (cut.type <= Cut::Type::burst) cost_ += cost_a_fragment * cut.cutter.fragments;
}

void CutJob::add(u32 number, const std::shared_ptr<const Plate>& plate) {
    numbers_.push_back(number);
    plates_.push_back(plate);
    const double likely = 1.3 * cut_.radius + length(cut_.sweep) + shape_->map.thickness;
    if (cut_.type > Cut::Type::burst || squared_distance(plate->box, cut_.at) <= likely * likely) {
        cost_ += cost_a_corner * count_of(plate->points);
    }
}

void CutJob::clear() {
    numbers_.clear();
    plates_.clear();
    heirs.clear();
    succession.parents.clear();
    succession.heirs.clear();
    succession.first_heir = 0;
    done_ = 0;
}

bool CutJob::is_for(const Cut& cut) const {
    return cut.hash() == cut_.hash();
}

double CutJob::advance(Workspace& workspace) {
    CutRoom& room = workspace.data().scratch.get<CutRoom>();
    if (done_ == 0) {
        const auto struck =
            static_cast<u32>(std::find(numbers_.begin(), numbers_.end(), cut_.struck) - numbers_.begin());
        room.pattern.begin(*shape_, cut_, plates_, *plates_[struck < plates_.size() ? struck : 0]);
    }
    for (u32 corners = 0; done_ < plates_.size() && corners < corners_a_slice; ++done_) {
        const std::size_t before = succession.parents.size();
        cut_plate(done_, room);
        corners += succession.parents.size() != before ? count_of(plates_[done_]->points) : 1;
    }
    return static_cast<double>(done_) / count_of(plates_);
}

void CutJob::cut_plate(u32 index, CutRoom& room) {
    const Plate& plate = *plates_[index];
    room.pattern.turn_to(plate);
    const std::optional<Box> changed = overlay(plate, room);
    const bool is_cut = changed.has_value();
    room.marks.assign(plate.marks);
    for (const Mark& mark : room.pattern.marks()) {
        if (is_cut ? mark.bounds().overlaps(plate.bounds) : mark.belongs_to(plate.figure(), plate.bounds))
            room.marks.push_back(mark);
    }
    if (!is_cut && room.marks.size() == plate.marks.size()) return;

    const u32 first = count_of(heirs);
    if (!is_cut) add_heirs(plate, plate.figure(), 0, room);
    for (u32 figure = 0; is_cut && figure < room.figures.size(); ++figure) {
        add_heirs(plate, room.figures[figure], room.figures.entries[figure].group, room);
    }
    succession.parents.push_back({numbers_[index], {first, count_of(heirs) - first}, changed.value_or(empty_box())});
}

/// Returns where the plate has changed, if it has. Then it has become `room.figures`.
std::optional<Box> CutJob::overlay(const Plate& plate, CutRoom& room) {
    planar::Bounds touched;
    room.overlay.clear();
    for (const CutPattern::Part& ring : room.pattern.rings()) {
        if (!ring.bounds.overlaps(plate.bounds)) continue;
        planar::drop_far_corners(room.pattern.points(ring), plate.bounds, room.ring);
        room.overlay.add_ring(room.ring, ring.winding);
        if (ring.winding.shelter == 0 && room.ring.size() >= 3) touched.add(ring.bounds);
    }
    if (!touched.overlaps(plate.bounds)) return std::nullopt;
    room.overlay.add_figure(plate.figure());
    planar::Figures& figures = room.figures;
    if (!room.overlay.run(CutPattern::rule, figures)) return std::nullopt;
    if (figures.size() == 1) {
        const bool stays_joined = figures.entries[0].group == 0 || cut_.type == Cut::Type::slice;
        if (stays_joined && figures[0].twice_area() == plate.twice_area) return std::nullopt;
    }
    const planar::Bounds& own = plate.bounds;
    const planar::Bounds shared{{greater(touched.min.x, own.min.x), greater(touched.min.y, own.min.y)},
                                {lesser(touched.max.x, own.max.x), lesser(touched.max.y, own.max.y)}};
    return shape_->map.box_of(shared);
}

// The sides of a slice are told apart by the world, as for any kind, and do not count as broken out.
void CutJob::add_heirs(const Plate& parent, const planar::Figure& figure, u32 group, CutRoom& room) {
    const SheetMap& map = shape_->map;
    if (cut_.type == Cut::Type::slice) group = 0;
    const bool is_deeper = group != 0 && cut_.type != Cut::Type::cutout && parent.depth < 0xffff;

    // New scars are for the edge that is left standing.
    const std::span<const Mark> marks = group % 2 == 1 ? parent.marks : std::span<const Mark>(room.marks);
    room.maker.make(map, figure, parent.tile, static_cast<u16>(parent.depth + (is_deeper ? 1 : 0)), marks, heirs);
    while (succession.heirs.size() < heirs.size()) {
        const double area = static_cast<double>(heirs[succession.heirs.size()]->twice_area) / 2 * map.unit * map.unit;
        succession.heirs.push_back({group, group % 2 == 1, area < dust_area});
    }
}

}  // namespace sunder
