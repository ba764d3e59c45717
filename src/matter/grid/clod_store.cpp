#include "matter/grid/clod_store.h"

#include <algorithm>

namespace sunder::cells {
namespace {

u64 hash_of_bytes(Int3 brick, std::span<const u8> bytes) {
    FieldHasher add;
    add(key_of(brick));
    for (const u8 byte : bytes) add(byte);
    return add.value() | 1;
}

}  // namespace

ClodStore::ClodStore(const GridShape& shape) : shape_(shape) {
    slots_.reset(count_of(shape.pieces));
    entries_.reserve(shape.pieces.size());
    while (numbers_used_ < shape.pieces.size()) add(nullptr);
}

ClodStore::~ClodStore() {
    for (Entry& own : entries_) forget_packed(own);
}

void ClodStore::add(u32 number, ClodPointer clod) {
    if (free_slots_.empty()) {
        free_slots_.push_back(count_of(entries_));
        entries_.emplace_back();
    }
    const u32 slot = free_slots_.back();
    free_slots_.pop_back();
    const Int3 brick = clod != nullptr ? clod->summary.brick : shape_.pieces[number].brick;
    entries_[slot] = {number, tree_.find(brick), std::move(clod), nullptr, 0, nullptr};
    tree_.set(brick, slot);
    slots_.add(number, slot);
}

void ClodStore::remove(u32 piece) {
    const u32 slot = slots_[piece];
    const Int3 brick = summary(piece).brick;
    u32 before = tree_.find(brick);
    if (before == slot) {
        tree_.set(brick, entries_[slot].next);
    } else {
        while (entries_[before].next != slot) before = entries_[before].next;
        entries_[before].next = entries_[slot].next;
    }
    forget_packed(entries_[slot]);
    entries_[slot].clod = entries_[slot].reloaded = nullptr;
    free_slots_.push_back(slot);
    slots_.erase(piece);
}

ClodStore::ClodPointer ClodStore::clod(u32 piece) {
    if (is_built(piece) && !shape_.form.is_field()) return shape_.clods[piece];
    const std::lock_guard lock(mutex_);
    if (is_built(piece)) return expand(piece);
    if (bring_back(piece)) return whole(piece);
    const auto values = share<Values>();
    values->levels.assign(shape_.form.value_count(), 0);
    return share<Clod>(Clod{{shape_.form.row_count(), 0}, values, summary(piece)});
}

ClodStore::ClodPointer ClodStore::expand(u32 piece) {
    Expansion& own = expansions_[piece % expansions_.size()];
    if (own.piece == piece) return own.clod;

    // Giving up a share, unlike counting them, is ordered after another thread has given up its own.
    const bool is_free = own.clod.use_count() == 1 && ClodPointer(own.clod) != nullptr;
    if (!is_free) {
        own = {piece, share<Clod>(), share<Values>()};
        own.clod->values = own.values;
    }
    own.piece = piece;
    shape_.expand(piece, finder_, own.clod->rows, *own.values);
    return own.clod;
}

/// Of a piece that is not built. Empty if they have been lost, and valid until the next call.
std::span<const u8> ClodStore::bytes_of(u32 piece) {
    const Entry& own = entry(piece);
    const Int3 brick = own.clod->summary.brick;
    if (own.packed == nullptr) {
        shape_.find_base(brick, base_);
        return packer_.pack(shape_.form, *whole(piece), base_);
    }
    if (!own.packed->bytes.empty()) return own.packed->bytes;
    fetched_.clear();
    if (!store_->get({part_, piece}, fetched_) || hash_of_bytes(brick, fetched_) != own.hash) fetched_.clear();
    losses_ += fetched_.empty() ? 1 : 0;
    return fetched_;
}

/// Without its summary, or null if the bytes are bad.
std::shared_ptr<Clod> ClodStore::unpack(Int3 brick, std::span<const u8> bytes) {
    const auto values = share<Values>();
    auto clod = share<Clod>();
    clod->values = values;
    shape_.find_base(brick, base_);
    return packer_.unpack(shape_.form, bytes, base_, *clod, *values) ? clod : nullptr;
}

u64 ClodStore::hash(u32 piece) {
    if (is_built(piece)) return 0;
    const std::lock_guard lock(mutex_);
    Entry& own = entry(piece);
    if (own.hash == 0) own.hash = hash_of_bytes(own.clod->summary.brick, bytes_of(piece));
    return own.hash;
}

void ClodStore::unload(PieceId piece, RegionStore* store) {
    if (is_built(piece.number) || entry(piece.number).packed != nullptr) return;
    store_ = store;
    part_ = piece.part;
    Entry& own = entry(piece.number);
    const std::span<const u8> bytes = bytes_of(piece.number);
    if (store != nullptr && !store->put(piece, bytes)) return;
    own.hash = hash_of_bytes(own.clod->summary.brick, bytes);
    own.clod = share<Clod>(Clod{{}, nullptr, own.clod->summary});
    own.reloaded = nullptr;
    own.packed = std::make_unique<Packed>();
    if (store == nullptr) own.packed->bytes.assign(bytes);
}

bool ClodStore::reload(u32 piece) {
    const std::lock_guard lock(mutex_);
    return is_built(piece) || bring_back(piece);
}

bool ClodStore::bring_back(u32 piece) {
    Entry& own = entry(piece);
    if (own.packed == nullptr) return true;
    const std::shared_ptr<Clod> clod = unpack(own.clod->summary.brick, bytes_of(piece));
    if (clod == nullptr) return false;
    clod->summary = own.clod->summary;
    own.reloaded = clod;
    forget_packed(own);
    return true;
}

void ClodStore::forget_packed(Entry& own) {
    if (own.packed != nullptr && own.packed->bytes.empty()) store_->drop({part_, own.number});
    own.packed.reset();
}

void ClodStore::save(ByteWriter& writer) {
    const std::lock_guard lock(mutex_);
    Buffer<u32> gone;
    for (u32 piece = 0; is_built(piece); ++piece) {
        if (slots_[piece] == none) gone.push_back(piece);
    }
    const u32 kept = count_of(shape_.pieces) - count_of(gone);
    writer(numbers_used_, gone, count_of(entries_) - count_of(free_slots_) - kept);
    Buffer<u8> bytes;
    for (const u32 slot : slots_) {
        if (slot == none || is_built(entries_[slot].number)) continue;
        bytes.assign(bytes_of(entries_[slot].number));
        writer(entries_[slot].number, key_of(entries_[slot].clod->summary.brick), bytes);
    }
}

void ClodStore::load(ByteReader& reader) {
    Buffer<u32> gone;
    reader(numbers_used_, gone);
    reader.require(numbers_used_ >= shape_.pieces.size());
    for (const u32 piece : gone) {
        if (reader.require(is_built(piece) && slots_[piece] != none)) remove(piece);
    }
    Surveyor surveyor;
    for (u32 count = reader.get_count(), least = count_of(shape_.pieces); count > 0; --count) {
        const u32 number = reader.get<u32>();
        const u32 key = reader.get<u32>();
        const Int3 brick = brick_of(key);
        const bool is_brick =
            key_of(brick) == key && !intersection(shape_.form.all_bricks(), {brick, brick + all_axes(1)}).is_empty();
        if (!reader.require(number >= least && number < numbers_used_ && is_brick)) return;
        const std::shared_ptr<Clod> clod = unpack(brick, reader.get_bytes());
        if (!reader.require(clod != nullptr)) return;
        clod->summary = surveyor.survey(shape_.form, brick, *clod);
        add(number, clod);
        least = number + 1;
    }
}

}  // namespace sunder::cells
