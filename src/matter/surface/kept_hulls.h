#pragma once

#include <optional>

#include "base/memory.h"
#include "sunder/part.h"

namespace sunder {

/// The hulls that were last made for sheets of many tiles. A body's colliders are pulled whole whenever any of its
/// parts changes, and a house that has fallen has dozens.
class KeptHulls {
public:
    /// Appends those kept under `key`, which `make(colliders)` is called for if there are none.
    template <class Make>
    void write(u64 key, Make make, Colliders& out) {
        Entry& entry = entry_for(key);
        if (std::exchange(entry.key, key) != key) {
            entry.colliders = {};
            make(entry.colliders);
        }
        append(entry.colliders, out);
    }

private:
    struct Entry {
        std::optional<u64> key;
        u64 last_use = 0;
        Colliders colliders;
    };

    /// Or else the one that has gone unused for longest.
    Entry& entry_for(u64 key);
    static void append(const Colliders& own, Colliders& out);

    Vector<Entry> entries_;
    u64 uses_ = 0;
};

}  // namespace sunder
