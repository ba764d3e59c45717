#include "matter/solid/break_job.h"

#include <algorithm>

#include "geometry/fracture/workspace.h"

namespace sunder {
namespace {

/// Work units, and the shares of them that go before and after the fracture itself.
constexpr double cost_a_triangle = 0.3;
constexpr double cost_a_piece = 35;
constexpr double cost_a_detailed_piece = 500;
constexpr double cost_ahead_a_triangle = 0.8;
constexpr double cost_ahead_a_neighbours_triangle = 0.3;
constexpr double share_to_prepare = 0.3;
constexpr double share_to_take = 0.1;

}  // namespace

BreakJob::BreakJob(std::shared_ptr<const Lump> lump, const PreparedMesh* prepared, const SolidLook& look,
                   const Breakage& breakage)
    : lump_(std::move(lump)), prepared_(prepared), look_(look), breakage_(breakage) {}

// A brick that has come out of a wall has no joints left to part at.
Pattern BreakJob::pattern() const {
    const Pattern own = breakage_.breaking.pattern;
    return own == Pattern::brick && lump_->depth > 0 ? Pattern::voronoi : own;
}

double BreakJob::cost() const {
    const bool is_detailed = pattern() == Pattern::crack || breakage_.breaking.noise > 0;
    double cost = (cost_a_triangle + (gap_ ? cost_ahead_a_triangle : 0)) * lump_->triangle_count() +
                  (is_detailed ? cost_a_detailed_piece : cost_a_piece) * breakage_.pieces;
    for (const Neighbour& own : neighbours) cost += cost_ahead_a_neighbours_triangle * own.lump->triangle_count();
    return cost;
}

double BreakJob::advance(Workspace& workspace) {
    if (!run_) {
        if (prepared_ == nullptr) {
            if (!prepare_lump(*lump_, look_, workspace.data().scratch, own_prepared_)) return 1;
            prepared_ = &own_prepared_;
        }
        start_run(workspace);
    } else if (!run_->is_done()) {
        run_->do_one_batch();
    } else if (lumps.empty()) {
        if (run_->status() && pieces_.pieces.size() > 1) take_pieces();
        if (!gap_ || lumps.empty()) return 1;
    } else {
        look_ahead(looked_at_++, workspace);
        if (looked_at_ == lumps.size()) return 1;
    }
    return share_to_prepare + (1 - share_to_prepare - share_to_take) * run_->progress();
}

void BreakJob::look_ahead(u32 place, Workspace& workspace) {
    const Lump& own = *lumps[place];
    fill_hulls(own, look_, workspace);
    const Frame frame;
    auto& finder = workspace.data().scratch.get<PatchFinder>();
    for (u32 index = 0; index < neighbours.size(); ++index) {
        const Lump& other = *neighbours[index].lump;
        if (overlap(padded(own.bounds, static_cast<float>(2 * *gap_)), other.bounds))
            contacts.push_back({place, index, finder.between({own.surface(), frame}, {other.surface(), frame}, *gap_)});
    }
}

void BreakJob::start_run(Workspace& workspace) {
    FractureDef def{.pieces = breakage_.pieces,
                    .seed = breakage_.seed,
                    .interior = {.material = look_.inside, .uv_density = look_.uv_density, .cutouts = look_.cutouts}};
    if (is_slice()) {
        plane_ = {breakage_.normal, dot(breakage_.normal, breakage_.at)};
        def.planes = {&plane_, 1};
    } else {
        const Breaking& breaking = breakage_.breaking;
        def.pattern = pattern();
        def.impact = breakage_.at;
        def.reach = def.pattern == Pattern::slice ? 0 : breakage_.reach;
        def.least_size = breakage_.least_size;
        def.noise = breaking.noise;
        def.axis = to_double(breaking.axis);
        def.brick.size = breaking.brick_size;
    }
    run_.emplace(prepared_->data(), def, workspace.data(), pieces_);
    run_->leave_rest_without_hulls();
}

void BreakJob::take_pieces() {
    const Buffer<Piece>& pieces = pieces_.pieces;
    Buffer<u32> order;
    for (u32 piece = 0; piece < pieces.size(); ++piece) order.push_back(piece);
    std::sort(order.begin(), order.end(), [&](u32 a, u32 b) {
        return pieces[a].mass.volume != pieces[b].mass.volume ? pieces[a].mass.volume > pieces[b].mass.volume : a < b;
    });

    Buffer<u32> places(pieces.size(), none);
    for (const u32 index : order) {
        const std::shared_ptr<Lump> lump = lump_of(pieces_, index);
        lump->depth = lump_->depth + (pieces[index].is_rest || is_slice() ? 0 : 1);
        places[index] = count_of(lumps);
        lumps.push_back(lump);
    }
    if (is_slice() && breakage_.reach == 0) return;  // With a reach, only the bond that has failed is broken.
    for (const Bond& bond : pieces_.bonds) bonds.push_back({places[bond.a], places[bond.b], patch_of(pieces_, bond)});
}

}  // namespace sunder
