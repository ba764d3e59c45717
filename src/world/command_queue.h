#pragma once

#include <algorithm>

#include "base/memory.h"
#include "world/command.h"

namespace sunder {

/// A command goes ahead of those at the end of the queue that are less urgent.
enum class Urgency : u8 { background, usual, bullet, fixed };

/// The commands that are waiting, in a ring whose entries keep their memory.
class CommandQueue {
public:
    struct Entry : Allocated {
        Command command;
        u64 sequence = 0;  ///< Its place in the order of arrival.
        u64 due_tick = 0;
        u64 tick = 0;                      ///< The first in which it could be done.
        Urgency urgency = Urgency::fixed;  ///< Which neither passes nor is passed.
        u32 ticket = 0;                    ///< The number of the client's request that it carries out, if any.
        bool is_foreseen = false;          ///< Its jobs have been guessed at.
        bool is_announced = false;         ///< Its hits have been given as effects,
        Buffer<PartId> announced_parts;    ///< on these.
        bool is_set_aside = false;
        bool has_waited = false;  ///< For its jobs, in some step.
    };

    u32 size() const { return count_; }
    Entry& operator[](u32 index) { return *slot(index); }
    const Entry& operator[](u32 index) const { return *entries_[(first_ + index) & (entries_.size() - 1)]; }

    /// A blank command, which `push` then adds.
    Command& draft() {
        if (count_ == entries_.size()) {
            std::rotate(entries_.begin(), entries_.begin() + first_, entries_.end());
            first_ = 0;
            entries_.resize(greater<std::size_t>(2 * entries_.size(), 4));
        }
        if (slot(count_) == nullptr) slot(count_) = std::make_unique<Entry>();
        Command& command = (*this)[count_].command;
        Buffer<Target> targets = std::move(command.targets);
        targets.clear();
        command = {};
        command.targets = std::move(targets);
        return command;
    }

    void push(u64 due_tick, u64 tick, u32 ticket, Urgency urgency) {
        Entry& entry = (*this)[count_++];
        entry.sequence = ++pushed_;
        entry.due_tick = due_tick;
        entry.tick = tick;
        entry.urgency = urgency;
        entry.ticket = ticket;
        entry.is_foreseen = entry.is_announced = entry.is_set_aside = entry.has_waited = false;
        entry.announced_parts.clear();
        is_shuffled_ = is_shuffled_ && count_ > 1;
        for (u32 place = count_ - 1; urgency != Urgency::fixed && place > 0 && (*this)[place - 1].urgency < urgency;
             --place) {
            std::swap(slot(place - 1), slot(place));
            is_shuffled_ = true;
        }
    }

    /// Lets all that may pass the first do so, until `put_in_order`.
    void set_first_aside() {
        (*this)[0].is_set_aside = (*this)[0].has_waited = is_shuffled_ = has_set_aside_ = true;
        for (u32 place = 1; place < count_ && (*this)[place].urgency != Urgency::fixed; ++place)
            std::swap(slot(place - 1), slot(place));
    }

    void put_in_order() {
        const auto goes_before = [](const Entry& a, const Entry& b) {
            return a.urgency != b.urgency ? a.urgency > b.urgency : a.sequence < b.sequence;
        };
        if (!std::exchange(has_set_aside_, false)) return;
        for (u32 next = 0; next < count_ && (*this)[next].urgency != Urgency::fixed; ++next) {
            (*this)[next].is_set_aside = false;
            for (u32 place = next; place > 0 && goes_before((*this)[place], (*this)[place - 1]); --place)
                std::swap(slot(place - 1), slot(place));
        }
    }

    template <class Test>
    void erase_if(Test test) {
        u32 kept = 0;
        for (u32 index = 0; index < count_; ++index) {
            if (!test((*this)[index]) && kept++ != index) std::swap(slot(kept - 1), slot(index));
        }
        count_ = kept;
    }

    void pop() {
        (*this)[0].command.part.shape = {};
        first_ = (first_ + 1) % count_of(entries_);
        --count_;
    }

    u64 last_sequence() const { return pushed_; }

    /// Of those that wait, or the highest there can be.
    u64 oldest_sequence() const {
        u64 oldest = ~u64{0};
        for (u32 index = 0; index < (is_shuffled_ ? count_ : lesser(count_, 1U)); ++index)
            oldest = lesser(oldest, (*this)[index].sequence);
        return oldest;
    }

private:
    std::unique_ptr<Entry>& slot(u32 index) { return entries_[(first_ + index) & (entries_.size() - 1)]; }

    Vector<std::unique_ptr<Entry>> entries_;  ///< A power of two of them. Commands are large, and change places often.
    u32 first_ = 0;
    u32 count_ = 0;
    u64 pushed_ = 0;
    bool is_shuffled_ = false, has_set_aside_ = false;
};

}  // namespace sunder
