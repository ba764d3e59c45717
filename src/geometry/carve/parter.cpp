#include "geometry/carve/parter.h"

#include <algorithm>
#include <tuple>

#include "base/cube_root.h"
#include "geometry/query/surface_queries.h"

namespace sunder::carve {
namespace {

/// As a share of the solid's size: artists' parts this close are meant to touch.
constexpr double contact_gap = 0x1p-13;

/// In units of the noise. Shells of one body overlap only if they do so by more than this.
constexpr double least_overlap = 4;

}  // namespace

u32 Parter::part(Draft& draft, const Box& region, const Precision& precision) {
    draft_ = &draft;
    region_ = region;
    precision_ = precision;
    if (!draft.is_whole() && !has_several_bodies()) {
        find_shells();
        if (const u32 lumps = part_nearby(); lumps != none) return lumps;
    }
    draft.gather_all();
    find_shells();
    return part_whole();
}

bool Parter::has_several_bodies() const {
    u32 body = none;
    for (u32 face = 0; !draft_->carving->is_one_shell && face < draft_->faces.size(); ++face) {
        if (draft_->faces[face].body == body || !overlap(draft_->bounds_of(face), region_)) continue;
        if (std::exchange(body, draft_->faces[face].body) != none) return true;
    }
    return false;
}

void Parter::find_shells() {
    sets_.reset(count_of(draft_->faces));
    edges_.assign(draft_->points.size(), {none, 0, 0, none});
    uses_.clear();
    open_faces_.clear();
    for (u32 point = 0; point < draft_->points.size(); ++point) join_around(point);
    if (!uses_.empty()) join_tangles();
    measure_shells(sets_.label(labels_));
    drop_films();
}

// Each edge is seen from its lower point.
void Parter::join_around(u32 point) {
    const auto for_each_use = [&](auto visit) {
        draft_->for_each_corner(point, [&](Draft::Corner corner) {
            if (const u32 after = draft_->point_after(corner); after > point) visit(after, corner / 4, 1);
            if (const u32 before = draft_->point_before(corner); before > point) visit(before, corner / 4, -1);
        });
    };
    for_each_use([&](u32 neighbour, u32 face, i32 way) {
        Edge& edge = edges_[neighbour];
        edge =
            edge.from != point ? Edge{point, 1, way, face} : Edge{point, edge.uses + 1, edge.balance + way, edge.face};
    });
    for_each_use([&](u32 neighbour, u32 face, i32 way) {
        const Edge& edge = edges_[neighbour];
        if (edge.uses == 1) {
            open_faces_.push_back(face);
        } else if (edge.uses != 2 || edge.balance != 0) {
            uses_.push_back({u64{point} << 32 | neighbour, face, way});
        } else if (face != edge.face) {
            sets_.join(face, edge.face);
        }
    });
}

// Where more than two faces meet, only the shells that would be open without each other are joined.
void Parter::join_tangles() {
    std::sort(uses_.begin(), uses_.end(),
              [](const Use& a, const Use& b) { return std::tie(a.edge, a.face) < std::tie(b.edge, b.face); });
    balances_.assign(draft_->faces.size(), 0);
    for (Use* first = uses_.begin(); first != uses_.end();) {
        const std::span<Use> edge(
            first, std::find_if(first, uses_.end(), [&](const Use& use) { return use.edge != first->edge; }));
        i32 total = 0;
        for (Use& use : edge) {
            use.face = sets_.find(use.face);
            balances_[use.face] += use.way;
            total += use.way;
        }
        u32 unbalanced = none;
        for (const Use& use : edge) {
            if (std::exchange(balances_[use.face], 0) == 0) continue;
            if (unbalanced != none) sets_.join(unbalanced, use.face);
            unbalanced = use.face;
        }
        if (total != 0) open_faces_.push_back(unbalanced);
        first += edge.size();
    }
}

// Removed faces are sets of their own, which get no shell.
void Parter::measure_shells(u32 count) {
    groups_.assign(count, 0);
    shells_.assign(1, {});
    for (u32 face = 0; face < labels_.size(); ++face) {
        u32& shell = groups_[labels_[face]];
        if (shell == 0 && draft_->is_live(face)) {
            shell = count_of(shells_);
            shells_.push_back({.body = draft_->faces[face].body, .is_live = true});
        }
        labels_[face] = shell;
    }
    for (const u32 face : open_faces_) shells_[labels_[face]].is_open = true;

    const DVec3 reference = center_of(region_);
    for (u32 face = 0; face < labels_.size(); ++face) {
        Shell& shell = shells_[labels_[face]];
        shell.is_cut = shell.is_cut || draft_->is_new(face);
        if (!shell.is_live || shell.is_open) continue;
        const Triangle& points = draft_->faces[face].points;
        const DVec3 a = draft_->place(points[0]);
        const DVec3 normal = cross(draft_->place(points[1]) - a, draft_->place(points[2]) - a);
        shell.volume += dot(a - reference, normal) / 6;
        shell.area += length(normal) / 2;
        const Box bounds = draft_->bounds_of(face);
        enclose(shell.surface.bounds, bounds);
        shell.is_near = shell.is_near || overlap(bounds, region_);
    }
}

// With them go the bubbles that simplifying leaves where it pushes a thin wall through itself.
void Parter::drop_films() {
    const double bubble = cube(precision_.tolerance / 2);
    for (Shell& shell : shells_) {
        if (shell.is_open || !shell.is_cut) continue;
        const double film = precision_.noise * shell.area;
        if (shell.volume <= film && shell.volume >= -greater(film, bubble)) shell.is_live = false;
    }
    for (u32 face = 0; face < labels_.size(); ++face) {
        if (draft_->is_live(face) && !shells_[labels_[face]].is_live) draft_->remove(face);
    }
}

/// Returns `none` if the draft cannot tell.
u32 Parter::part_nearby() {
    const bool was_one_shell = draft_->carving->is_one_shell;
    u32 open = 0;
    u32 cavities = 0;
    shell_counts_.assign(1, was_one_shell ? 1 : 2);
    for (Shell& shell : shells_) {
        if (!shell.is_live || !shell.is_cut) continue;
        if (shell.is_open) {
            ++open;
        } else if (shell.volume < 0) {
            ++cavities;
        } else {
            shell.lump = count_of(shell_counts_);
            shell_counts_.push_back(1);
        }
    }
    shell_counts_[0] += cavities;
    const bool is_clear = open <= 1 && (shell_counts_.size() == 1 || shell_counts_[0] == 1);
    return is_clear ? count_of(shell_counts_) : none;
}

// Lump 0 is the largest.
u32 Parter::part_whole() {
    sets_.reset(count_of(shells_));
    if (shells_.size() > 2) {
        join_shells();
        join_strays();
    }
    weigh_groups();
    const auto largest_group = static_cast<u32>(std::max_element(volumes_.begin(), volumes_.end()) - volumes_.begin());
    lumps_.assign(volumes_.size(), none);
    u32 count = volumes_[largest_group] > 0 ? 1 : 0;
    for (u32 group = 0; group < volumes_.size(); ++group) {
        if (volumes_[group] > 0) lumps_[group] = group == largest_group ? 0 : count++;
    }
    shell_counts_.assign(count, 0);
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        shells_[shell].lump = lumps_[groups_[shell]];
        if (shells_[shell].lump != none) ++shell_counts_[shells_[shell].lump];
    }
    for (u32 face = 0; face < labels_.size(); ++face) {
        if (draft_->is_live(face) && lump_of(face) == none) draft_->remove(face);
    }
    return count;
}

void Parter::list_triangles() {
    members_.build(count_of(labels_), count_of(shells_), [&](u32 face) { return labels_[face]; });
    triangles_.resize(labels_.size());
    Triangle* next = triangles_.data();
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        shells_[shell].surface.points = draft_->points;
        shells_[shell].surface.triangles = {next, members_[shell].size()};
        for (const u32 face : members_[shell]) *next++ = draft_->faces[face].points;
    }
}

// A cavity that only one shell could hold needs no test.
void Parter::join_shells() {
    list_triangles();
    const auto gap = static_cast<float>(contact_gap * largest(size_of(draft_->carving->space)));
    boxes_.clear();
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        if (shells_[shell].is_live) boxes_.push_back({padded(shells_[shell].surface.bounds, gap), shell});
    }
    hosts_.assign(shells_.size(), none);
    for_each_overlapping_pair(boxes_, [&](u32 a, u32 b) {
        if (shells_[b].volume < shells_[a].volume) std::swap(a, b);
        const Shell& lower = shells_[a];
        if (shells_[b].volume < 0) return;
        if (lower.volume > 0 || lower.body != shells_[b].body) {
            if (sets_.find(a) != sets_.find(b) && touch(lower, shells_[b])) sets_.join(a, b);
        } else if (contains(shells_[b].surface.bounds, lower.surface.bounds)) {
            u32 smaller = b;
            u32 larger = hosts_[a];
            if (larger != none && shells_[larger].volume < shells_[smaller].volume) std::swap(smaller, larger);
            hosts_[a] = larger == none || lies_within(lower.surface, shells_[smaller].surface) ? smaller : larger;
        }
    });
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        if (hosts_[shell] != none) sets_.join(shell, hosts_[shell]);
    }
}

void Parter::weigh_groups() {
    volumes_.assign(sets_.label(groups_), 0);
    is_near_.assign(volumes_.size(), 0);
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        if (!shells_[shell].is_live) continue;
        volumes_[groups_[shell]] += shells_[shell].volume;
        if (shells_[shell].is_near) is_near_[groups_[shell]] = 1;
    }
}

// Artists leave gaps around details, and a scratch elsewhere must not shake them off.
void Parter::join_strays() {
    weigh_groups();
    hosts_.assign(volumes_.size(), none);
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        const u32 group = groups_[shell];
        if (is_near_[group] != 0 || volumes_[group] <= 0 || hosts_[group] != none) continue;
        hosts_[group] = host_of(shell);
        sets_.join(shell, hosts_[group]);
    }
}

/// A shell of the nearest group at the cut that is no smaller than the stray's own, or else of the largest there.
u32 Parter::host_of(u32 stray) const {
    const DVec3 middle = center_of(shells_[stray].surface.bounds);
    u32 host = stray;
    std::tuple<bool, double, double> best{true, 0, 0};
    for (u32 shell = 0; shell < shells_.size(); ++shell) {
        const double volume = volumes_[groups_[shell]];
        if (!shells_[shell].is_live || volume <= 0) continue;
        const bool is_away = is_near_[groups_[shell]] == 0;
        const bool is_large = !is_away && volume >= volumes_[groups_[stray]];
        const std::tuple rank{is_away, is_large ? -std::numeric_limits<double>::max() : -volume,
                              squared_distance(shells_[shell].surface.bounds, middle)};
        if (rank < best) host = shell;
        best = lesser(best, rank);
    }
    return host;
}

bool Parter::touch(const Shell& a, const Shell& b) {
    const bool a_is_smaller = a.surface.triangles.size() < b.surface.triangles.size();
    const Surface& smaller = a_is_smaller ? a.surface : b.surface;
    const Surface& larger = a_is_smaller ? b.surface : a.surface;
    if (a.body == b.body) return contacts_.surfaces_meet(smaller, larger, -least_overlap * precision_.noise);
    return contacts_.surfaces_meet(smaller, larger, contact_gap * largest(size_of(draft_->carving->space))) ||
           lies_within(smaller, larger) || lies_within(larger, smaller);
}

}  // namespace sunder::carve
