#include "adapters/physics/contact_loads.h"

#include <algorithm>
#include <utility>

namespace sunder::physics {
namespace {

constexpr std::uint32_t nowhere = ~std::uint32_t{0};

std::uint64_t source_of(IslandId id) {
    return ContactLoads::first_source + static_cast<std::uint32_t>(id);
}

glm::dvec3 angular_momentum(const Rigid& rigid, const State& state) {
    return state.rotation * (rigid.moments * (glm::conjugate(state.rotation) * state.spin));
}

}  // namespace

void ContactLoads::submit(std::span<const Meeting> meetings, float seconds) {
    std::erase_if(sources_, [&](IslandId id) {
        return bodies_.find(id) == nullptr && static_cast<bool>(world_.set_loads(source_of(id), {}));
    });
    is_terrain_.clear();
    find_bearers(seconds);
    sort_touches(meetings);
    for (const Bearer& bearer : bearers_) {
        loads_.clear();
        const std::span<const Touch> touches = std::span(touches_).subspan(bearer.first_touch, bearer.touches);
        if (matters(bearer, touches)) share_out(bearer, touches);
        if (loads_.empty() && !bearer.body->is_source) continue;
        if (world_.set_loads(source_of(bearer.id), loads_) && !loads_.empty() &&
            !std::exchange(bearer.body->is_source, true))
            sources_.push_back(bearer.id);
    }
}

void ContactLoads::find_bearers(float seconds) {
    const glm::dvec3 gravity = to_glm(world_.stress().gravity);
    bearers_.clear();
    for (const auto& [id, own] : bodies_.all()) {
        Body& body = *own;
        body.rank = nowhere;
        if (!body.is_awake() || body.age < policy_.grace || body.rigid.kilograms < policy_.least_load_mass) continue;
        const glm::dvec3 gain = (body.state.velocity - body.before.velocity) / double{seconds};
        const glm::dvec3 turn = angular_momentum(body.rigid, body.state) - angular_momentum(body.rigid, body.before);
        bearers_.push_back({id, &body, body.rigid.kilograms * (gain - gravity), turn / double{seconds},
                            glm::dot(gravity, body.state.position)});
    }
    std::sort(bearers_.begin(), bearers_.end(),
              [](const Bearer& a, const Bearer& b) { return a.depth != b.depth ? a.depth < b.depth : a.id < b.id; });
    for (std::uint32_t rank = 0; rank < bearers_.size(); ++rank) bearers_[rank].body->rank = rank;
}

/// By their bearers, and then by what those touch.
void ContactLoads::sort_touches(std::span<const Meeting> meetings) {
    unsorted_.clear();
    for (const Meeting& meeting : meetings) {
        const std::uint32_t a = meeting.body_a != nullptr ? meeting.body_a->rank : nowhere;
        const std::uint32_t b = meeting.body_b != nullptr ? meeting.body_b->rank : nowhere;
        const Body* other = a < b ? meeting.body_b : meeting.body_a;
        if (a == b || (other != nullptr && other->rigid.kilograms < policy_.least_load_mass)) continue;
        unsorted_.push_back({std::min(a, b), std::max(a, b), a < b ? meeting.b : meeting.a, meeting.contacts});
        ++bearers_[std::min(a, b)].touches;
    }
    std::uint32_t count = 0;
    for (Bearer& bearer : bearers_) bearer.first_touch = std::exchange(count, count + std::exchange(bearer.touches, 0));
    touches_.resize(count);
    for (const Touch& touch : unsorted_) {
        Bearer& bearer = bearers_[touch.bearer];
        std::uint32_t place = bearer.first_touch + bearer.touches++;
        for (; place > bearer.first_touch && touch.other < touches_[place - 1].other; --place)
            touches_[place] = touches_[place - 1];
        touches_[place] = touch;
    }
}

// The least forces that add up to what is needed: an even share, and a share of the moment that grows with the lever.
void ContactLoads::share_out(const Bearer& bearer, std::span<const Touch> touches) {
    const glm::dvec3 origin = bearer.body->state.position;
    double count = 0;
    glm::dvec3 sum{0}, squares{0}, products{0};
    for (const Touch& touch : touches) {
        count += static_cast<double>(touch.contacts.size());
        for (const Contact& contact : touch.contacts) {
            const glm::dvec3 at = to_glm(contact.at) - origin;
            sum += at;
            squares += at * at;
            products += at * glm::dvec3(at.y, at.z, at.x);
        }
    }
    const double size = bearer.body->rigid.size();
    const glm::dvec3 middle = sum / count;
    squares -= sum * middle;
    products -= sum * glm::dvec3(middle.y, middle.z, middle.x);
    const glm::dvec3 diagonal = squares.x + squares.y + squares.z + count * size * size * 1e-3 - squares;
    const glm::dmat3 spread(diagonal.x, -products.x, -products.z, -products.x, diagonal.y, -products.y, -products.z,
                            -products.y, diagonal.z);
    const glm::dvec3 turn = glm::inverse(spread) * (bearer.moment - glm::cross(middle, bearer.force));
    const auto share_at = [&](const glm::dvec3& at) {
        return bearer.force / count + glm::cross(turn, at - origin - middle);
    };

    // A small body's contacts with one thing are as good as one.
    glm::dvec3 total{0};
    double points = 0;
    for (const Touch& touch : touches) {
        for (const Contact& contact : touch.contacts) {
            if (size >= 1) add_load(bearer, touch, to_glm(contact.at), share_at(to_glm(contact.at)));
            total += to_glm(contact.at);
        }
        points += static_cast<double>(touch.contacts.size());
        if (size >= 1 || (&touch != &touches.back() && (&touch)[1].other == touch.other)) continue;
        add_load(bearer, touch, total / points, share_at(total / points) * points);
        total = {};
        points = 0;
    }
}

// Most bodies are too small to be solved, and lie on terrain, which the solver takes as rigid.
bool ContactLoads::matters(const Bearer& bearer, std::span<const Touch> touches) {
    const glm::dvec3 size = to_glm(bearer.body->bounds.max) - to_glm(bearer.body->bounds.min);
    const bool is_solved = std::max({size.x, size.y, size.z}) >= world_.stress().least_body;
    return std::any_of(touches.begin(), touches.end(),
                       [&](const Touch& touch) { return is_solved || !is_rigid(touch.other); });
}

bool ContactLoads::is_rigid(Label label) {
    if (label.kind != Label::Kind::standing_part) return label.kind == Label::Kind::anchor;
    if (is_terrain_.size() <= label.id) is_terrain_.resize(label.id + 1);
    std::optional<bool>& is_terrain = is_terrain_[label.id];
    if (!is_terrain) {
        const std::optional<PartInfo> part = world_.part(PartId{label.id});
        is_terrain = part && part->def.shape.kind() == "terrain";
    }
    return *is_terrain;
}

void ContactLoads::add_load(const Bearer& bearer, const Touch& touch, const glm::dvec3& at, const glm::dvec3& force) {
    constexpr float search = 0.3f;
    loads_.push_back({from_glm(at), from_glm(force), bearer.id, search});
    if (is_rigid(touch.other)) return;
    const IslandId other = touch.other.kind == Label::Kind::body ? IslandId{touch.other.id} : ground;
    loads_.push_back({from_glm(at), from_glm(-force), other, search});
    if (touch.lower == nowhere) return;
    Bearer& lower = bearers_[touch.lower];
    lower.force += force;
    lower.moment += glm::cross(at - lower.body->state.position, force);
}

}  // namespace sunder::physics
