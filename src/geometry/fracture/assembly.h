#pragma once

#include "geometry/fracture/fragment.h"
#include "geometry/hull/hull_builder.h"

namespace sunder {

/// A fragment in the order of the cells, whichever worker made it.
struct PlacedFragment {
    FragmentStore* store;
    const Fragment* fragment;
    u32 cell;
    u32 piece;      ///< `none` if it has been dropped for having no volume.
    u32 max_hulls;  ///< Its share of its piece's.
    Range hulls;
    u32 hull_worker;

    std::span<Flat> flats() const { return part_of(store->flats, fragment->flats); }
    std::span<const Vec3> points() const { return part_of(std::as_const(store->points), fragment->points); }
};

/// A patch of cut face with fragment `a` behind it and `b` in front.
struct Contact {
    u32 a, b;
    Flat* flat;       ///< Of `a`; the patch is all or a part of it.
    u32 own_moments;  ///< In Assembly::patches, or `none` if the patch is the whole flat.
};

/// What is known between cutting the cells and writing the pieces.
struct Assembly {
    Buffer<PlacedFragment> fragments;
    Buffer<Range> cells;  ///< The fragments of each.
    Buffer<Contact> contacts;
    Buffer<Moments> patches;
    Groups pieces;  ///< The fragments of each, and one more group for those that were dropped.

    u32 piece_count() const { return pieces.size() - 1; }

    /// Of its area, about the reference of its fragment `a`.
    const Moments& moments_of(const Contact& contact) const {
        return contact.own_moments == none ? contact.flat->moments : patches[contact.own_moments];
    }
};

}  // namespace sunder
