#pragma once

#include <set>
#include <span>
#include <vector>

#include "adapters/physics/bodies.h"

namespace sunder::physics {

/// Gives the stress solver the forces at contacts. Not every engine reports those, so they are worked out from how
/// each body's momentum has changed, from the highest body down, with each passing on what it bears.
class ContactLoads {
public:
    /// The source of a body's loads is this plus its id.
    static constexpr std::uint64_t first_source = std::uint64_t{0xc0} << 56;

    ContactLoads(World& world, Bodies& bodies, const ContactPolicy& policy)
        : world_(world), bodies_(bodies), policy_(policy) {}

    /// Call it after `Bodies::advance`. What a body puts on others stays as it is while it sleeps.
    void submit(std::span<const Contact> contacts, float seconds);

private:
    /// A body that is awake, and the force and moment that its lower contacts must supply.
    struct Bearer {
        IslandId id;
        const Body* body;
        glm::dvec3 force, moment;
    };

    /// A contact, as seen from the higher of its bodies.
    struct Touch {
        std::uint32_t bearer;
        Label other;
        glm::dvec3 at;
    };

    void find_bearers(float seconds);
    std::uint32_t place_of(Label label) const;
    void share_out(const Bearer& bearer, std::span<const Touch> touches);

    World& world_;
    Bodies& bodies_;
    const ContactPolicy& policy_;
    std::set<IslandId> sources_;
    std::vector<Bearer> bearers_;  ///< From the highest down.
    std::vector<std::pair<IslandId, std::uint32_t>> places_;
    std::vector<Touch> touches_;
    std::vector<Load> loads_;
};

}  // namespace sunder::physics
