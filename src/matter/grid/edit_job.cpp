#include "matter/grid/edit_job.h"

#include <algorithm>

#include "geometry/fracture/workspace.h"

namespace sunder::cells {
namespace {

/// Work units.
constexpr double cost_an_edit = 3;
constexpr double cost_a_field = 25;
constexpr double cost_a_block = 6;
constexpr double cost_a_corner = 0.1;

constexpr u32 bricks_a_slice = 4;
constexpr std::size_t most_spares = 48;

/// m³.
constexpr double dust_volume = 1e-9;

}  // namespace

Scratch& scratch_of(Workspace& workspace) {
    return workspace.data().scratch;
}

void EditJob::begin(const GridShape& shape, const Cut& cut) {
    shape_ = &shape;
    form_ = shape.form;
    cut_ = lists_.keep(cut);
    if (cut.type == Cut::Type::fill)
        contour::for_each_in(form_.bricks_over(Reach(form_, cut).sites), [&](Int3 brick) { bricks_.push_back(brick); });
    cost_ = cost_an_edit + (form_.is_field() ? cost_a_field : cost_a_block) * count_of(bricks_);
}

void EditJob::add(u32 number, const Summary& summary, std::shared_ptr<const Clod> clod) {
    inputs_.push_back({number, summary, std::move(clod)});
    cost_ +=
        (form_.is_field() ? cost_a_field : cost_a_block) + cost_a_corner * count_of(cut_.ring_points) + cut_.chunks;
}

void EditJob::clear() {
    for (Input& input : inputs_) recycle(input.clod);
    for (std::shared_ptr<const Clod>& clod : expanded_) recycle(clod);
    for (std::shared_ptr<const Clod>& clod : heirs) recycle(clod);
    inputs_.clear();
    expanded_.clear();
    heirs.clear();
    bricks_.clear();
    succession.parents.clear();
    succession.heirs.clear();
    succession.first_heir = 0;
    succession.grown = empty_box();
    done_ = 0;
}

void EditJob::recycle(std::shared_ptr<const Clod>& clod) {
    if (clod.use_count() != 1 || spare_clods_.size() >= most_spares) return clod.reset();
    Clod& own = *spare_clods_.emplace_back(std::const_pointer_cast<Clod>(std::exchange(clod, nullptr)));
    if (own.values.use_count() == 1 && spare_values_.size() < most_spares)
        spare_values_.push_back(std::const_pointer_cast<Values>(own.values));
    own.values.reset();
}

std::shared_ptr<Clod> EditJob::spare_clod() {
    if (spare_clods_.empty()) return share<Clod>();
    std::shared_ptr<Clod> clod = std::move(spare_clods_.back());
    spare_clods_.pop_back();
    return clod;
}

// The last stays in the list while it is in use, so that one which no heir has taken is used again.
std::shared_ptr<Values> EditJob::spare_values() {
    while (!spare_values_.empty() && spare_values_.back().use_count() > 1) spare_values_.pop_back();
    return spare_values_.empty() ? spare_values_.emplace_back(share<Values>()) : spare_values_.back();
}

std::shared_ptr<Values> EditJob::copy_of(const Values& values) {
    std::shared_ptr<Values> copy = spare_values();
    *copy = values;
    return copy;
}

double EditJob::advance(Workspace& workspace) {
    room_ = &scratch_of(workspace).get<Room>();
    if (done_ == 0) start();
    const bool is_fill = cut_.type == Cut::Type::fill;
    const u32 count = is_fill ? count_of(bricks_) : count_of(inputs_);
    for (const u32 end = lesser(count, done_ + bricks_a_slice); done_ < end; ++done_) {
        if (is_fill) {
            fill_brick(bricks_[done_]);
        } else {
            cut_piece(done_);
        }
    }
    if (done_ < count) return static_cast<double>(done_) / count;
    std::sort(succession.parents.begin(), succession.parents.end(),
              [](const Succession::Parent& a, const Succession::Parent& b) { return a.number < b.number; });
    std::erase_if(spare_values_, [](const std::shared_ptr<Values>& values) { return values.use_count() > 1; });
    return 1;
}

void EditJob::start() {
    room_->brush.set(form_, cut_);
    expanded_.resize(inputs_.size());
    if (cut_.chunks > 0 && !form_.is_field()) scatter_sites();
    by_brick_.clear();
    for (u32 input = 0; !bricks_.empty() && input < inputs_.size(); ++input) by_brick_.push_back(input);
    std::sort(by_brick_.begin(), by_brick_.end(), [&](u32 a, u32 b) {
        return std::pair(key_of(inputs_[a].summary.brick), a) < std::pair(key_of(inputs_[b].summary.brick), b);
    });
}

std::span<const u32> EditJob::inputs_in(Int3 brick) const {
    const auto brick_of = [&](u32 input) { return inputs_[input].summary.brick; };
    const u32* first = std::partition_point(by_brick_.begin(), by_brick_.end(),
                                            [&](u32 input) { return key_of(brick_of(input)) < key_of(brick); });
    return {first, std::find_if(first, by_brick_.end(), [&](u32 input) { return brick_of(input) != brick; })};
}

const Clod& EditJob::clod_of(u32 input) {
    if (inputs_[input].clod != nullptr) return *inputs_[input].clod;
    if (expanded_[input] == nullptr) {
        const std::shared_ptr<Clod> clod = spare_clod();
        const std::shared_ptr<Values> values = spare_values();
        shape_->expand(inputs_[input].number, room_->finder, clod->rows, *values);
        clod->values = values;
        expanded_[input] = clod;
    }
    return *expanded_[input];
}

/// Those for which it holds values and that the cut may change, counted from its first.
CellBox EditJob::sites_in(Int3 brick) const {
    const CellBox sites = intersection(form_.held_by(brick), room_->brush.reach().sites);
    return {sites.low - form_.first_of(brick), sites.high - form_.first_of(brick)};
}

void EditJob::cut_piece(u32 input) {
    const Int3 brick = inputs_[input].summary.brick;
    const CellBox held = form_.held_by(brick);
    const CellBox sites = intersection(held, room_->brush.reach().sites);
    if (sites.is_empty()) return;
    const double band = form_.is_field() ? contour::field_band * form_.side() : 0;
    const bool is_swallowed = room_->brush.turn_to(held).y < -band && cut_.shelters.empty();
    const bool removes = cut_.type == Cut::Type::carve || (cut_.type == Cut::Type::cutout && !cut_.keeps_matter);
    const u32 first_heir = count_of(heirs);
    if (is_swallowed && removes) return add_parent(input, first_heir);
    if (room_->brush.turn_to(sites).x > band) return;

    const Clod& clod = clod_of(input);
    const bool has_changed = form_.is_field()                 ? cut_field(brick, clod)
                             : cut_.type == Cut::Type::crater ? wear_blocks(brick, clod)
                                                              : cut_blocks(brick, clod);
    if (has_changed) add_parent(input, first_heir);
    recycle(expanded_[input]);
}

void EditJob::fill_brick(Int3 brick) {
    const CellBox sites = intersection(form_.held_by(brick), room_->brush.reach().sites);
    if (sites.is_empty()) return;
    const std::span<const u32> inputs = inputs_in(brick);
    const bool is_far = room_->brush.turn_to(sites).x > 0;
    if (is_far && (inputs.empty() || !form_.is_field())) return;
    const u32 first_heir = count_of(heirs);
    if (!(form_.is_field() ? fill_field(brick, inputs) : fill_blocks(brick, inputs))) return;
    for (const u32 input : inputs) add_parent(input, first_heir);
    enclose(succession.grown, form_.box_of({sites.low - all_axes(1), sites.high + all_axes(1)}));
}

void EditJob::add_heirs(Int3 brick, std::span<const u64> rows, const ValuesPointer& values, u32 group) {
    room_->finder.begin({rows, form_.size()});
    while (room_->finder.next(room_->lump)) {
        const std::shared_ptr<Clod> heir = spare_clod();
        heir->rows.assign(room_->lump);
        heir->values = values;
        heir->summary = room_->surveyor.survey(form_, brick, *heir);
        heirs.push_back(heir);
        succession.heirs.push_back({group, group != 0, form_.is_field() && heir->summary.mass.volume < dust_volume});
    }
}

void EditJob::add_parent(u32 input, u32 first_heir) {
    const Summary& summary = inputs_[input].summary;
    const CellBox sites = intersection(form_.held_by(summary.brick), room_->brush.reach().sites);
    const Box changed = intersection(form_.box_of({sites.low - all_axes(form_.apron()), sites.high}), summary.bounds);
    succession.parents.push_back({inputs_[input].number,
                                  {first_heir, count_of(heirs) - first_heir},
                                  smallest(size_of(changed)) >= 0 ? changed : empty_box()});
}

}  // namespace sunder::cells
