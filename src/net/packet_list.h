#pragma once

#include "base/memory.h"
#include "sunder/net.h"

namespace sunder::net {

/// Packets on their way out. It keeps its memory.
class PacketList {
public:
    /// The bytes of a new packet, to be filled in before the next call.
    Buffer<std::uint8_t>& add(PeerId to, bool is_bulk = false) {
        if (bytes_.size() == packets_.size()) bytes_.emplace_back();
        packets_.push_back({to, {}, is_bulk});
        return bytes_[packets_.size() - 1];
    }

    void clear() { packets_.clear(); }

    std::span<const Packet> packets() {
        for (std::size_t index = 0; index < packets_.size(); ++index) packets_[index].bytes = bytes_[index];
        return packets_;
    }

private:
    Buffer<Packet> packets_;
    Vector<Buffer<std::uint8_t>> bytes_;
};

}  // namespace sunder::net
