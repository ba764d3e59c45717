#pragma once

#include <algorithm>

#include "base/memory.h"
#include "world/command.h"

namespace sunder {

/// The commands that are waiting, in a ring whose entries keep their memory.
class CommandQueue {
public:
    struct Entry {
        Command command;
        u64 sequence = 0;
        u64 due_tick = 0;
        u32 ticket = 0;            ///< The number of the client's request that it carries out, if any.
        bool is_foreseen = false;  ///< Its jobs have been guessed at.
    };

    u32 size() const { return count_; }
    Entry& operator[](u32 index) { return entries_[(first_ + index) % entries_.size()]; }

    /// A blank command, which `push` then adds.
    Command& draft() {
        if (count_ == entries_.size()) {
            std::rotate(entries_.begin(), entries_.begin() + first_, entries_.end());
            first_ = 0;
            entries_.resize(2 * entries_.size() + 4);
        }
        Command& command = (*this)[count_].command;
        Buffer<Target> targets = std::move(command.targets);
        targets.clear();
        command = {};
        command.targets = std::move(targets);
        return command;
    }

    Entry& push(u64 due_tick, u32 ticket) {
        Entry& entry = (*this)[count_++];
        entry.sequence = ++pushed_;
        entry.due_tick = due_tick;
        entry.ticket = ticket;
        entry.is_foreseen = false;
        return entry;
    }

    void pop() {
        (*this)[0].command.part.shape = {};
        first_ = (first_ + 1) % count_of(entries_);
        --count_;
    }

    u64 last_sequence() const { return pushed_; }

private:
    Vector<Entry> entries_;
    u32 first_ = 0;
    u32 count_ = 0;
    u64 pushed_ = 0;
};

}  // namespace sunder
