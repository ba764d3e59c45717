#include "matter/grid/packing.h"

#include <algorithm>

namespace sunder::cells {
namespace {

/// Counts are below 2¹⁵, and those below 128 take one byte.
void put_count(std::ptrdiff_t count, Buffer<u8>& out) {
    if (count >= 128) out.push_back(static_cast<u8>(128 | count >> 8));
    out.push_back(static_cast<u8>(count));
}

u32 take_count(std::span<const u8>& bytes) {
    const u32 size = !bytes.empty() && bytes[0] >= 128 ? 2 : 1;
    if (bytes.size() < size) return none;
    const u32 count = size == 2 ? (bytes[0] & 127U) << 8 | bytes[1] : bytes[0];
    bytes = bytes.subspan(size);
    return count;
}

u32 bytes_a_row(const Form& form) {
    return static_cast<u32>(form.size().x + 7) / 8;
}

}  // namespace

void pack_bytes(std::span<const u8> bytes, Buffer<u8>& out) {
    assert(bytes.size() < 1 << 15);
    const u8* const end = bytes.data() + bytes.size();
    for (const u8* zeros = bytes.data(); zeros != end;) {
        const u8* first = std::find_if(zeros, end, [](u8 byte) { return byte != 0; });
        const u8* last = std::search_n(first, end, 3, u8{0});
        put_count(first - zeros, out);
        put_count(last - first, out);
        out.append({first, last});
        zeros = last;
    }
}

bool unpack_bytes(std::span<const u8>& packed, std::span<u8> out) {
    while (!out.empty()) {
        const u32 zeros = take_count(packed);
        const u32 count = take_count(packed);
        if (zeros > out.size() || count > lesser(packed.size(), out.size() - zeros)) return false;
        std::copy_n(packed.begin(), count, std::fill_n(out.begin(), zeros, u8{0}));
        packed = packed.subspan(count);
        out = out.subspan(zeros + count);
    }
    return true;
}

// A row is written as its difference from the one before.
std::span<const u8> Packer::pack(const Form& form, const Clod& clod, const Values& base) {
    packed_.clear();
    plain_.clear();
    u64 before = 0;
    for (const u64 row : clod.rows) {
        for (u32 byte = 0; byte < bytes_a_row(form); ++byte)
            plain_.push_back(static_cast<u8>((row ^ before) >> 8 * byte));
        before = row;
    }
    pack_bytes(plain_, packed_);
    if (!form.is_field()) {
        pack_blocks(form, clod);
        return packed_;
    }
    const Values& own = *clod.values;
    const u32 count = form.value_count();
    plain_.resize(3 * count);
    for (u32 index = 0; index < count; ++index) {
        plain_[index] = own.levels[index] ^ base.levels[index];
        plain_[count + index] = own.substance_at(index) ^ base.substance_at(index);
        plain_[2 * count + index] = own.wear_at(index);
    }
    pack_bytes(plain_, packed_);
    return packed_;
}

// Only its own cells count, and a substance is written as its difference from the one before.
void Packer::pack_blocks(const Form& form, const Clod& clod) {
    const u32 count = form.value_count();
    plain_.assign(2 * count, 0);
    u8 before = 0;
    clod.for_each_cell(form, [&](u32 index) {
        const u8 substance = clod.values->substance_at(index);
        plain_[index] = substance ^ std::exchange(before, substance);
        plain_[count + index] = clod.values->wear_at(index);
    });
    pack_bytes(plain_, packed_);
}

bool Packer::unpack(const Form& form, std::span<const u8> packed, const Values& base, Clod& clod, Values& values) {
    plain_.resize(form.row_count() * bytes_a_row(form));
    if (!unpack_bytes(packed, plain_)) return false;
    clod.rows.clear();
    u64 row = 0;
    u64 any = 0;
    for (const u8* next = plain_.begin(); next != plain_.end(); clod.rows.push_back(row), any |= row) {
        for (u32 byte = 0; byte < bytes_a_row(form); ++byte) row ^= u64{*next++} << 8 * byte;
    }
    if (any == 0 || any > low_bits(form.size().x)) return false;
    if (!form.is_field()) return unpack_blocks(form, packed, clod, values) && packed.empty();

    const u32 count = form.value_count();
    plain_.resize(3 * count);
    if (!unpack_bytes(packed, plain_) || !packed.empty()) return false;
    values.levels.resize(count);
    for (u32 index = 0; index < count; ++index) {
        values.levels[index] = plain_[index] ^ base.levels[index];
        plain_[count + index] ^= base.substance_at(index);
    }
    values.set(std::span(plain_).subspan(count, count), std::span(plain_).subspan(2 * count));
    return is_sound_field(form, clod, values);
}

bool Packer::unpack_blocks(const Form& form, std::span<const u8>& packed, const Clod& clod, Values& values) {
    const u32 count = form.value_count();
    plain_.resize(3 * count);
    if (!unpack_bytes(packed, std::span(plain_).first(2 * count))) return false;
    u8 substance = 0;
    bool has_gaps = false;
    u8* const substances = &plain_[2 * count];
    clod.for_each_cell(form, [&](u32 index) {
        if (substance == 0) std::fill_n(substances, has_gaps ? 0 : count, plain_[index]);
        substances[index] = substance ^= plain_[index];
        has_gaps = has_gaps || substance == 0;
    });
    values.set({substances, count}, std::span(plain_).subspan(count, count));
    return !has_gaps;
}

/// Whether it is one whole lump of its field, so that each edge which leaves it crosses the surface.
bool Packer::is_sound_field(const Form& form, const Clod& clod, const Values& values) {
    contour::find_inside(form.field_of({}, values.levels.data()), rows_);
    finder_.begin({rows_, form.size()});
    while (finder_.next(lump_)) {
        if (std::equal(lump_.begin(), lump_.end(), clod.rows.begin())) return true;
    }
    return false;
}

}  // namespace sunder::cells
