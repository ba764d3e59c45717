#include "matter/surface/kept_hulls.h"

namespace sunder {
namespace {

constexpr u32 most_entries = 96;

}  // namespace

KeptHulls::Entry& KeptHulls::entry_for(u64 key) {
    entries_.resize(most_entries);
    Entry* chosen = entries_.data();
    for (Entry& entry : entries_) {
        if (chosen->key != key && (entry.key == key || entry.last_use < chosen->last_use)) chosen = &entry;
    }
    chosen->last_use = ++uses_;
    return *chosen;
}

void KeptHulls::append(const Colliders& own, Colliders& out) {
    for (Hull hull : own.hulls) {
        hull.points.first += count_of(out.points);
        hull.triangles.first += count_of(out.hull_indices) / 3;
        out.hulls.push_back(hull);
    }
    out.points.append(own.points);
    out.hull_indices.append(own.hull_indices);
}

}  // namespace sunder
