#pragma once

#include "world/lookup.h"
#include "world/stress/model.h"

namespace sunder::stress {

/// The game's forces, by their source.
class Loads {
public:
    /// Replaces those of a source, and appends the old and the new to `changed`, unless they differ by only a few per
    /// cent. A peak that has not been read yet is kept until it has.
    void set(u64 key, std::span<const Force> forces, Buffer<Force>& changed);

    /// Appends those on an island.
    void read(IslandId island, Buffer<Force>& forces);

    /// Lets what was held back follow the peaks, now that those have been read. `is_waiting(island)` tells which
    /// have not.
    template <class IsWaiting>
    void move_on(Buffer<Force>& changed, IsWaiting is_waiting);

    bool has_peaks() const { return unread_ > 0; }

private:
    struct Source {
        u64 key = 0;
        Buffer<Force> forces, next;
        bool is_unread = false, has_next = false;
    };

    void replace(Source& source, std::span<const Force> forces, Buffer<Force>& changed);

    Vector<Source> sources_;  ///< By rising key.
    u32 unread_ = 0;

    struct Place {
        IslandId island;
        u32 source, force;
        auto operator<=>(const Place&) const = default;
    };
    Buffer<Place> index_;  ///< Sorted. It is emptied by any change.
};

template <class IsWaiting>
void Loads::move_on(Buffer<Force>& changed, IsWaiting is_waiting) {
    if (unread_ == 0) return;
    for (Source& source : sources_) {
        const auto waits = [&](const Force& force) { return is_waiting(force.island); };
        if (!source.is_unread || std::any_of(source.forces.begin(), source.forces.end(), waits)) continue;
        source.is_unread = false;
        --unread_;
        if (std::exchange(source.has_next, false)) replace(source, source.next, changed);
    }
    const auto is_spent = [](const Source& source) { return source.forces.empty() && !source.is_unread; };
    if (std::erase_if(sources_, is_spent) > 0) index_.clear();
}

/// The node that a force acts on, or `none`.
u32 find_loaded_node(const State& state, const Force& force, PieceFinder& finder, SurfaceRoom& room, double& budget);

/// The sum of their sizes.
double total_of(std::span<const Force> forces);

}  // namespace sunder::stress
