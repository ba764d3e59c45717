#include "adapters/physics/stand_ins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sunder::physics {
namespace {

/// The axes of a box, from its shortest to its longest.
std::array<int, 3> axes_by_length(const glm::dvec3& size) {
    std::array<int, 3> axes{0, 1, 2};
    std::sort(axes.begin(), axes.end(), [&](int a, int b) { return std::pair(size[a], a) < std::pair(size[b], b); });
    return axes;
}

/// Relabels a body's axes, so that its longest and shortest are those of a mesh.
void align(const glm::dvec3& mesh, Mover& mover) {
    const std::array<int, 3> from = axes_by_length(mover.rigid.half_size);
    const std::array<int, 3> to = axes_by_length(mesh);
    const Rigid old = mover.rigid;
    glm::dmat3 turn(0);
    for (std::size_t rank = 0; rank < 3; ++rank) {
        turn[to[rank]][from[rank]] = 1;
        mover.rigid.half_size[to[rank]] = old.half_size[from[rank]];
        mover.rigid.moments[to[rank]] = old.moments[from[rank]];
    }
    if (glm::determinant(turn) < 0) turn[0] = -turn[0];
    mover.state.rotation = mover.state.rotation * glm::quat_cast(turn);
}

/// How unevenly a mesh must be stretched to fill a box: 1 if they have the same proportions.
double distortion(const glm::dvec3& mesh, const glm::dvec3& box) {
    const std::array<int, 3> of_mesh = axes_by_length(mesh);
    const std::array<int, 3> of_box = axes_by_length(box);
    const auto scale = [&](std::size_t rank) { return box[of_box[rank]] / mesh[of_mesh[rank]]; };
    return std::max({scale(0), scale(1), scale(2)}) / std::min({scale(0), scale(1), scale(2)});
}

/// The mesh that fits best. Those that fit about as well take turns, for variety.
std::uint32_t choose_mesh(const Stock& stock, const glm::dvec3& box, std::uint32_t turn) {
    const auto misfit = [&](std::size_t mesh) { return distortion(to_glm(stock.half_sizes[mesh]), box); };
    const std::size_t count = stock.half_sizes.size();
    std::size_t best = turn % count;
    for (std::size_t offset = 1; offset < count; ++offset) {
        const std::size_t mesh = (turn + offset) % count;
        if (misfit(mesh) * 1.2 < misfit(best)) best = mesh;
    }
    return static_cast<std::uint32_t>(best);
}

}  // namespace

bool StandIns::replace(IslandId id, const Body& body) {
    const Stock* stock = body.material ? find_stock(*body.material) : nullptr;
    if (stock == nullptr || body.rigid.size() >= stock->below) return false;
    add(*stock, body.rigid, body.state, id);
    return true;
}

void StandIns::apply(const Events& events) {
    for (const Effect& effect : events.effects) {
        // Without a tag it was no damage but a plain removal, such as the debris policy's own.
        if (effect.kind != Effect::Kind::removed || effect.cause.tags == 0) continue;
        const Stock* stock = find_stock(effect.material);
        const double side = std::cbrt(static_cast<double>(effect.volume));
        if (stock == nullptr || side < policy_.least_size || side == 0) continue;
        const std::optional<PartInfo> part = world_.part(effect.part);
        const float density = (part ? part->def.material : Material{}).density;

        // Only its volume is known, so it is taken for a cube, and a large one is thinned out to a lattice.
        const int across = static_cast<int>(std::min(std::ceil(side / stock->below), 3.0));
        const double spacing = side / across;
        const Rigid cube = make_cube(std::min<double>(spacing, stock->below), density);
        for (int index = 0; index < across * across * across; ++index) {
            const glm::ivec3 cell(index % across, index / across % across, index / (across * across));
            const glm::dvec3 position = to_glm(effect.at) + (glm::dvec3(cell) + 0.5) * spacing - side / 2;
            add(*stock, cube, {.position = position}, std::nullopt);
        }
    }
}

void StandIns::advance(float seconds) {
    instances_.clear();
    for (Entry& entry : pool_) {
        if (seconds > 0) entry.pull(engine_, seconds);
        if (entry.replaces && world_.island(*entry.replaces)) continue;
        entry.replaces.reset();
        entry.instance.pose = to_motion(entry.state).pose;
        instances_.push_back(entry.instance);
    }
    std::stable_sort(instances_.begin(), instances_.end(), [](const StandIn& a, const StandIn& b) {
        return std::pair(a.material, a.mesh) < std::pair(b.material, b.mesh);
    });
}

const Stock* StandIns::find_stock(std::uint32_t material) const {
    if (policy_.max_stand_ins == 0) return nullptr;
    for (const Stock& stock : policy_.stocks) {
        if (stock.material == material && !stock.half_sizes.empty() && stock.below > 0) return &stock;
    }
    return nullptr;
}

void StandIns::add(const Stock& stock, const Rigid& rigid, const State& state, std::optional<IslandId> replaces) {
    if (pool_.size() == policy_.max_stand_ins) {
        pool_.front().leave(engine_);
        pool_.pop_front();
    }
    const std::uint32_t mesh = choose_mesh(stock, rigid.half_size, added_++);
    const glm::dvec3 mesh_size = to_glm(stock.half_sizes[mesh]);
    Entry entry;
    entry.rigid = rigid;
    entry.state = state;
    entry.replaces = replaces;
    align(mesh_size, entry);
    entry.instance = {stock.material, mesh, narrowed(entry.rigid.half_size / mesh_size), {}};
    entry.enter(engine_, {.label = {Label::Kind::stand_in, 0}, .is_small = true});
    if (entry.handle) pool_.push_back(entry);
}

}  // namespace sunder::physics
