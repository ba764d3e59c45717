#include "net/outbox.h"

namespace sunder::net {

void Outbox::post(std::span<const u8> message) {
    add_length(message.size());
    add_own(message);
}

void Outbox::post(std::span<const u8> head, SharedBytes bulk) {
    const u64 size = bulk->size();
    add_length(head.size() + size);
    add_own(head);
    runs_.push_back({{end_, end_ + size}, std::move(bulk), own_dropped_ + own_.size()});
    end_ += size;
}

// Seven bits a byte, lowest first; the eighth says that more follow.
void Outbox::add_length(u64 length) {
    do {
        const auto byte = static_cast<u8>(length % 128 + (length >= 128 ? 128 : 0));
        add_own({&byte, 1});
        length /= 128;
    } while (length > 0);
}

void Outbox::add_own(std::span<const u8> bytes) {
    if (runs_.empty() || runs_.back().bulk != nullptr)
        runs_.push_back({{end_, end_}, nullptr, own_dropped_ + own_.size()});
    own_.append(bytes);
    end_ += bytes.size();
    runs_.back().extent.end = end_;
}

const Outbox::Run& Outbox::run_at(u64 place) const {
    return *std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) { return run.extent.end <= place; });
}

Extent Outbox::next(u32 most) const {
    const Extent wanted =
        lost_.extents().empty() ? Extent{sent_, lesser(end_, delivered() + stream_window)} : lost_.extents()[0];
    if (wanted.first >= wanted.end) return {};
    return {wanted.first, lesser(lesser(wanted.end, wanted.first + most), run_at(wanted.first).extent.end)};
}

std::span<const u8> Outbox::bytes_of(Extent extent) const {
    const Run& run = run_at(extent.first);
    const u8* first = run.bulk != nullptr ? run.bulk->data() : own_.data();
    const u64 offset = extent.first - run.extent.first + (run.bulk != nullptr ? 0 : run.own_place - own_dropped_);
    return {first + offset, static_cast<std::size_t>(extent.size())};
}

void Outbox::note_sent(Extent extent) {
    lost_.remove(extent);
    sent_ = greater(sent_, extent.end);
}

void Outbox::note_delivered(Extent extent) {
    delivered_.add(extent);
    lost_.remove(extent);
    forget_delivered();
}

void Outbox::note_lost(Extent extent) {
    u64 first = extent.first;
    for (const Extent done : delivered_.extents()) {
        lost_.add({first, lesser(done.first, extent.end)});
        first = greater(first, done.end);
    }
    lost_.add({first, extent.end});
}

void Outbox::repeat(u32 most) {
    note_lost({sent_ - lesser<u64>(sent_, most), sent_});
}

void Outbox::forget_delivered() {
    const u64 done = delivered();
    std::erase_if(runs_, [&](const Run& run) { return run.extent.end <= done; });
    own_first_ = own_.size();
    if (!runs_.empty()) {
        const Run& run = runs_.front();
        own_first_ = run.own_place + (run.bulk == nullptr ? done - run.extent.first : 0) - own_dropped_;
    }
    if (2 * own_first_ < own_.size()) return;
    splice(own_, 0, static_cast<std::size_t>(own_first_));
    own_dropped_ += std::exchange(own_first_, 0);
}

}  // namespace sunder::net
