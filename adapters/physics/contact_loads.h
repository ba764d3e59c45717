#pragma once

#include <optional>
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
    void submit(std::span<const Meeting> meetings, float seconds);

private:
    /// A body that is awake, and the force and moment that its lower contacts must supply.
    struct Bearer {
        IslandId id;
        Body* body;
        glm::dvec3 force, moment;
        double depth;
        std::uint32_t first_touch = 0, touches = 0;
    };

    /// A meeting, as seen from the higher of its bodies.
    struct Touch {
        std::uint32_t bearer, lower;  ///< The second is `nowhere` unless the other is a bearer too.
        Label other;
        std::span<const Contact> contacts;
    };

    void find_bearers(float seconds);
    void sort_touches(std::span<const Meeting> meetings);
    void share_out(const Bearer& bearer, std::span<const Touch> touches);
    bool matters(const Bearer& bearer, std::span<const Touch> touches);
    bool is_rigid(Label label);
    void add_load(const Bearer& bearer, const Touch& touch, const glm::dvec3& at, const glm::dvec3& force);

    World& world_;
    Bodies& bodies_;
    const ContactPolicy& policy_;
    std::vector<IslandId> sources_;
    std::vector<Bearer> bearers_;  ///< From the highest down.
    std::vector<Touch> unsorted_, touches_;
    std::vector<Load> loads_;
    std::vector<std::optional<bool>> is_terrain_;  ///< By the part's id, once it has been asked in a step.
};

}  // namespace sunder::physics
