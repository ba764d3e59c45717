#include <algorithm>
#include <optional>

#include "geometry/mesh/contact.h"
#include "geometry/repair/ray_caster.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

/// Surfaces that cross by less than this share of the smaller one's size only touch.
constexpr double touch = 1e-4;

/// With more candidates than this inside its bounds, a shell is worth a tree.
constexpr u32 few_candidates = 8;

/// Answers questions about pairs of shells, within a budget.
class ShellTests {
public:
    ShellTests(const Soup& soup, const Shells& solids) : soup_(soup), solids_(solids) {
        triangles_.reserve(solids.faces.size());
        for (const Face& face : solids.faces) triangles_.push_back(face.points);
    }

    /// A point just inside a shell, behind one of its faces. `sample` is below `sample_count`.
    DVec3 probe(const Shell& shell, u32 sample) const {
        const std::span<const Face> faces = solids_.faces_of(shell);
        DVec3 vector{};
        DVec3 center{};
        // The largest face of a few, whose normal is the least likely to be noise.
        const u32 first = static_cast<u32>(u64{shell.count} * sample / sample_count);
        for (u32 face = first; face < lesser(first + 3, shell.count); ++face) {
            const DVec3 other = area_vector(soup_, faces[face].points);
            if (length_squared(other) < length_squared(vector)) continue;
            vector = other;
            center = centroid_of(soup_, faces[face].points);
        }
        const double depth = shell.area > 0 ? 0.01 * shell.volume / shell.area : 0;
        return center - normalized(vector) * depth;
    }

    bool is_inside(DVec3 point, const Shell& shell, Budget& budget) const {
        return budget.spend(shell.count) && winding_number(surface_of(shell), point) != 0;
    }

    bool cross_each_other(const Shell& a, const Shell& b, Budget& budget) {
        const double size = lesser(length(size_of(a.bounds)), length(size_of(b.bounds)));
        return budget.spend(2 * (a.count + b.count)) &&
               finder_.surfaces_meet(surface_of(a), surface_of(b), -touch * size);
    }

    static constexpr u32 sample_count = 4;

private:
    Surface surface_of(const Shell& shell) const {
        return {soup_.points, {triangles_.data() + shell.first, shell.count}, shell.bounds};
    }

    const Soup& soup_;
    const Shells& solids_;
    Buffer<Triangle> triangles_;
    ContactFinder finder_;
};

Buffer<u32> largest_first(std::span<const Shell> shells) {
    Buffer<u32> order;
    for (u32 index = 0; index < shells.size(); ++index) order.push_back(index);
    std::sort(order.begin(), order.end(), [&](u32 a, u32 b) {
        const double first = std::abs(shells[a].volume);
        const double second = std::abs(shells[b].volume);
        return first != second ? first > second : a < b;
    });
    return order;
}

/// A cavity faces the other way than the smallest outer shell around it. That holds in a model that is inside out, too.
class CavityFinder {
public:
    CavityFinder(const Soup& soup, const Shells& solids, Buffer<u32>& hosts)
        : soup_(soup),
          solids_(solids),
          hosts_(hosts),
          tests_(soup, solids),
          tree_(boxes_of(solids.list)),
          budget_(solids.faces.size(), 256),
          crossing_budget_(solids.faces.size(), 16) {}

    void run() {
        Buffer<double> matter(solids_.list.size(), 0);
        for (const u32 index : largest_first(solids_.list)) {
            const Shell& shell = solids_.list[index];
            if (shell.is_sheet) continue;
            u32& host = hosts_[index];
            matter[index] = std::abs(shell.volume);
            // Cavities that overlap could take away more matter than there is.
            if (host != index && matter[index] >= (1 - 1e-6) * matter[host]) host = index;
            if (host != index) matter[host] -= matter[index];
            claim_contents(index);
        }
    }

private:
    static Buffer<BoxIndex::Item> boxes_of(std::span<const Shell> shells) {
        Buffer<BoxIndex::Item> items;
        for (u32 index = 0; index < shells.size(); ++index) {
            if (!shells[index].is_sheet) items.push_back({shells[index].bounds, index});
        }
        return items;
    }

    /// An outer shell takes the opposed shells inside it. A cavity frees those inside it from its own host.
    void claim_contents(u32 outer) {
        const Shell& shell = solids_.list[outer];
        const bool is_cavity = hosts_[outer] != outer;
        candidates_.clear();
        tree_.search_box(budget_, shell.bounds, [&](u32 index) {
            const Shell& inner = solids_.list[index];
            if (std::abs(inner.volume) >= std::abs(shell.volume) || !contains(shell.bounds, inner.bounds)) return;
            const bool is_opposed = (inner.volume < 0) != (shell.volume < 0);
            if (is_cavity ? hosts_[index] == hosts_[outer] : is_opposed) candidates_.push_back(index);
        });
        caster_.reset();
        if (candidates_.size() > few_candidates) caster_.emplace(soup_, solids_.faces_of(shell));
        for (const u32 index : candidates_) {
            if (surrounds(shell, solids_.list[index])) hosts_[index] = is_cavity ? index : outer;
        }
    }

    bool surrounds(const Shell& outer, const Shell& inner) {
        for (u32 sample = 0; sample < ShellTests::sample_count; ++sample) {
            const DVec3 probe = tests_.probe(inner, sample);
            const bool is_inside =
                caster_ ? caster_->winding_number(probe, budget_) != 0 : tests_.is_inside(probe, outer, budget_);
            if (!is_inside || budget_.is_spent()) return false;
        }
        return !tests_.cross_each_other(outer, inner, crossing_budget_);
    }

    const Soup& soup_;
    const Shells& solids_;
    Buffer<u32>& hosts_;
    ShellTests tests_;
    BoxIndex tree_;
    Budget budget_, crossing_budget_;
    Buffer<u32> candidates_;
    std::optional<RayCaster> caster_;
};

/// Shells without matter of their own join the largest, so that nothing is turned or dropped. If that one is too small
/// to carry them, all shells make one body.
void host_strays(const Soup& soup, std::span<const Shell> shells, Buffer<u32>& hosts) {
    u32 largest_shell = 0;
    for (u32 index = 0; index < shells.size(); ++index) {
        if (shells[index].volume > shells[largest_shell].volume) largest_shell = index;
    }
    double matter = 0;
    for (u32 index = 0; index < shells.size(); ++index) {
        const bool has_matter = shells[index].volume > 0 && !is_flat(soup, shells[index]);
        if (has_matter || index == largest_shell) {
            hosts[index] = index;
        } else if (hosts[index] == index || is_flat(soup, shells[hosts[index]]) || shells[hosts[index]].volume < 0) {
            hosts[index] = largest_shell;
        }
        if (hosts[index] == largest_shell) matter += shells[index].volume;
    }
    if (matter <= 1e-6 * shells[largest_shell].volume) hosts.assign(shells.size(), largest_shell);
}

void turn_outward(Soup& soup, Shells& solids, std::span<const u32> hosts) {
    for (u32 index = 0; index < solids.list.size(); ++index) {
        Shell& shell = solids.list[index];
        if ((shell.volume > 0) == (hosts[index] == index)) continue;
        for (Face& face : solids.faces_of(shell)) turn(soup, face);
        shell.volume = -shell.volume;
    }
}

}  // namespace

Groups nest(Soup& soup, Shells& solids, bool keep_closed, RepairReport& report) {
    const u32 count = count_of(solids.list);
    Buffer<u32> hosts;  // The outer shell of each shell's body.
    u32 inward = 0;
    for (u32 index = 0; index < count; ++index) {
        hosts.push_back(index);
        if (solids.list[index].volume < 0) ++inward;
    }
    if (inward != 0 && inward != count) CavityFinder(soup, solids, hosts).run();
    for (u32 index = 0; index < count; ++index) report.cavities += hosts[index] != index ? 1 : 0;
    if (keep_closed) {
        host_strays(soup, solids.list, hosts);
    } else {
        turn_outward(soup, solids, hosts);
    }

    // Listing the outer shells first puts each at the head of its group.
    Buffer<Shell> sorted;
    Buffer<u32> labels;
    Buffer<u32> bodies(count, none);
    for (u32 index = 0; index < count; ++index) {
        if (hosts[index] != index) continue;
        bodies[index] = count_of(sorted);
        labels.push_back(bodies[index]);
        sorted.push_back(solids.list[index]);
    }
    const u32 body_count = count_of(sorted);
    for (u32 index = 0; index < count; ++index) {
        if (hosts[index] == index) continue;
        labels.push_back(bodies[hosts[index]]);
        sorted.push_back(solids.list[index]);
    }
    solids.list.swap(sorted);
    return grouped(labels, body_count);
}

u32 count_overlapping(const Soup& soup, const Shells& solids, const Groups& bodies) {
    if (bodies.size() == 1) return 0;
    const auto outer_of = [&](u32 body) -> const Shell& { return solids.list[bodies[body][0]]; };
    ShellTests tests(soup, solids);
    Budget budget(solids.faces.size(), 16);
    const auto is_in_matter = [&](DVec3 point, u32 body) {
        const auto holds = [&](u32 shell) { return tests.is_inside(point, solids.list[shell], budget); };
        return holds(bodies[body][0]) && std::none_of(bodies[body].begin() + 1, bodies[body].end(), holds);
    };
    const auto reach_into = [&](u32 a, u32 b) {
        const Box common = intersection(outer_of(a).bounds, outer_of(b).bounds);
        if (smallest(size_of(common)) <= 4 * grain_at(soup, common)) return false;
        // Off the centre, which in a regular model is often on a face.
        const DVec3 middle = to_double(common.min) + times(size_of(common), {0.493, 0.511, 0.503});
        if (is_in_matter(middle, a) && is_in_matter(middle, b)) return true;
        if (is_in_matter(tests.probe(outer_of(a), 0), b) || is_in_matter(tests.probe(outer_of(b), 0), a)) return true;
        return tests.cross_each_other(outer_of(a), outer_of(b), budget);
    };

    Buffer<BoxIndex::Item> items;
    for (u32 body = 0; body < bodies.size(); ++body) items.push_back({outer_of(body).bounds, body});
    const BoxIndex tree(std::move(items));
    Buffer<bool> overlaps(bodies.size(), false);
    for (u32 body = 0; body < bodies.size(); ++body) {
        const auto is_wanted = [&](const Box& box) { return !overlaps[body] && overlap(box, outer_of(body).bounds); };
        tree.search(budget, is_wanted, [&](u32 other) {
            const bool is_known_clear = other < body && !overlaps[other];
            if (other != body && !is_known_clear && reach_into(body, other)) overlaps[body] = overlaps[other] = true;
        });
    }
    return static_cast<u32>(std::count(overlaps.begin(), overlaps.end(), true));
}

}  // namespace sunder::mending
