#include "geometry/carve/simplifier.h"

#include <algorithm>

namespace sunder::carve {
namespace {

constexpr u32 most_blades = 24;

/// In units of the noise. An edge this short is taken out whatever lies around it.
constexpr double shortest_edge = 4;

/// The cosine of the most that a face may turn.
constexpr double least_facing = 0.3;

/// A region is crowded above one face of lining for each square of this many tolerances in its widest section, and
/// never below the count of a ball.
constexpr double room_of_a_face = 3;
constexpr double least_crowd = 160;

constexpr u32 most_rounds = 4;
constexpr u32 flips_a_face = 8;
constexpr double drift_steps = 255;

}  // namespace

void Simplifier::begin(Draft& draft, const Box& region, const Precision& precision) {
    draft_ = &draft;
    region_ = region;
    precision_ = precision;
    marks_.assign(draft.points.size(), 0);
    queue_.clear();
}

void Simplifier::tidy(Draft& draft, const Box& region, const Precision& precision) {
    begin(draft, region, precision);
    const auto enqueue = [&](u32 point) {
        if (is_in_region(point) && std::exchange(marks_[point], u8{1}) == 0) queue_.push_back(point);
    };
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        if (draft.is_new(face))
            std::for_each(draft.faces[face].points.begin(), draft.faces[face].points.end(), enqueue);
    }
    for (u32 next = 0; next < queue_.size(); ++next) {
        const Collapse collapse = best_collapse(queue_[next], false);
        marks_[collapse.point] = 0;
        if (collapse.target == none) continue;
        apply(collapse);
        for (const Blade& blade : fan_) enqueue(blade.after);
    }
    flip_edges();
}

bool Simplifier::thin(Draft& draft, const Box& region, const Precision& precision) {
    begin(draft, region, precision);
    double excess = 0;
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        const Face& own = draft.faces[face];
        if (!draft.is_live(face) || own.is_skin() || !is_in_region(own.points[0])) continue;
        ++excess;
        for (const u32 point : own.points) {
            if (std::exchange(marks_[point], u8{1}) == 0 && is_in_region(point)) queue_.push_back(point);
        }
    }
    const DVec3 size = size_of(region);
    const double side = room_of_a_face * precision.tolerance;
    excess -= greater(largest(times(size, DVec3{size.y, size.z, size.x})) / (side * side), least_crowd);

    // After the first round, only the neighbours of what has gone have anything new to offer.
    const std::size_t faces = draft.faces.size();
    for (u32 round = 0; round < most_rounds && excess > 0; ++round) {
        collapses_.clear();
        for (const u32 point : queue_) {
            if (std::exchange(marks_[point], u8{0}) == 0) continue;
            if (const Collapse collapse = best_collapse(point, true); collapse.target != none)
                collapses_.push_back(collapse);
        }
        std::sort(collapses_.begin(), collapses_.end(), [](const Collapse& a, const Collapse& b) {
            return a.drift != b.drift ? a.drift < b.drift : a.point < b.point;
        });
        for (const Collapse& collapse : collapses_) {
            if (excess <= 0) break;
            if (marks_[collapse.point] != 0 || !find_fan(collapse.point) || !keeps_manifold(collapse.target)) continue;
            apply(collapse);
            for (const Blade& blade : fan_) {
                marks_[blade.after] = 1;
                excess -= !blade.is_skin && (blade.after == collapse.target || blade.before == collapse.target) ? 1 : 0;
            }
        }
    }
    return draft.faces.size() > faces;
}

/// Returns whether the faces at the point make one ring around it.
bool Simplifier::find_fan(u32 point) {
    fan_.clear();
    u8 drift = 0;
    draft_->for_each_corner(point, [&](Draft::Corner corner) {
        const Face& face = draft_->faces[corner / 4];
        fan_.push_back({corner,
                        draft_->point_after(corner),
                        draft_->point_before(corner),
                        {},
                        face.is_skin(),
                        face.looks[corner % 4]});
        drift = greater(drift, face.drift);
    });
    fan_drift_ = drift * precision_.tolerance / drift_steps;
    if (fan_.size() < 3 || fan_.size() > most_blades) return false;
    for (Blade* blade = fan_.begin(); blade + 1 != fan_.end(); ++blade) {
        Blade* next = std::find_if(blade + 1, fan_.end(), [&](const Blade& own) { return own.after == blade->before; });
        if (next == fan_.end()) return false;
        std::swap(blade[1], *next);
        if (std::any_of(fan_.begin(), blade + 1, [&](const Blade& own) { return own.after == blade->before; }))
            return false;
    }
    return fan_.back().before == fan_[0].after;
}

// Each face moves along its normal by no more than the target's height above it. Since the faces then cover each
// other's places, all take on the drift of the worst.
Simplifier::Collapse Simplifier::best_collapse(u32 point, bool may_drift) {
    Collapse best{point};
    if (!find_fan(point)) return best;
    const DVec3 place = draft_->place(point);
    const double noise = precision_.noise;
    for (Blade& blade : fan_) {
        const DVec3 after = draft_->place(blade.after) - place;
        const DVec3 before = draft_->place(blade.before) - place;
        const DVec3 normal = cross(after, before);
        const double squared = length_squared(normal);
        const bool is_thin = squared <= noise * noise * greater(length_squared(after), length_squared(before));
        blade.normal = is_thin ? DVec3{} : normal * (1 / std::sqrt(squared));
    }

    double least = may_drift ? greater(precision_.tolerance - fan_drift_, noise) : noise;
    for (const Blade& edge : fan_) {
        const DVec3 move = draft_->place(edge.after) - place;
        const bool is_short = largest(abs(move)) <= shortest_edge * noise;
        double height = 0;
        for (const Blade& blade : fan_) height = greater(height, std::abs(dot(blade.normal, move)));
        if ((!is_short && height >= least) || !is_in_region(edge.after)) continue;
        if (!is_short && !(keeps_skin(edge.after, move) && keeps_facing(edge.after))) continue;
        if (!keeps_manifold(edge.after)) continue;
        if (is_short || height < noise) return {point, edge.after, 0};
        best = {point, edge.after, fan_drift_ + height};
        least = height;
    }
    return best;
}

/// The target must lie in every source triangle that the point does.
bool Simplifier::keeps_skin(u32 target, DVec3 move) const {
    return std::all_of(fan_.begin(), fan_.end(), [&](const Blade& blade) {
        const auto is_alike_at_target = [&](const Blade& other) {
            return other.is_skin && other.look == blade.look && (other.after == target || other.before == target);
        };
        return !blade.is_skin || (std::abs(dot(blade.normal, move)) <= precision_.noise &&
                                  std::any_of(fan_.begin(), fan_.end(), is_alike_at_target));
    });
}

bool Simplifier::keeps_facing(u32 target) const {
    const DVec3 place = draft_->place(target);
    return std::all_of(fan_.begin(), fan_.end(), [&](const Blade& blade) {
        if (blade.after == target || blade.before == target) return true;
        const DVec3 after = draft_->place(blade.after) - place;
        const DVec3 before = draft_->place(blade.before) - place;
        const DVec3 normal = cross(after, before);
        const double squared = length_squared(normal);
        const double thin =
            precision_.noise * precision_.noise * greater(length_squared(after), length_squared(before));
        if (blade.normal == DVec3{}) return squared <= thin;
        const double facing = dot(normal, blade.normal);
        return squared > thin && facing > 0 && facing * facing > least_facing * least_facing * squared;
    });
}

/// The two may have no neighbours in common but the two beside their edge.
bool Simplifier::keeps_manifold(u32 target) {
    u32 common = 0;
    draft_->for_each_corner(target, [&](Draft::Corner corner) {
        const u32 neighbour = draft_->point_after(corner);
        for (const Blade& blade : fan_) common += blade.after == neighbour ? 1 : 0;
    });
    return common == 2;
}

// A face that was smooth with one on the edge takes that one's normal at the target.
void Simplifier::apply(const Collapse& collapse) {
    const auto is_on_edge = [&](const Blade& blade) {
        return blade.after == collapse.target || blade.before == collapse.target;
    };
    const auto drift =
        static_cast<u8>(lesser(std::ceil(collapse.drift / precision_.tolerance * drift_steps), drift_steps));
    for (const Blade& blade : fan_) {
        draft_->remove(blade.corner / 4);
        if (is_on_edge(blade)) continue;
        Face face = draft_->faces[blade.corner / 4];
        face.points[blade.corner % 4] = collapse.target;
        if (!face.is_skin()) face.drift = greater(face.drift, drift);
        for (const Blade& other : fan_) {
            if (!is_on_edge(other) || other.is_skin != blade.is_skin || other.look != blade.look) continue;
            const u32 at_target = (other.corner % 4 + (other.after == collapse.target ? 1 : 2)) % 3;
            face.looks[blade.corner % 4] = draft_->faces[other.corner / 4].looks[at_target];
        }
        draft_->add(face);
    }
}

// Toward the Delaunay triangulation (Lawson, 1977), since long thin faces would be cut by carves far apart.
void Simplifier::flip_edges() {
    u32 allowed = 0;
    for (u32 face = 0; face < draft_->faces.size(); ++face) allowed += draft_->is_new(face) ? flips_a_face : 0;
    for (u32 face = 0; face < draft_->faces.size() && allowed > 0; ++face) {
        if (!draft_->is_new(face) || !draft_->is_live(face) || draft_->faces[face].kind > Face::Kind::flat) continue;
        if (flip(face, 0) || flip(face, 1) || flip(face, 2)) --allowed;
    }
}

/// Of the edge that leaves a corner.
bool Simplifier::flip(u32 number, u32 corner) {
    const Face face = draft_->faces[number];
    const u32 a = face.points[corner];
    const u32 b = face.points[(corner + 1) % 3];
    const u32 c = face.points[(corner + 2) % 3];
    Draft::Corner twin = none;
    u32 twins = 0;
    draft_->for_each_corner(b, [&](Draft::Corner own) {
        if (draft_->point_after(own) != a) return;
        twin = own;
        ++twins;
    });
    if (twins != 1) return false;
    const Face other = draft_->faces[twin / 4];
    if (other.kind != face.kind || other.looks != face.looks || face.looks[0] != face.looks[1] ||
        face.looks[0] != face.looks[2] || other.drift != 0 || face.drift != 0) {
        return false;
    }

    const u32 d = draft_->point_before(twin);
    const auto from = [&](u32 start, u32 end) { return draft_->place(end) - draft_->place(start); };
    const double cosine_c = dot(from(c, a), from(c, b));
    const double cosine_d = dot(from(d, a), from(d, b));
    if (cosine_c >= 0 && cosine_d >= 0) return false;
    const DVec3 normal_c = cross(from(c, a), from(c, b));
    const DVec3 normal_d = cross(from(d, b), from(d, a));
    const double first = cosine_c * length(normal_d);
    const double second = cosine_d * length(normal_c);
    if (first + second >= -1e-3 * std::abs(first - second)) return false;

    const DVec3 normal = normal_c + normal_d;
    const bool is_flat = std::abs(dot(normal_c, from(c, d))) <= precision_.noise * length(normal);
    if (!is_flat || dot(cross(from(a, d), from(a, c)), normal) <= 0 || dot(cross(from(b, c), from(b, d)), normal) <= 0)
        return false;
    bool is_taken = c == d;
    draft_->for_each_corner(c, [&](Draft::Corner own) { is_taken = is_taken || draft_->point_after(own) == d; });
    if (is_taken) return false;

    draft_->remove(number);
    draft_->remove(twin / 4);
    draft_->add({{a, d, c}, face.looks, face.body, face.kind, 0});
    draft_->add({{b, c, d}, face.looks, face.body, face.kind, 0});
    return true;
}

}  // namespace sunder::carve
