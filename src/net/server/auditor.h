#pragma once

#include "net/messages.h"
#include "world/world_data.h"

namespace sunder::net {

/// Chooses the parts whose hashes are sent for clients to compare: soon those that have changed, and slowly all.
class Auditor {
public:
    Auditor(const WorldData& world, u32 tick_rate) : world_(world), tick_rate_(tick_rate) {}

    /// Call it after each step. Returns whether `hashes` are to be sent now.
    bool update(bool has_clients, Buffer<PartHash>& hashes);

    /// Has every part checked soon. Where one has differed, others may.
    void doubt_all();

private:
    void doubt(PartId part);

    const WorldData& world_;
    u32 tick_rate_;
    Buffer<PartId> doubted_;  ///< The longest waiting first.
    Buffer<u8> is_doubted_;   ///< By id.
    u32 next_in_turn_ = 0;
    u32 ticks_waited_ = 0;
    u32 pieces_hashed_ = 0;  ///< By the last check.
};

}  // namespace sunder::net
