#include "adapters/physics/contact_loads.h"

#include <algorithm>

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

void ContactLoads::submit(std::span<const Contact> contacts, float seconds) {
    std::erase_if(sources_, [&](IslandId id) {
        return bodies_.find(id) == nullptr && static_cast<bool>(world_.set_loads(source_of(id), {}));
    });
    find_bearers(seconds);
    touches_.clear();
    for (const Contact& contact : contacts) {
        if (contact.a.kind == Label::Kind::stand_in || contact.b.kind == Label::Kind::stand_in) continue;
        const std::uint32_t a = place_of(contact.a);
        const std::uint32_t b = place_of(contact.b);
        const Label other = a < b ? contact.b : contact.a;
        const bool may_be_crumb = a != b && std::max(a, b) == nowhere && other.kind == Label::Kind::body;
        const Body* body = may_be_crumb ? bodies_.find(IslandId{other.id}) : nullptr;
        const bool is_crumb = body != nullptr && body->rigid.kilograms < policy_.least_load_mass;
        if (a != b && !is_crumb) touches_.push_back({std::min(a, b), other, to_glm(contact.at)});
    }
    std::stable_sort(touches_.begin(), touches_.end(), [](const Touch& a, const Touch& b) {
        return std::pair(a.bearer, a.other) < std::pair(b.bearer, b.other);
    });

    auto first = touches_.begin();
    for (std::uint32_t place = 0; place < bearers_.size(); ++place) {
        const auto last =
            std::find_if(first, touches_.end(), [&](const Touch& touch) { return touch.bearer != place; });
        loads_.clear();
        if (first != last) share_out(bearers_[place], {first, last});
        first = last;
        if (world_.set_loads(source_of(bearers_[place].id), loads_) && !loads_.empty())
            sources_.insert(bearers_[place].id);
    }
}

void ContactLoads::find_bearers(float seconds) {
    const glm::dvec3 gravity = to_glm(world_.stress().gravity);
    bearers_.clear();
    for (const auto& [id, body] : bodies_.all()) {
        if (!body.is_awake() || body.age < policy_.grace || body.rigid.kilograms < policy_.least_load_mass) continue;
        const glm::dvec3 gain = (body.state.velocity - body.before.velocity) / double{seconds};
        const glm::dvec3 turn = angular_momentum(body.rigid, body.state) - angular_momentum(body.rigid, body.before);
        bearers_.push_back({id, &body, body.rigid.kilograms * (gain - gravity), turn / double{seconds}});
    }
    std::stable_sort(bearers_.begin(), bearers_.end(), [&](const Bearer& a, const Bearer& b) {
        return glm::dot(gravity, a.body->state.position) < glm::dot(gravity, b.body->state.position);
    });
    places_.clear();
    for (const Bearer& bearer : bearers_) places_.emplace_back(bearer.id, places_.size());
    std::sort(places_.begin(), places_.end());
}

std::uint32_t ContactLoads::place_of(Label label) const {
    if (label.kind != Label::Kind::body) return nowhere;
    const auto found =
        std::lower_bound(places_.begin(), places_.end(), std::pair(IslandId{label.id}, std::uint32_t{0}));
    return found != places_.end() && found->first == IslandId{label.id} ? found->second : nowhere;
}

// The least forces that add up to what is needed: an even share, and a share of the moment that grows with the lever.
void ContactLoads::share_out(const Bearer& bearer, std::span<const Touch> touches) {
    const auto count = static_cast<double>(touches.size());
    const double size = bearer.body->rigid.size();
    glm::dvec3 middle{0};
    for (const Touch& touch : touches) middle += touch.at / count;
    glm::dmat3 spread(count * size * size * 1e-3);
    for (const Touch& touch : touches) {
        const glm::dvec3 lever = touch.at - middle;
        spread += glm::dmat3(glm::dot(lever, lever)) - glm::outerProduct(lever, lever);
    }
    const glm::dvec3 turn =
        glm::inverse(spread) * (bearer.moment - glm::cross(middle - bearer.body->state.position, bearer.force));

    for (std::size_t first = 0, last = 0; first < touches.size(); first = last) {
        // A small body's contacts with one thing are as good as one.
        const Label other = touches[first].other;
        glm::dvec3 at{0};
        glm::dvec3 force{0};
        do {
            at += touches[last].at;
            force += bearer.force / count + glm::cross(turn, touches[last].at - middle);
        } while (++last < touches.size() && touches[last].other == other && size < 1);
        at /= static_cast<double>(last - first);

        loads_.push_back({from_glm(at), from_glm(force), bearer.id, 0.3f});
        if (other.kind == Label::Kind::anchor) continue;
        loads_.push_back(
            {from_glm(at), from_glm(-force), other.kind == Label::Kind::body ? IslandId{other.id} : ground, 0.3f});
        if (const std::uint32_t place = place_of(other); place != nowhere) {
            bearers_[place].force += force;
            bearers_[place].moment += glm::cross(at - bearers_[place].body->state.position, force);
        }
    }
}

}  // namespace sunder::physics
