#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace sunder {

struct SimulatedLinkDef {
    double delay = 0;        ///< Ticks, one way.
    double jitter = 0;       ///< Each packet takes up to this many ticks more or less, so they overtake each other.
    double loss = 0;         ///< The share of packets that never arrive,
    double duplication = 0;  ///< and that arrive twice.
    std::uint64_t seed = 1;
};

/// One direction of a bad network, for trying a Server and its clients in one process. A seed gives the same on every
/// platform.
class SimulatedLink {
public:
    explicit SimulatedLink(const SimulatedLinkDef& own_def) : def(own_def), state_(own_def.seed) {}

    SimulatedLinkDef def;

    /// `mark` is handed back with it.
    void send(std::span<const std::uint8_t> packet, bool mark = false) {
        const int copies = draw() < def.duplication ? 2 : 1;
        for (int copy = 0; copy < copies; ++copy) {
            const double delay = std::max(def.delay + def.jitter * (2 * draw() - 1), 0.0);
            if (draw() >= def.loss) in_flight_.insert({now_ + delay, {{packet.begin(), packet.end()}, mark}});
        }
    }

    /// Lets a tick pass, and calls `take(bytes, mark)` for what has arrived.
    template <class Take>
    void advance(Take take) {
        for (++now_; !in_flight_.empty() && in_flight_.begin()->first <= now_; in_flight_.erase(in_flight_.begin())) {
            const Flight& flight = in_flight_.begin()->second;
            take(std::span<const std::uint8_t>(flight.bytes), flight.mark);
        }
    }

private:
    struct Flight {
        std::vector<std::uint8_t> bytes;
        bool mark;
    };

    /// In [0, 1), by SplitMix64.
    double draw() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
    }

    std::uint64_t state_;
    double now_ = 0;
    std::multimap<double, Flight> in_flight_;
};

}  // namespace sunder
