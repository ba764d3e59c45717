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
/// never below a least count.
constexpr double room_of_a_face = 1.6;
constexpr double least_crowd = 80;

constexpr u32 most_rounds = 4;
constexpr u32 flips_a_face = 8;

/// In tolerances: the most that one collapse moves a face.
constexpr double highest_collapse = 0.5;

/// A collapse that would have to look at more points of the lattice is not made.
constexpr double most_lattice_points = 1000;

/// In steps. It keeps the lattice out of the planes that artists use.
constexpr DVec3 lattice_shift{0.382, 0.414, 0.303};

/// Whether a tetrahedron may hold a point with whole coordinates.
bool may_hold_lattice_point(DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
    const auto floor = [](DVec3 v) { return DVec3{std::floor(v.x), std::floor(v.y), std::floor(v.z)}; };
    const DVec3 low = floor(min(min(a, b), min(c, d))) + DVec3{1, 1, 1};
    const DVec3 count = floor(max(max(a, b), max(c, d))) - low + DVec3{1, 1, 1};
    if (smallest(count) <= 0) return false;
    const std::array<DVec3, 3> normals{cross(c - a, d - a), cross(d - a, b - a), cross(b - a, c - a)};
    const double volume = dot(normals[0], b - a);
    if (volume == 0) return false;
    if (count.x * count.y * count.z > most_lattice_points) return true;
    const auto weights_of = [&](DVec3 v) {
        return DVec3{dot(normals[0], v), dot(normals[1], v), dot(normals[2], v)} * (1 / volume);
    };
    const DVec3 first = weights_of(low - a);
    const std::array<DVec3, 3> steps{weights_of({1, 0, 0}), weights_of({0, 1, 0}), weights_of({0, 0, 1})};
    for (i32 z = 0; z < count.z; ++z) {
        for (i32 y = 0; y < count.y; ++y) {
            DVec3 weights = first + steps[1] * static_cast<double>(y) + steps[2] * static_cast<double>(z);
            for (i32 x = 0; x < count.x; ++x, weights += steps[0]) {
                if (lesser(smallest(weights), 1 - sum_of(weights)) >= 0) return true;
            }
        }
    }
    return false;
}

/// The triangles abc and bad, which a flip makes into adc and bcd.
struct Quad {
    Quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d)
        : old_normals{cross(a - c, b - c), cross(b - d, a - d)},
          new_normals{cross(d - a, c - a), cross(c - b, d - b)},
          cosines{dot(a - c, b - c), dot(a - d, b - d)},
          across(d - c) {}

    bool is_folded() const { return dot(old_normals[0], old_normals[1]) < 0; }

    bool is_flat(double noise) const {
        return std::abs(dot(old_normals[0], across)) <= noise * (length(old_normals[0]) + length(old_normals[1]));
    }

    bool shrinks_by_flip() const {
        return length(new_normals[0]) + length(new_normals[1]) <
               (1 - least_gain) * (length(old_normals[0]) + length(old_normals[1]));
    }

    bool evens_by_flip() const {
        if (cosines[0] >= 0 && cosines[1] >= 0) return false;
        const double first = cosines[0] * length(old_normals[1]);
        const double second = cosines[1] * length(old_normals[0]);
        const DVec3 normal = old_normals[0] + old_normals[1];
        return first + second < -least_gain * std::abs(first - second) && dot(new_normals[0], normal) > 0 &&
               dot(new_normals[1], normal) > 0;
    }

    static constexpr double least_gain = 1e-3;

    std::array<DVec3, 2> old_normals, new_normals;
    std::array<double, 2> cosines;  ///< At c and d, times the lengths of their sides.
    DVec3 across;
};

/// Whether it has one look all over.
bool is_plain(const Face& face) {
    return face.kind <= Face::Kind::flat && face.looks[0] == face.looks[1] && face.looks[0] == face.looks[2];
}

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
        const Collapse collapse = best_collapse(queue_[next], 0);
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
    bool has_old_lining = false;
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        const Face& own = draft.faces[face];
        if (own.is_skin() || !is_in_region(own.points[0])) continue;
        has_old_lining = has_old_lining || !draft.is_new(face);
        if (!draft.is_live(face)) continue;
        ++excess;
        for (const u32 point : own.points) {
            if (std::exchange(marks_[point], u8{1}) == 0 && is_in_region(point)) queue_.push_back(point);
        }
    }
    if (!has_old_lining) return false;
    const DVec3 size = size_of(region);
    const double side = room_of_a_face * precision.tolerance;
    excess -= greater(largest(times(size, DVec3{size.y, size.z, size.x})) / (side * side), least_crowd);

    // After the first round, only the neighbours of what has gone have anything new to offer.
    const std::size_t faces = draft.faces.size();
    for (u32 round = 0; round < most_rounds && excess > 0; ++round) {
        collapses_.clear();
        for (const u32 point : queue_) {
            if (std::exchange(marks_[point], u8{0}) == 0) continue;
            if (const Collapse collapse = best_collapse(point, highest_collapse * precision.tolerance);
                collapse.target != none)
                collapses_.push_back(collapse);
        }
        std::sort(collapses_.begin(), collapses_.end(), [](const Collapse& a, const Collapse& b) {
            return a.height != b.height ? a.height < b.height : a.point < b.point;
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
    draft_->for_each_corner(point, [&](Draft::Corner corner) {
        const Face& face = draft_->faces[corner / 4];
        fan_.push_back({corner,
                        draft_->point_after(corner),
                        draft_->point_before(corner),
                        {},
                        face.is_skin(),
                        face.looks[corner % 4]});
    });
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

// Each face moves along its normal by no more than the target's height above it.
Simplifier::Collapse Simplifier::best_collapse(u32 point, double most_height) {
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

    double least = greater(most_height, noise);
    for (const Blade& edge : fan_) {
        const DVec3 move = draft_->place(edge.after) - place;
        const bool is_short = largest(abs(move)) <= shortest_edge * noise;
        double height = 0;
        for (const Blade& blade : fan_) height = greater(height, std::abs(dot(blade.normal, move)));
        if ((!is_short && height >= least) || !is_in_region(edge.after)) continue;
        if (!is_short && !(keeps_skin(edge.after, move) && keeps_facing(edge.after))) continue;
        if (!keeps_manifold(edge.after)) continue;
        if (is_short || height < noise) return {point, edge.after, 0};
        if (!keeps_lattice(point, edge.after)) continue;
        best = {point, edge.after, height};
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

// Each face sweeps a tetrahedron.
bool Simplifier::keeps_lattice(u32 point, u32 target) const {
    const double scale = 1 / precision_.tolerance;
    const auto in_steps = [&](u32 own) { return draft_->place(own) * scale - lattice_shift; };
    return std::none_of(fan_.begin(), fan_.end(), [&](const Blade& blade) {
        return blade.after != target && blade.before != target &&
               may_hold_lattice_point(in_steps(point), in_steps(target), in_steps(blade.after), in_steps(blade.before));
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
    for (const Blade& blade : fan_) {
        draft_->remove(blade.corner / 4);
        if (is_on_edge(blade)) continue;
        Face face = draft_->faces[blade.corner / 4];
        face.points[blade.corner % 4] = collapse.target;
        for (const Blade& other : fan_) {
            if (!is_on_edge(other) || other.is_skin != blade.is_skin || other.look != blade.look) continue;
            const u32 at_target = (other.corner % 4 + (other.after == collapse.target ? 1 : 2)) % 3;
            face.looks[blade.corner % 4] = draft_->faces[other.corner / 4].looks[at_target];
        }
        draft_->add(face);
    }
}

// Toward the Delaunay triangulation (Lawson, 1977), since long thin faces would be cut by carves far apart.
// Flips also undo the folds that filling a loop leaves where rounding has made it cross itself.
void Simplifier::flip_edges() {
    u32 allowed = 0;
    for (u32 face = 0; face < draft_->faces.size(); ++face) allowed += draft_->is_new(face) ? flips_a_face : 0;
    for (u32 face = 0; face < draft_->faces.size() && allowed > 0; ++face) {
        if (!draft_->is_new(face) || !draft_->is_live(face) || !is_plain(draft_->faces[face])) continue;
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
    if (!is_plain(other)) return false;

    const u32 d = draft_->point_before(twin);
    const Quad quad(draft_->place(a), draft_->place(b), draft_->place(c), draft_->place(d));
    const bool is_alike = other.kind == face.kind && other.looks == face.looks;
    if (!(quad.is_folded() ? quad.shrinks_by_flip() : is_alike && quad.evens_by_flip())) return false;
    if (!quad.is_flat(precision_.noise)) return false;
    bool is_taken = c == d;
    draft_->for_each_corner(c, [&](Draft::Corner own) { is_taken = is_taken || draft_->point_after(own) == d; });
    if (is_taken) return false;

    draft_->remove(number);
    draft_->remove(twin / 4);
    const auto add = [&](const Triangle& points, DVec3 normal) {
        const Face& model = dot(normal, quad.old_normals[0]) > 0 ? face : other;
        draft_->add({points, model.looks, face.body, model.kind});
    };
    add({a, d, c}, quad.new_normals[0]);
    add({b, c, d}, quad.new_normals[1]);
    return true;
}

}  // namespace sunder::carve
