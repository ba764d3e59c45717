#include "adapters/physics/debris.h"

#include <algorithm>
#include <utility>

#include "adapters/physics/blasts.h"

namespace sunder::physics {

void Debris::notice(const Blast& blast) {
    // A blast is forgotten once the world has caught up. This bounds the wait in a world that never does.
    constexpr std::uint32_t patience = 60;
    if (policy_.vaporise_within > 0) blasts_.push_back({blast, patience});
}

std::uint32_t Debris::cull() {
    stand_ins_.remove_if([&](const Mover& stand_in) { return is_spent(stand_in); });

    doomed_.clear();
    ranked_.clear();

    // In a loop with no calls or branches the processor fetches many bodies at once.
    const std::span<const Bodies::Entry> all = bodies_.all();
    ranks_.resize(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Body& body = *all[index].body;
        const double rank = policy_.recycle == Recycle::smallest ? body.rigid.size() : -body.age;
        ranks_[index] = {rank, body.state.position.y < policy_.lowest, body.is_debris};
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        const IslandId id = all[index].id;
        const Body& body = *all[index].body;
        const auto [rank, has_sunk, is_debris] = ranks_[index];
        const bool should_go = has_sunk || (is_debris && is_spent(body));
        if (should_go) {
            if (!replaying_) doomed_.push_back(id);
        } else if (is_debris && stand_ins_.replace(id, body)) {
            doomed_.push_back(id);
        } else if (is_debris) {
            ranked_.emplace_back(rank, id);
        }
    }
    if (!replaying_ && ranked_.size() > policy_.max_bodies) {
        const std::size_t excess = ranked_.size() - policy_.max_bodies;
        std::partial_sort(ranked_.begin(), ranked_.begin() + static_cast<std::ptrdiff_t>(excess), ranked_.end());
        for (std::size_t rank = 0; rank < excess; ++rank) doomed_.push_back(ranked_[rank].second);
    }
    for (Noticed& noticed : blasts_) --noticed.steps_left;
    std::erase_if(blasts_, [&](const Noticed& noticed) { return noticed.steps_left == 0 || world_.is_idle(); });

    for (const IslandId id : doomed_) {
        bodies_.forget(id);
        if (!replaying_) world_.remove(id);
    }
    return static_cast<std::uint32_t>(doomed_.size());
}

bool Debris::is_spent(const Mover& debris) const {
    const double size = debris.rigid.size();
    if (size < policy_.least_size || debris.age > policy_.max_age || debris.slept > policy_.max_sleep) return true;
    if (debris.state.position.y < policy_.lowest) return true;
    return size < policy_.vaporise_below && std::any_of(blasts_.begin(), blasts_.end(), [&](const Noticed& noticed) {
               const double distance = glm::length(offset_from(noticed.blast, debris.state.position));
               return distance < noticed.blast.radius * policy_.vaporise_within;
           });
}

}  // namespace sunder::physics
