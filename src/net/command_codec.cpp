#include "net/command_codec.h"

#include "world/damage/aim.h"

namespace sunder::net {
namespace {

using Type = Command::Type;

constexpr double bond_place_steps = 8;
constexpr float usage_steps = 8;
constexpr u32 longest_plain = 1 << 22;
constexpr u32 remembered_plain = 256;

Int3 to_ints(Vec3 v, double steps) {
    const auto round = [&](float value) { return static_cast<i32>(round_even(value * steps)); };
    return {round(v.x), round(v.y), round(v.z)};
}

Vec3 from_ints(Int3 v, double steps) {
    return to_float(to_double(v) * (1 / steps));
}

bool is_on_steps(Vec3 v, double steps) {
    return largest(abs(v)) * steps < 0x1p31 && from_ints(to_ints(v, steps), steps) == v;
}

bool is_rounded_hit(const Command& command) {
    const double steps = command.type == Type::blast ? hit_steps : direction_steps;
    const auto is_rounded = [&](const Target& target) {
        return is_on_steps(target.at, hit_steps) && is_on_steps(target.along, steps) && target.up == Vec3{};
    };
    return command.type <= Type::impact && (command.cause.tags & tags::stress) == 0 && command.half_size == Vec3{} &&
           std::all_of(command.targets.begin(), command.targets.end(), is_rounded);
}

/// Contacts are placed and aimed in coarser steps than the game's own hits. Returns the size of one in those.
i32 code_coarseness(BitCoder& coder, Int3 v, i32 coarse) {
    return coder.flag(v.x % coarse == 0 && v.y % coarse == 0 && v.z % coarse == 0) ? coarse : 1;
}

Int3 divided(Int3 v, i32 by) {
    return {v.x / by, v.y / by, v.z / by};
}

Int3 code_place(BitCoder& coder, Int3 place, Int3 base) {
    const i32 step = code_coarseness(coder, place, static_cast<i32>(hit_steps / contact_steps));
    const Int3 own = coder.near(divided(place, step), divided(base, step));
    return coder.require(largest(abs(to_double(own))) * step < 0x1p31) ? own * step : Int3{};
}

// The longest component follows from the other two, but for its sign and for rounding.
Int3 code_direction(BitCoder& coder, Int3 direction) {
    const i32 step = code_coarseness(coder, direction, static_cast<i32>(direction_steps / contact_direction_steps));
    const i32 unit = static_cast<i32>(direction_steps) / step;
    const auto width = static_cast<u32>(std::bit_width(static_cast<u32>(unit)));
    std::array<i32, 3> v{direction.x / step, direction.y / step, direction.z / step};
    const u32 axis = static_cast<u32>(coder.bits(largest_axis(abs(direction)), 2)) % 3;
    double rest = static_cast<double>(unit) * unit;
    for (const u32 other : {(axis + 1) % 3, (axis + 2) % 3}) {
        v[other] = static_cast<i32>(coder.bits(static_cast<u32>(v[other] + unit), width)) - unit;
        rest -= static_cast<double>(v[other]) * v[other];
    }
    const i32 sign = coder.flag(v[axis] < 0) ? -1 : 1;
    const auto expected = static_cast<u32>(round_even(std::sqrt(greater(rest, 0.0))));
    const u32 longest = coder.near(static_cast<u32>(std::abs(v[axis])), expected);
    v[axis] = coder.require(longest <= 2 * static_cast<u32>(unit)) ? sign * static_cast<i32>(longest) : 0;
    return Int3{v[0], v[1], v[2]} * step;
}

}  // namespace

CommandCodec::Form CommandCodec::form_of(const Command& command) {
    if (command.is_damage()) return is_rounded_hit(command) ? Form::hit : Form::plain;
    if (command.type == Type::remove_body && command.a.number == 0) return Form::removal;
    const bool is_of_bond = command.type == Type::break_bond || command.type >= Type::strain_bond;
    return is_of_bond && (command.cause.tags & ~tags::stress) == 0 ? Form::bond : Form::plain;
}

void CommandCodec::write(BitCoder& coder, const Command& command) {
    const Form form = form_of(command);
    coder.bits(static_cast<u8>(form), 2);
    copy_ = command;
    copy_.first_unknown = {};
    code(coder, form, copy_);
    copy_.part.shape = {};
}

bool CommandCodec::read(BitCoder& coder, const ShapeLibrary& shapes, Command& command) {
    code(coder, static_cast<Form>(coder.bits(0, 2)), command);
    if (coder.ok() && command.type == Type::add_part) {
        command.part.shape = shapes.find(shape_);
        lacks_shape_ = command.part.shape.empty() || command.part.shape.hash() != shape_.hash;
    }
    return coder.require(coder.ok() && !lacks_shape_ && check(command).error == Error::ok);
}

void CommandCodec::code(BitCoder& coder, Form form, Command& command) {
    if (form == Form::plain) return code_plain(coder, command);
    command.cause.who = causers_.code(coder, command.cause.who, [&](u64 who) {
        return coder.bits(who, 4 * coder.bounded(static_cast<u32>(std::bit_width(who) + 3) / 4, 16, 1));
    });
    if (form == Form::hit) return code_hit(coder, command);
    if (form == Form::bond) return code_bond(coder, command);
    command.type = Type::remove_body;
    command.id = island_ = coder.near(command.id, island_, 3);
}

void CommandCodec::code_hit(BitCoder& coder, Command& command) {
    const Weapon own{command.type, command.cause.tags, command.radius, command.extent, command.chunks, command.norm, 0};
    Weapon& weapon = weapons_.code(coder, own, [&](Weapon spelled) {
        spelled.type = static_cast<Type>(coder.bounded(static_cast<u8>(spelled.type), static_cast<u8>(Type::impact)));
        spelled.tags = coder.bounded(spelled.tags, none, 3);
        spelled.radius = coder.real(spelled.radius);
        spelled.extent = coder.real(spelled.extent);
        if (spelled.type != Type::blast) return spelled;
        spelled.chunks = coder.bounded(spelled.chunks, limits::chunks);
        spelled.norm = static_cast<Norm>(coder.bits(static_cast<u8>(spelled.norm), 2));
        return spelled;
    });
    if (coder.flag(command.energy != weapon.energy)) weapon.energy = coder.real(command.energy);
    command.type = weapon.type;
    command.cause.tags = weapon.tags;
    command.radius = weapon.radius;
    command.extent = weapon.extent;
    command.chunks = weapon.chunks;
    command.norm = weapon.norm;
    command.energy = weapon.energy;
    code_targets(coder, command);
}

void CommandCodec::code_targets(BitCoder& coder, Command& command) {
    for (u32 index = 0; coder.flag(index < command.targets.size()); ++index) {
        if (coder.is_reading()) command.targets.push_back({});
        Target& target = command.targets[index];
        if (coder.flag(target.island != ground))
            target.island = IslandId{island_ = coder.near(static_cast<u32>(target.island), island_, 3)};

        // Bodies that have not moved since they parted see it alike.
        const Target& last = command.targets[index > 0 ? index - 1 : 0];
        if (index > 0 && coder.flag(target.at == last.at && target.along == last.along)) {
            target = {target.island, last.at, last.along, {}};
            continue;
        }
        place_ = code_place(coder, to_ints(target.at, hit_steps), place_);
        target.at = from_ints(place_, hit_steps);
        target.along = command.type == Type::blast
                           ? from_ints(coder.near(to_ints(target.along, hit_steps), {}), hit_steps)
                           : from_ints(code_direction(coder, to_ints(target.along, direction_steps)), direction_steps);
    }
}

void CommandCodec::code_bond(BitCoder& coder, Command& command) {
    const auto code_piece = [&](PieceId piece, PieceId base) {
        piece.part = PartId{coder.near(static_cast<u32>(piece.part), static_cast<u32>(base.part))};
        piece.number = coder.near(piece.number, piece.part == base.part ? base.number : 0, 3);
        return piece;
    };
    command.cause.tags = coder.flag(command.cause.tags != 0) ? tags::stress : 0;
    command.a = piece_ = code_piece(command.a, piece_);
    command.b = code_piece(command.b, command.a);
    if (coder.flag(command.type == Type::break_bond)) {
        command.type = Type::break_bond;
        return;
    }
    command.type = coder.flag(command.type == Type::crack_bond) ? Type::crack_bond : Type::strain_bond;
    command.id = coder.bounded(command.id, none, command.type == Type::crack_bond ? 0 : 12);
    const auto usage = static_cast<u32>(round_even(command.amount * usage_steps));
    command.amount = static_cast<float>(coder.bounded(usage, 255 * static_cast<u32>(usage_steps), 3)) / usage_steps;
    bond_place_ = coder.near(to_ints(command.box.min, bond_place_steps), bond_place_);
    command.box.min = from_ints(bond_place_, bond_place_steps);
    if (command.type != Type::crack_bond) return;
    for (float* value : {&command.box.max.x, &command.box.max.y, &command.box.max.z}) *value = coder.real(*value);
}

// As in a log, with one bit for each byte that is as in the last command of its type.
void CommandCodec::code_plain(BitCoder& coder, Command& command) {
    bytes_.clear();
    if (!coder.is_reading()) {
        ByteWriter writer(bytes_);
        writer(command);
        if (command.type == Type::add_part) write_name(writer, command.part.shape);
    }
    Buffer<u8>& last = plain_[static_cast<std::size_t>(coder.bits(static_cast<u8>(command.type), 5))];
    const u32 size =
        coder.flag(bytes_.size() == last.size()) ? count_of(last) : coder.bounded(count_of(bytes_), longest_plain, 6);
    for (u32 index = 0; index < size && coder.ok(); ++index) {
        if (coder.is_reading()) bytes_.push_back(0);
        const u8 before = index < last.size() ? last[index] : 0;
        bytes_[index] = coder.flag(bytes_[index] == before) ? before : static_cast<u8>(coder.bits(bytes_[index], 8));
    }
    last.assign(std::span<const u8>(bytes_).first(lesser(count_of(bytes_), remembered_plain)));
    if (!coder.is_reading()) return;
    ByteReader reader(bytes_);
    reader(command);
    if (command.type == Type::add_part) reader(shape_);
    coder.require(reader.ok() && reader.at_end());
}

}  // namespace sunder::net
