#include "adapters/physics/impacts.h"

#include <algorithm>
#include <set>
#include <utility>

namespace sunder::physics {
namespace {

/// Seconds. A break that a budget has put off for longer would show as a jolt.
constexpr double patience = 0.1;

/// Metres: how far a collider may stand off from the matter in it.
constexpr double slack = 0.1;

std::pair<Label, Label> pair_of(const Contact& contact) {
    return {contact.a, contact.b};
}

// From the velocities before the step, since the engine has by now taken the speed away.
double closing_speed(const Contact& contact, const Body* a, const Body* b) {
    glm::dvec3 velocity(0);
    if (a != nullptr) velocity += a->before.velocity_at(to_glm(contact.at));
    if (b != nullptr) velocity -= b->before.velocity_at(to_glm(contact.at));
    return glm::dot(velocity, to_glm(contact.normal));
}

bool came_from(const IslandFreed& freed, Label label, const glm::dvec3& at) {
    if (label.kind == Label::Kind::body) return freed.parent == IslandId{label.id};
    if (label.kind != Label::Kind::standing_part || freed.parent != ground) return false;
    return glm::distance(at, glm::clamp(at, to_glm(freed.bounds.min), to_glm(freed.bounds.max))) <= slack;
}

}  // namespace

std::uint32_t Impacts::submit(std::span<const Meeting> meetings, float seconds) {
    for (Collision& collision : waiting_) collision.age += seconds;
    std::erase_if(waiting_, [](const Collision& collision) { return collision.age > patience; });

    hard_.clear();
    for (const Meeting& meeting : meetings) add_hard_contacts(meeting);
    std::stable_sort(hard_.begin(), hard_.end(),
                     [](const Contact& a, const Contact& b) { return pair_of(a) < pair_of(b); });
    collisions_.clear();
    for (auto first = hard_.begin(); first != hard_.end();) {
        const auto last =
            std::find_if(first, hard_.end(), [&](const Contact& next) { return pair_of(next) != pair_of(*first); });
        const Collision collision = merge({first, last});
        if (collision.energy / 2 >= def_.contacts.least_energy) collisions_.push_back(collision);
        first = last;
    }
    std::stable_sort(collisions_.begin(), collisions_.end(),
                     [](const Collision& a, const Collision& b) { return a.energy > b.energy; });

    std::uint32_t count = 0;
    std::set<Label> taken;
    for (Collision& collision : collisions_) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (!taken.insert(collision.sides[side]).second) {
                collision.lost[side] = {};  // A harder collision accounts for it.
            } else if (!def_.replaying && strike(collision, side, seconds)) {
                ++count;
            }
        }
        waiting_.push_back(collision);
    }
    return count;
}

void Impacts::follow_through(const Events& events) {
    std::erase_if(waiting_, [&](const Collision& collision) {
        const bool broke_something =
            std::any_of(events.islands_freed.begin(), events.islands_freed.end(), [&](const IslandFreed& freed) {
                return came_from(freed, collision.sides[0], collision.at) ||
                       came_from(freed, collision.sides[1], collision.at);
            });
        if (!broke_something) return false;
        for (std::size_t side = 0; side < 2; ++side) {
            if (collision.sides[side].kind != Label::Kind::body) continue;
            const IslandId id{collision.sides[side].id};
            give_back(collision, collision.lost[side], id, 0);
            for (const IslandFreed& freed : events.islands_freed) {
                if (freed.parent == id) give_back(collision, collision.lost[side], freed.id, def_.contacts.scatter);
            }
        }
        return true;
    });
}

Body* Impacts::find(Label label) {
    return label.kind == Label::Kind::body ? bodies_.find(IslandId{label.id}) : nullptr;
}

void Impacts::add_hard_contacts(const Meeting& meeting) {
    const double least = std::max(def_.contacts.least_speed, 0.0f);
    double top_speed = 0;
    for (const Body* body : {meeting.body_a, meeting.body_b}) {
        if (body != nullptr && body->age <= def_.contacts.grace) return;
        top_speed += body != nullptr ? body->top_speed : 0;
    }
    if (top_speed <= least) return;
    for (const Contact& own : meeting.contacts) {
        if (closing_speed(own, meeting.body_a, meeting.body_b) <= least) continue;
        hard_.push_back(own.b < own.a ? Contact{own.b, own.a, own.at, from_glm(-to_glm(own.normal))} : own);
    }
}

Impacts::Collision Impacts::merge(std::span<const Contact> contacts) {
    Collision collision{.sides = {contacts.front().a, contacts.front().b}};
    const auto count = static_cast<double>(contacts.size());
    glm::dvec3 low = to_glm(contacts.front().at);
    glm::dvec3 high = low;
    const Body *a = find(collision.sides[0]), *b = find(collision.sides[1]);
    for (const Contact& contact : contacts) {
        low = glm::min(low, to_glm(contact.at));
        high = glm::max(high, to_glm(contact.at));
        collision.normal += to_glm(contact.normal);
        collision.speed += closing_speed(contact, a, b) / count;
    }
    collision.at = (low + high) / 2.0;  // Not the mean, since an engine may report one corner several times.
    const double length = glm::length(collision.normal);
    collision.normal = length > 1e-6 ? collision.normal / length : to_glm(contacts.front().normal);

    // The reduced mass as felt at the point: the tip of a toppling statue strikes with a fraction of its weight.
    double mobility = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body* body = find(collision.sides[side]);
        if (body == nullptr) continue;
        mobility += body->rigid.mobility(body->before, collision.at, collision.normal);
        collision.lost[side] = {.position = body->state.position,
                                .velocity = body->before.velocity - body->state.velocity,
                                .spin = body->before.spin - body->state.spin};
    }
    collision.energy = collision.speed * collision.speed / (2 * mobility);

    collision.gap = no_limit;
    for (const Contact& contact : contacts) {
        collision.gap = std::min(collision.gap, glm::distance(to_glm(contact.at), collision.at));
    }
    return collision;
}

bool Impacts::strike(const Collision& collision, std::size_t side, float seconds) {
    const Label label = collision.sides[side];
    if (label.kind == Label::Kind::anchor) return false;
    const Body* body = find(label);
    if (body != nullptr && body->is_debris && !def_.debris.breaks_again) return false;

    std::uint64_t who = body != nullptr ? body->who : 0;
    if (const Body* other = find(collision.sides[1 - side]); other != nullptr && other->who != 0) who = other->who;
    const double travel = collision.speed * seconds;  // The body may have moved since it touched.
    return static_cast<bool>(
        world_.submit(Impact{.at = from_glm(collision.at),
                             .direction = from_glm(side == 0 ? -collision.normal : collision.normal),
                             .energy = static_cast<float>(collision.energy / 2),
                             .search = static_cast<float>(slack + collision.gap + travel),
                             .island = body != nullptr ? IslandId{label.id} : ground,
                             .cause = {who, tags::contact}}));
}

void Impacts::give_back(const Collision& collision, const State& lost, IslandId id, double scatter) {
    Body* body = bodies_.find(id);
    if (body == nullptr) return;
    const double fraction = def_.contacts.follow_through;
    const glm::dvec3 velocity = lost.velocity_at(body->state.position);
    body->state.velocity += fraction * velocity;
    const glm::dvec3 away = body->state.position - collision.at;
    if (const double distance = glm::length(away); distance > 0) {
        const glm::dvec3 across = away - collision.normal * glm::dot(away, collision.normal);
        body->state.velocity += across * (scatter * glm::length(velocity) / distance);
    }
    body->state.spin += fraction * lost.spin;
    body->push(engine_);
}

}  // namespace sunder::physics
