#pragma once

#include <mutex>

#include "base/number_table.h"
#include "matter/grid/brick_tree.h"
#include "matter/grid/grid_shape.h"
#include "matter/grid/packing.h"

namespace sunder::cells {

/// The pieces of one part, by number and by brick. Those of the intact shape take a few bytes each, and the others can
/// be unloaded. Two threads can look at them at once, while neither adds, removes or unloads any.
class ClodStore {
public:
    using ClodPointer = std::shared_ptr<const Clod>;

    explicit ClodStore(const GridShape& shape);
    ClodStore(const ClodStore&) = delete;
    ClodStore& operator=(const ClodStore&) = delete;
    ~ClodStore();

    u32 numbers_used() const { return numbers_used_; }
    bool is_built(u32 piece) const { return piece < shape_.pieces.size(); }
    const Summary& summary(u32 piece) const {
        return is_built(piece) ? shape_.pieces[piece] : entry(piece).clod->summary;
    }

    /// Works it out or brings it back if need be. One that has been lost has no sites.
    ClodPointer clod(u32 piece);

    /// Null for untouched terrain, which is not kept.
    ClodPointer kept_clod(u32 piece) { return is_built(piece) && shape_.form.is_field() ? nullptr : clod(piece); }

    /// It gets the next number.
    void add(ClodPointer clod) { add(numbers_used_++, std::move(clod)); }
    void add(u32 number, ClodPointer clod);  ///< Null for one that is built.
    void remove(u32 piece);
    void rewind(u32 first) { numbers_used_ = first; }

    /// Call `visit(piece)`, in an order that depends on the history of the part.
    template <class Visit>
    void for_each_in(Int3 brick, Visit visit) const {
        for (u32 slot = tree_.find(brick); slot != none; slot = entries_[slot].next) visit(entries_[slot].number);
    }

    template <class Visit>
    void for_each_near(const Region& region, Visit visit) const {
        tree_.for_each_near(shape_.form, region, [&](u32 first) {
            for (u32 slot = first; slot != none; slot = entries_[slot].next) visit(entries_[slot].number);
        });
    }

    u64 hash(u32 piece);
    void save(ByteWriter& writer);
    void load(ByteReader& reader);

    void unload(PieceId piece, RegionStore* store);
    bool reload(u32 piece);
    u64 losses() const { return losses_; }

private:
    struct Entry {
        u32 number = 0;
        u32 next = none;       ///< In the same brick.
        ClodPointer clod;      ///< Null if it is built. Once it has been unloaded it has only its summary,
        ClodPointer reloaded;  ///< and this is the whole.
        u64 hash = 0;          ///< Of its packed form, or 0 until that is asked for.
        std::unique_ptr<struct Packed> packed;
    };

    struct Expansion {
        u32 piece = none;
        std::shared_ptr<Clod> clod;
        std::shared_ptr<Values> values;
    };

    const Entry& entry(u32 piece) const { return entries_[slots_[piece]]; }
    Entry& entry(u32 piece) { return entries_[slots_[piece]]; }
    ClodPointer expand(u32 piece);
    bool bring_back(u32 piece);
    const ClodPointer& whole(u32 piece) const {
        return entry(piece).reloaded ? entry(piece).reloaded : entry(piece).clod;
    }
    std::span<const u8> bytes_of(u32 piece);
    std::shared_ptr<Clod> unpack(Int3 brick, std::span<const u8> bytes);
    void forget_packed(Entry& own);

    const GridShape& shape_;
    Vector<Entry> entries_;
    Buffer<u32> free_slots_;
    NumberTable slots_;
    BrickTree tree_;
    u32 numbers_used_ = 0;

    std::mutex mutex_;  ///< For all that a look can change.
    RegionStore* store_ = nullptr;
    PartId part_{};
    std::atomic<u64> losses_{0};

    std::array<Expansion, 61> expansions_;  ///< The latest of untouched terrain, by a remainder of their numbers.
    contour::ComponentFinder finder_;
    Packer packer_;
    Values base_;
    Buffer<u8> fetched_;
};

/// An unloaded piece.
struct Packed : Allocated {
    Buffer<u8> bytes;  ///< Empty if the store has them.
};

}  // namespace sunder::cells
