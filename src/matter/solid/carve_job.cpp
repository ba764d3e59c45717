#include "matter/solid/carve_job.h"

#include <algorithm>

#include "geometry/carve/carver.h"
#include "geometry/fracture/workspace.h"

namespace sunder {
namespace {

/// The tolerance is the lesser of these shares of the material's least size and of the shape's longest side.
constexpr double tolerance_of_least_size = 1.0 / 4;
constexpr double tolerance_of_shape = 1.0 / 128;

/// Of the largest coordinate: a few of a float's last bits.
constexpr double rounding = 0x1p-21;

/// Work units.
constexpr double cost_a_brush = 60;
constexpr double cost_a_ring_corner = 40;
constexpr double cost_a_near_face = 0.3;
constexpr double cost_a_new_face = 0.8;

// A tool is rounded to floats in the rest frame, where it may be much further from the origin than in the shape's.
carve::Precision precision_of(const Box& bounds, const Cut& cut) {
    const double own = largest(max(abs(bounds.min), abs(bounds.max)));
    const double tolerance =
        greater(lesser(cut.least_size * tolerance_of_least_size, largest(size_of(bounds)) * tolerance_of_shape),
                32 * rounding * own);
    const double tool = cut.type == Cut::Type::carve ? lesser(largest(cut.half_size), 8 * own) : 0;
    return {lesser(rounding * (greater(own, tool) + largest(abs(cut.placement.origin))), tolerance / 32), tolerance};
}

}  // namespace

Region region_of(const Cut& cut) {
    if (cut.half_size == DVec3{}) return Region::around(cut.at, 1.05 * cut.radius);
    DVec3 high = cut.half_size + DVec3{1, 1, 1} * (1.05 * cut.radius);
    DVec3 low = -high;
    if (!cut.ring_ends.empty()) {
        Box box = empty_box();
        for (const Vec2 corner : cut.ring_points.first(cut.ring_ends[0])) enclose(box, Vec3{corner.x, corner.y, 0});
        low = {box.min.x, box.min.y, low.z};
        high = {box.max.x, box.max.y, high.z};
    }
    return Region::of_box(low, high).undone(cut.tool.inverse());
}

struct CarveJob::Room {
    carve::Brushes brushes;
    carve::Carver carver;
    carve::Dresser dresser;
    Vector<carve::Carving> made;
    Vector<std::shared_ptr<const carve::Carving>> lumps;
};

CarveJob::CarveJob(const SolidShape& shape, Vector<Victim> own_victims, const Cut& cut)
    : victims(std::move(own_victims)),
      shape_(shape),
      cut_(lists_.keep(cut)),
      cut_hash_(cut.hash()),
      precision_(precision_of(shape.bounds, cut)) {
    const Region region = region_of(cut);
    for (const Victim& victim : victims) {
        cost_ += cost_a_brush + cost_a_ring_corner * count_of(cut_.ring_points) +
                 cost_a_new_face * count_of(victim.lump->triangles);
        if (victim.lump->carving == nullptr) continue;
        for (const carve::Carving::Entry& entry : victim.lump->carving->entries)
            cost_ += region.may_overlap(entry.bounds) ? cost_a_near_face * count_of(entry.patch->faces) : 0;
    }
}

// A victim takes a step for each brush, and if there are several, one more to simplify what they have left.
double CarveJob::advance(Workspace& workspace) {
    Room& room = workspace.data().scratch.get<Room>();
    if (steps_done_ == 0) make_brushes(room);
    if (room.brushes.size() == 0) return 1;
    const u32 steps = room.brushes.size() + (room.brushes.size() > 1 ? 1 : 0);
    Victim& victim = victims[steps_done_ / steps];
    const u32 step = steps_done_++ % steps;
    if (step > 0 || begin_victim(victim)) carve_lumps(room, step, victim);
    if (step + 1 == steps) end_victim(room, victim);
    return steps_done_ / (static_cast<double>(steps) * count_of(victims));
}

void CarveJob::make_brushes(Room& room) {
    Box window = empty_box();
    for (const Victim& victim : victims) enclose(window, victim.lump->bounds);
    window = padded(window, static_cast<float>(precision_.tolerance));
    if (!cut_.ring_ends.empty()) {
        room.brushes.set_prism(cut_.tool, cut_.ring_points, cut_.ring_ends, cut_.half_size.z, window);
    } else if (cut_.radius > 0) {
        room.brushes.set_rounded_box(cut_.tool, cut_.half_size, cut_.radius, precision_.tolerance / 4);
    } else {
        room.brushes.set_convex(cut_.tool, cut_.half_size, cut_.planes);
    }
    const Region region = region_of(cut_);
    const Frame rest = cut_.placement.inverse();
    for (const Box& box : cut_.shelters) {
        if (region.may_overlap(rest.apply(box))) room.brushes.spare(box, rest, window);
    }
}

// What an earlier break has laid bare becomes lining, unless the outside has the same material. The cut faces of
// baked chunks keep the look that they were given.
bool CarveJob::begin_victim(const Victim& victim) {
    const std::shared_ptr<const Lump>& whole = shape_.tree.chunks[0].lump;
    const Buffer<MaterialId>& materials = whole->mesh.materials;
    if (victim.lump->carving != nullptr) {
        skin_ = victim.lump->skin;
        lumps_.push_back(victim.lump->carving);
    } else if (victim.lump == whole && !shape_.is_baked()) {
        skin_ = whole;
        lumps_.push_back(share<carve::Carving>(carve::undress(shape_.prepared.data(), shape_.bounds, std::nullopt)));
    } else {
        PreparedMesh prepared;
        if (!prepare(victim.lump->mesh.view(), {.keep_closed = true}, prepared)) return false;
        const auto skin = share<Lump>();
        append_mesh(prepared.mesh(), prepared.origin(), skin->mesh);
        skin_ = skin;
        std::optional<MaterialId> lining = shape_.look.inside;
        if (shape_.is_baked() || std::find(materials.begin(), materials.end(), *lining) != materials.end())
            lining.reset();
        lumps_.push_back(share<carve::Carving>(carve::undress(prepared.data(), shape_.bounds, lining)));
    }
    const Buffer<MaterialId>& cutouts = shape_.look.cutouts;
    is_cutout_.resize(cutouts.empty() ? 0 : skin_->mesh.materials.size());
    for (u32 source = 0; source < is_cutout_.size(); ++source)
        is_cutout_[source] =
            std::find(cutouts.begin(), cutouts.end(), skin_->mesh.materials[source]) != cutouts.end() ? 1 : 0;
    return true;
}

void CarveJob::carve_lumps(Room& room, u32 step, Victim& victim) {
    const carve::CarveDef def{precision_, is_cutout_, room.brushes.size() == 1};
    const Box so_far = victim.changed;
    for (std::shared_ptr<const carve::Carving>& lump : lumps_) {
        const Box changed = step < room.brushes.size() ? room.carver.subtract(*lump, room.brushes[step], def, room.made)
                                                       : room.carver.thin(*lump, so_far, def, room.made);
        enclose(victim.changed, changed);
        if (is_empty(changed)) room.lumps.push_back(std::move(lump));
        for (carve::Carving& made : room.made) {
            if (made.mass.volume > 0) room.lumps.push_back(share<carve::Carving>(std::move(made)));
        }
        room.made.clear();
    }
    lumps_.swap(room.lumps);
    room.lumps.clear();
}

void CarveJob::end_victim(Room& room, Victim& victim) {
    if (is_empty(victim.changed)) lumps_.clear();
    const auto is_smaller = [](const auto& a, const auto& b) { return a->mass.volume < b->mass.volume; };
    if (!lumps_.empty()) std::swap(lumps_[0], *std::max_element(lumps_.begin(), lumps_.end(), is_smaller));
    for (const std::shared_ptr<const carve::Carving>& carving : lumps_) {
        const auto lump = share<Lump>();
        lump->depth = victim.lump->depth;
        if (victim.heirs.empty()) {
            lump->set_carving(carving, skin_);
        } else {
            for (const carve::Carving::Entry& entry : carving->entries)
                room.dresser.dress(*entry.patch, shape_.look.outfit(*skin_), lump->mesh);
            lump->finish();
            lump->weigh();
        }
        if (lump->has_likely_mass()) victim.heirs.push_back(lump);
    }
    lumps_.clear();
}

}  // namespace sunder
