#pragma once

#include "net/link.h"
#include "net/report_history.h"
#include "net/server/census.h"

namespace sunder::net {

/// Chooses the bodies that one client is told of. Each gathers priority while it waits, by how wrong the client's idea
/// of it is likely to be growing, by its size and by its nearness; a packet takes those that have most.
class Reporter {
public:
    Reporter(const Census& census, PeerId peer, u32 tick_rate) : census_(census), peer_(peer), tick_rate_(tick_rate) {}

    std::optional<DVec3> view;

    /// Has a body reported again, as to a client that knows nothing of it.
    void owe(u32 slot, float priority = 1);

    /// Call it after each update of the census.
    void accrue();

    bool has_news() const { return !waiting_.empty(); }

    /// Whether nothing is waiting, and every rest has been acknowledged.
    bool is_drained() const;

    /// Fills the packet up to `room` bytes, and returns whether it has put any in. Reports are coarse unless all
    /// that wait would fit in `allowance` bytes.
    bool write(BitCoder& coder, u64 packet, u32 room, double allowance);
    void note(const Fate& fate);

private:
    struct Debt {
        IslandId id{};
        float priority = 0;
        float drift = 0;  ///< m/s: the jolts since its last report.
        u64 base = 0;     ///< The last packet with a report of it that was acknowledged.
        u64 last = 0;     ///< The last that was sent.
        bool is_listed = false;
    };

    Debt& debt_of(u32 slot);
    float weight_of(const Census::Entry& body) const;
    void choose(u64 packet, u64 bits, bool is_crowded);

    const Census& census_;
    PeerId peer_;
    u32 tick_rate_;
    Buffer<Debt> debts_;  ///< By the slots of the census.
    Buffer<u32> waiting_;
    ReportHistory history_;
    Buffer<ReportHistory::Choice> choices_;
};

}  // namespace sunder::net
