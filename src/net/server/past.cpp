#include "net/server/past.h"

#include <algorithm>
#include <tuple>

namespace sunder::net {

Past::Past(WorldData& world, u32 ticks) : world_(world), moments_(ticks + 1) {
    forget();
}

Past::~Past() {
    world_.journal.trail = nullptr;
}

void Past::begin_tick() {
    if (world_.tick != last_ + 1) first_ = world_.tick;
    last_ = world_.tick;
    first_ = greater(first_, last_ - lesser<u64>(last_, moments_.size() - 1));
    Moment& now = moment(last_);
    now.parts = count_of(world_.state.parts);
    now.trail.begin(world_.state, false);
    now.poses.clear();
    world_.journal.trail = &now.trail;
    are_poses_current_ = false;
}

void Past::forget() {
    for (Moment& own : moments_) own.trail.begin(world_.state, false);
    last_ = world_.tick;
    begin_tick();
}

void Past::note_move(const Body& body) {
    // A world that is not stepped may go on being moved. The first note of each body is all that counts.
    Buffer<Pose>& poses = moment(last_).poses;
    const auto is_its = [&](const Pose& own) { return own.body == body.info.id; };
    if (poses.size() >= 4 * world_.state.bodies.ids().size() && std::any_of(poses.begin(), poses.end(), is_its)) return;
    poses.push_back({body.info.id, 0, body.info.motion.pose});
    are_poses_current_ = false;
}

u64 Past::look_at(u64 tick) {
    tick = greater(first_, lesser(tick, last_));
    const bool is_current = std::exchange(seen_, tick) == tick && std::exchange(are_poses_current_, true) &&
                            moment(last_).trail.parts.empty();
    if (is_current) return tick;
    first_unknown_ = moment(tick).trail.next_body;
    parts_ = moment(tick).parts;
    poses_.clear();
    first_new_.clear();
    for (u64 later = tick; later <= last_; ++later) {
        const Moment& own = moment(later);
        for (const Pose& pose : own.poses) poses_.push_back({pose.body, count_of(poses_), pose.pose});
        for (const IslandInfo& gone : own.trail.bodies) poses_.push_back({gone.id, count_of(poses_), gone.motion.pose});
        for (const Trail::PartImage& part : own.trail.parts) first_new_.push_back({part.id, part.numbers_used});
    }
    std::sort(poses_.begin(), poses_.end(),
              [](const Pose& a, const Pose& b) { return std::tie(a.body, a.order) < std::tie(b.body, b.order); });
    std::sort(first_new_.begin(), first_new_.end());
    return tick;
}

Frame Past::frame_of(IslandId island) const {
    const IslandId then = world_.state.bodies.as_known(island, first_unknown_);
    const Pose* found =
        std::partition_point(poses_.begin(), poses_.end(), [&](const Pose& own) { return own.body < then; });
    if (found != poses_.end() && found->body == then) return Frame(found->pose);
    const Body* body = world_.state.bodies.find(then);
    return body != nullptr ? body->frame : Frame();
}

bool Past::was_there(PieceId piece) const {
    const PieceId* first = std::lower_bound(first_new_.begin(), first_new_.end(), PieceId{piece.part, 0});
    const bool is_new = first != first_new_.end() && first->part == piece.part && piece.number >= first->number;
    return !is_new && static_cast<u32>(piece.part) <= parts_ && world_.state.has(piece.part);
}

void Past::find_suspects(const Ray& ray, double range) {
    const State& state = world_.state;
    const Region region = Region::along(ray, range);
    const auto add = [&](PieceId piece, IslandId island, const Box& bounds, const Frame& pose, const KeptPiece* kept) {
        if (!was_there(piece)) return;
        suspects_.push_back({line_through(padded(bounds, state.contact_gap), ray.undone(pose)).x, piece,
                             state.bodies.as_known(island, first_unknown_), kept});
    };
    const auto search = [&](IslandId island, const Box* bounds) {
        const Frame pose = frame_of(island);
        const Region own = region.undone(pose);
        if (bounds != nullptr && !own.may_overlap(padded(*bounds, state.contact_gap))) return;
        for (const u32 node : world_.answers.finder.in_island(state, island, own))
            add(state.graph.node(node).id, island, state.bounds_of(node), pose, nullptr);
    };
    suspects_.clear();
    search(ground, nullptr);
    for (u32 index = 0; index < state.bodies.ids().size(); ++index)
        search(state.bodies.ids()[index], &state.bodies.at(index).info.bounds);
    for (u64 later = seen_; later <= last_; ++later) {
        for (const Trail::Removal& gone : moment(later).trail.removals) {
            const Frame pose = frame_of(gone.node.island);
            if (region.undone(pose).may_overlap(padded(gone.bounds, state.contact_gap)))
                add(gone.node.id, gone.node.island, gone.bounds, pose, &gone.piece);
        }
    }
    std::sort(suspects_.begin(), suspects_.end(), [](const Suspect& a, const Suspect& b) {
        return std::tie(a.distance, a.piece) < std::tie(b.distance, b.piece);
    });
}

// A piece that has gone is lent back to its matter for the moment.
std::optional<RaySpan> Past::trace(const Suspect& suspect, const Ray& ray) {
    const Part& part = world_.state.part(suspect.piece.part);
    const Frame pose = frame_of(suspect.island);
    if (suspect.kept != nullptr) {
        world_.shift.wait();
        part.matter->put_back(suspect.piece.number, *suspect.kept);
    }
    const std::span<const RaySpan> spans =
        part.matter->trace(suspect.piece.number, ray.undone(pose).undone(part.frame), world_.answers.room);
    std::optional<RaySpan> first = spans.empty() ? std::nullopt : std::optional(spans[0]);
    if (suspect.kept != nullptr) part.matter->remove(suspect.piece.number);
    if (first) first->normal = pose.turn(part.frame.turn(first->normal));
    return first;
}

std::optional<RayHit> Past::cast_ray(const Ray& ray, double range) {
    find_suspects(ray, range);
    std::optional<RayHit> hit;
    for (const Suspect& suspect : suspects_) {
        if (hit && suspect.distance > range) break;
        const std::optional<RaySpan> span = trace(suspect, ray);
        if (!span || span->entry > range || (hit && span->entry == range && hit->piece < suspect.piece)) continue;
        range = span->entry;
        hit = {suspect.piece, suspect.island, range, ray.origin + ray.direction * range, span->normal};
    }
    return hit;
}

}  // namespace sunder::net
