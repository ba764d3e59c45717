#include "matter/grid/bricks.h"

#include <algorithm>

#include "matter/grid/edit_job.h"

namespace sunder::cells {

void Bricks::find(const Region& region, Buffer<u32>& pieces) const {
    const std::size_t first = pieces.size();
    store_.for_each_near(region, [&](u32 piece) {
        if (region.may_overlap(bounds(piece))) pieces.push_back(piece);
    });
    std::sort(pieces.begin() + first, pieces.end());
}

void Bricks::find_in_tile(u32 tile, Buffer<u32>& pieces) const {
    if (key_of(brick_of(tile)) != tile) return;
    const std::size_t first = pieces.size();
    store_.for_each_in(brick_of(tile), [&](u32 piece) { pieces.push_back(piece); });
    std::sort(pieces.begin() + first, pieces.end());
}

// A piece of terrain has values throughout its brick, which must stay those of its neighbours.
void Bricks::find_for_cut(const Cut& cut, Buffer<u32>& pieces) const {
    store_.for_each_near(Reach(form_, cut).region(), [&](u32 piece) { pieces.push_back(piece); });
}

void Bricks::find_inner_bonds(double, BondSink& sink) const {
    for (const BuiltSeam& own : shape_.seams) {
        const Int3 brick = shape_.pieces[own.a].brick;
        sink.add({own.a, own.b, patch_of(form_, brick, side_between(brick, shape_.pieces[own.b].brick), own.section)});
    }
}

SideMask Bricks::side_of_piece(u32 piece, u32 side) const {
    const u32 hash = store_.summary(piece).sides[side];
    if (hash == Summary::empty_side) return {};
    return hash == Summary::full_side ? full_side_of(form_, side) : side_of(store_.clod(piece)->sites(form_), side);
}

// Of two equal sides the later piece is asked, which is the likelier to be at hand.
std::optional<ContactPatch> Bricks::seam(u32 first, u32 second) const {
    const Summary own = store_.summary(first);
    const u32 side = side_between(own.brick, store_.summary(second).brick);
    if (side == none) return std::nullopt;
    const u32 other_hash = store_.summary(second).sides[side ^ 1];
    if (own.sides[side] == Summary::empty_side || other_hash == Summary::empty_side) return std::nullopt;
    const SideMask shared = own.sides[side] != other_hash ? side_of_piece(first, side) & side_of_piece(second, side ^ 1)
                            : first > second              ? side_of_piece(first, side)
                                                          : side_of_piece(second, side ^ 1);
    if (shared.is_empty()) return std::nullopt;
    return patch_of(form_, own.brick, side, section_of(form_, side, shared));
}

bool Bricks::meet_alike(u32 first, u32 second, u32 third) const {
    const u32 side = side_between(store_.summary(first).brick, store_.summary(third).brick);
    return side != none && store_.summary(first).sides[side] == store_.summary(second).sides[side];
}

bool Bricks::can_take(const Cut& fill) const {
    const CellBox bricks = form_.bricks_over(Reach(form_, fill).sites);
    const DVec3 counts = max(to_double(bricks.high - bricks.low), {});
    return counts.x * counts.y * counts.z <= limits::fill_bricks;
}

std::unique_ptr<Job> Bricks::plan_cut(std::span<const u32> pieces, const Cut& cut, JobPool& pool) const {
    if (pieces.empty() && cut.type != Cut::Type::fill) return nullptr;
    if (!std::all_of(pieces.begin(), pieces.end(), [&](u32 piece) { return store_.reload(piece); })) return nullptr;
    std::unique_ptr<EditJob> job = pool.take<EditJob>();
    job->begin(shape_, cut);
    for (const u32 piece : pieces) job->add(piece, store_.summary(piece), store_.kept_clod(piece));
    return job;
}

bool Bricks::is_cut_by(const Job& job, std::span<const u32> pieces, const Cut& cut) const {
    const auto& own = static_cast<const EditJob&>(job);
    const auto is_same = [&](u32 piece, const EditJob::Input& input) {
        return piece == input.number && store_.kept_clod(piece) == input.clod;
    };
    return std::equal(pieces.begin(), pieces.end(), own.inputs().begin(), own.inputs().end(), is_same) &&
           own.is_for(cut);
}

const Succession& Bricks::add_heirs(Job& job) {
    auto& result = static_cast<EditJob&>(job);
    result.succession.number_from(store_.numbers_used());
    for (const std::shared_ptr<const Clod>& heir : result.heirs) store_.add(heir);
    return result.succession;
}

void Bricks::write_mesh(const MeshRequest& request, SurfaceRoom& room, Mesh& mesh, Buffer<u32>& vertex_pieces) const {
    std::span<const Seam> seams = request.seams;
    for (u32 place = 0; place < request.pieces.size(); ++place) {
        const u32 piece = request.pieces[place];
        const Summary& own = store_.summary(piece);
        u32 count = 0;
        u32 buried_sides = 0;
        for (; count < seams.size() && seams[count].place == place; ++count) {
            const Summary& other = store_.summary(seams[count].other);
            const u32 side = side_between(own.brick, other.brick);
            if (side != none && other.sides[side ^ 1] == Summary::full_side) buried_sides |= 1U << side;
        }
        if (!own.is_full || buried_sides != 0x3f) write_piece(piece, seams.first(count), request.is_bare, room, mesh);
        seams = seams.subspan(count);
        while (request.keep_apart && vertex_pieces.size() < mesh.positions.size()) vertex_pieces.push_back(place);
    }
}

void Bricks::add_box_hulls(Buffer<CellBox>& boxes, Colliders& out) const {
    merge_boxes(boxes);
    for (const CellBox& box : boxes) add_box_hull(form_.box_of(box), out);
}

void Bricks::add_look(Vec2 uv, Vec3 tangent, u8 substance, Mesh& mesh) const {
    mesh.uvs[0].push_back(uv);
    mesh.tangents.push_back({tangent.x, tangent.y, tangent.z, 1});
    if (shape_.has_colors) mesh.colors.push_back(shape_.style.palette[substance].color);
}

// Distances to planes are worked out from the grid's origin, so two bricks agree on where the ray passes between them.
CellWalk::CellWalk(const Form& form, Int3 brick, const Ray& ray)
    : normal(-ray.direction), first_(form.first_of(brick)), pitch_(form.pitch()) {
    const DVec3 start = form.place_of(ray.origin);
    start_ = {start.x, start.y, start.z};
    speed_ = {ray.direction.x / form.cell.x, ray.direction.y / form.cell.y, ray.direction.z / form.cell.z};
    for (u32 axis = 0; axis < 3; ++axis) {
        const i32 low = component(first_, axis);
        const i32 high = low + component(pitch_, axis);
        if (speed_[axis] == 0) {
            if (start_[axis] < low || start_[axis] >= high) end_ = 0;
            continue;
        }
        const double near = crossing(axis, speed_[axis] > 0 ? low : high);
        if (near > entry) normal = unit_axis<double>(axis) * (speed_[axis] > 0 ? -1 : 1);
        entry = greater(entry, near);
        end_ = lesser(end_, crossing(axis, speed_[axis] > 0 ? high : low));
    }
    if (is_done()) return;
    const Int3 place = floor_of(start + DVec3{speed_[0], speed_[1], speed_[2]} * entry) - first_;
    cell = max(min(place, pitch_ - all_axes(1)), {});
    find_exit();
}

double CellWalk::exit_along(u32 axis) const {
    return speed_[axis] == 0 ? std::numeric_limits<double>::max()
                             : crossing(axis, component(first_ + cell, axis) + (speed_[axis] > 0 ? 1 : 0));
}

void CellWalk::find_exit() {
    const DVec3 exits{exit_along(0), exit_along(1), exit_along(2)};
    exit_axis_ = largest_axis(-exits);
    exit = greater(entry, smallest(exits));
}

void CellWalk::step() {
    const Int3 way = unit_axis<i32>(exit_axis_) * (speed_[exit_axis_] > 0 ? 1 : -1);
    entry = exit;
    cell += way;
    normal = to_double(-way);
    if (!is_done()) find_exit();
}

}  // namespace sunder::cells
