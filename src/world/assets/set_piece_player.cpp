#include <algorithm>

#include "base/float_mode.h"
#include "base/transform.h"
#include "sunder/set_piece.h"

// A part's `user_data` is the id of its instance in 30 bits, its role in 2, and the tick of frame 0 in 32.

namespace sunder {

PartDef SetPiecePlayer::part_for(const PartDef& def, Role role) const {
    PartDef own = def;
    own.damage_scale = 0;
    own.user_data = u64{id_} << 34 | u64{static_cast<u8>(role)} << 32 | (role == Role::intact ? 0 : start_.value_or(0));
    return own;
}

bool SetPiecePlayer::add(World& world) {
    Asset intact = placed(set_piece_->intact, placement_);
    if (id_ >= 1U << 30 || !check(placed(set_piece_->aftermath, placement_))) return false;
    for (PartDef& part : intact.parts) part = part_for(part, Role::intact);
    const auto first = static_cast<u32>(add_instance(world, intact));
    if (first == 0) return false;

    start_.reset();
    has_rubble_ = false;
    is_built_ = true;
    intact_.clear();
    for (u32 index = 0; index < intact.parts.size(); ++index) intact_.push_back(PartId{first + index});
    return true;
}

void SetPiecePlayer::add_shapes(World& world) const {
    for (const Asset* asset : {&set_piece_->intact, &set_piece_->aftermath}) {
        for (const PartDef& part : asset->parts) world.add_shape(part.shape);
    }
}

bool SetPiecePlayer::add_aftermath(World& world, Role role) const {
    const u32 index = role == Role::remains ? 0 : 1;
    const Asset& all = set_piece_->aftermath;
    return add_instance(world, {{part_for(all.parts[index], role)}, {all.anchors[index]}}, placement_) != PartId{};
}

// The remains come first, so that whatever stands on them is never let fall.
bool SetPiecePlayer::trigger(World& world) {
    if (!is_built_ || start_) return false;
    start_ = static_cast<u32>(world.tick() + 1);
    if (!add_aftermath(world, Role::remains)) {
        start_.reset();
        return false;
    }
    for (const PartId part : intact_) world.remove(part);
    return true;
}

void SetPiecePlayer::update(World& world) {
    if (!start_ || has_rubble_ || set_piece_->aftermath.parts.size() < 2) return;
    has_rubble_ = frame_at(world.tick() + 1) >= set_piece_->frames && add_aftermath(world, Role::rubble);
}

// A save may be made before the step of frame 0.
u32 SetPiecePlayer::frame_at(u64 tick) const {
    const u32 elapsed = static_cast<u32>(tick) - start_.value_or(0);
    return elapsed == none ? 0 : elapsed;
}

std::optional<u64> SetPiecePlayer::data_of(const World& world, PartId part, Role role) const {
    const std::optional<PartInfo> info = world.part(part);
    if (!info || info->def.user_data >> 32 != part_for({}, role).user_data >> 32) return std::nullopt;

    // The game's own parts may have any `user_data`.
    const std::vector<PartDef>& parts = role == Role::intact ? set_piece_->intact.parts : set_piece_->aftermath.parts;
    const auto is_same = [&](const PartDef& own) { return own.shape.hash() == info->def.shape.hash(); };
    const bool is_own = info->def.damage_scale == 0 && std::any_of(parts.begin(), parts.end(), is_same);
    return is_own ? std::optional(info->def.user_data) : std::nullopt;
}

void SetPiecePlayer::find_parts(const World& world) {
    if (world.is_idle()) intact_.clear();
    const bool seeks_intact = intact_.empty();
    for (const PartId part : world.parts()) {
        if (seeks_intact && data_of(world, part, Role::intact)) intact_.push_back(part);
        if (data_of(world, part, Role::remains)) remains_ = part;
        if (data_of(world, part, Role::rubble)) rubble_ = part;
    }
}

// The world is searched only when it is not as it was last seen, or the rubble is due.
void SetPiecePlayer::observe(const World& world) {
    const auto read_phase = [&] {
        const std::optional<u64> data = data_of(world, remains_, Role::remains);
        if (!data) {
            const auto stands = [&](PartId part) { return data_of(world, part, Role::intact).has_value(); };
            return std::any_of(intact_.begin(), intact_.end(), stands) ? Phase::intact : Phase::absent;
        }
        start_ = static_cast<u32>(*data);
        const bool has_ended = set_piece_->aftermath.parts.size() < 2
                                   ? frame_at(world.tick()) >= set_piece_->frames
                                   : data_of(world, rubble_, Role::rubble).has_value();
        return has_ended ? Phase::ended : Phase::playing;
    };
    phase_ = read_phase();
    if (phase_ == Phase::absent || (phase_ == Phase::playing && frame_at(world.tick()) >= set_piece_->frames)) {
        find_parts(world);
        phase_ = read_phase();
    }
    const bool is_waiting = !world.is_idle();
    is_built_ = phase_ != Phase::absent || (is_built_ && is_waiting);
    has_rubble_ = phase_ == Phase::ended || (has_rubble_ && is_waiting);
    if (phase_ < Phase::playing && !is_waiting) start_.reset();
    frame_ = phase_ < Phase::playing ? 0 : lesser(frame_at(world.tick()), set_piece_->frames - 1);
}

bool SetPiecePlayer::shows(const Clip& clip) const {
    return phase_ == Phase::playing && frame_ >= clip.first_frame && frame_ < clip.end_frame;
}

Transform SetPiecePlayer::pose(const Clip& clip) const {
    const FloatMode mode;
    return compose(placement_, clip.pose(frame_));
}

bool SetPiecePlayer::hides(PartId part) const {
    return phase_ == Phase::playing &&
           (part == remains_ || std::find(intact_.begin(), intact_.end(), part) != intact_.end());
}

}  // namespace sunder
