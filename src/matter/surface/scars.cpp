#include "matter/surface/scars.h"

#include "geometry/polygon/clip_ring.h"

namespace sunder {
namespace {

/// Metres. A hole of less radius gets one chip all around it, and bares no bars.
constexpr double small_hole = 0.05;

/// Metres inside an edge at which what stands on it is rooted, so that rounding cannot leave it over the hole.
constexpr double root_depth = 5e-4;

constexpr u32 most_nicks = 20;
constexpr u32 most_splinters = 48;
constexpr u32 splinters_of_a_small_hole = 8;
constexpr u32 most_bars = 96;

double norm(DVec2 v) {
    return std::sqrt(dot(v, v));
}

}  // namespace

std::span<const Mark> ScarSpawner::spawn(const SheetMap& map, const Scars& scars, const DrawnHit& hit) {
    map_ = &map;
    hit_ = &hit;
    random_ = Random(hit.site.seed + 1);
    marks_.clear();
    const bool is_small = hit.site.radius < small_hole;
    if (!is_small || scars.splinters > 0) find_outer_edges();
    if (scars.entry_chip + scars.exit_chip > 0) add_chips(scars);
    if (scars.splinters > 0) add_splinters(scars.splinters);
    if (scars.rebar > 0 && !is_small) add_bars(scars.rebar);
    return marks_;
}

// Two cells that share an edge have the same corners, so its ends add up to the same for both.
void ScarSpawner::find_outer_edges() {
    const DVec2 center = hit_->site.at;
    const auto is_near = [&](DVec2 point) {
        return dot(point - center, point - center) <= 16 * limits::surface_size * limits::surface_size;
    };
    edges_.clear();
    for (const Stencil::Cell& cell : hit_->stencil.cells) {
        planar::for_each_edge(part_of(hit_->stencil.points, cell.points), [&](DVec2 from, DVec2 to) {
            if (is_near(from) && is_near(to)) edges_.push_back({from, to, false});
        });
    }
    if (hit_->stencil.cells.size() < 2) return;
    table_.reset(count_of(edges_));
    for (u32 index = 0; index < edges_.size(); ++index) {
        const DVec2 sum = edges_[index].from + edges_[index].to;
        u32& twin = table_.find(hash_fields(sum.x, sum.y),
                                [&](u32 other) { return edges_[other].from + edges_[other].to == sum; });
        if (twin != none) edges_[index].is_shared = edges_[twin].is_shared = true;
        twin = index;
    }
    edges_.erase_if([](const Edge& edge) { return edge.is_shared; });
}

void ScarSpawner::add_chips(const Scars& scars) {
    const auto add_chip = [&](Mark::Kind kind, DVec2 at, double hole, double scale) {
        const auto radius = [&](double chip) { return chip > 0 ? hole + chip * scale : 0; };
        const double entry = radius(scars.entry_chip);
        const double exit = hit_->goes_through ? radius(scars.exit_chip) : 0;
        if (entry + exit > 0) add(kind, at, hit_->is_from_front ? DVec2{entry, exit} : DVec2{exit, entry});
    };
    if (hit_->site.radius < small_hole) return add_chip(Mark::Kind::chip, hit_->site.at, hit_->site.radius, 1);

    double perimeter = 0;
    for (const Edge& edge : edges_) perimeter += norm(edge.to - edge.from);
    const double spacing = greater(perimeter / most_nicks, 3.0 * greater(scars.entry_chip, scars.exit_chip));
    double ahead = spacing / 2;
    for (const Edge& edge : edges_) {
        const double length = norm(edge.to - edge.from);
        for (; ahead < length; ahead += spacing * random_.between(0.5, 1.5)) {
            add_chip(Mark::Kind::nick, edge.from + (edge.to - edge.from) * (ahead / length), 0,
                     random_.between(1.5, 4));
        }
        ahead -= length;
    }
}

void ScarSpawner::add_splinters(double usual_length) {
    const CutSite& site = hit_->site;
    const DVec2 grain = site.per_u * (1 / norm(site.per_u));
    const double length = lesser(usual_length * (site.radius < small_hole ? 0.5 : 2), 3 * site.radius);
    const u32 wanted = site.radius < small_hole ? splinters_of_a_small_hole : most_splinters;
    for (const Edge& edge : edges_) {
        if (random_.below(count_of(edges_)) >= wanted) continue;
        const DVec2 inward = dot(edge.to - site.at, grain) > 0 ? grain * -1 : grain;
        add_standing(Mark::Kind::splinter, edge.to, inward, length * random_.between(0.4, 1.4));
    }
}

void ScarSpawner::add_bars(double spacing) {
    u32 count = 0;
    for (const DVec2 axis : {DVec2{1, 0}, DVec2{0, 1}}) {
        for (const Edge& edge : edges_) {
            const double start = cross(axis, edge.from) / spacing - 0.5;
            const double end = cross(axis, edge.to) / spacing - 0.5;
            const auto last = static_cast<i64>(std::ceil(greater(start, end)));
            for (auto bar = static_cast<i64>(std::ceil(lesser(start, end))); bar < last && count < most_bars;
                 ++bar, ++count) {
                const DVec2 point =
                    edge.from + (edge.to - edge.from) * ((static_cast<double>(bar) - start) / (end - start));
                const double distance = dot(hit_->site.at - point, axis);
                const double length = lesser(std::abs(distance), 0.3) * random_.between(0.4, 1);
                add_standing(Mark::Kind::bar, point, distance < 0 ? axis * -1 : axis, length);
            }
        }
    }
}

void ScarSpawner::add_standing(Mark::Kind kind, DVec2 edge, DVec2 inward, double length) {
    add(kind, edge - inward * greater(root_depth, 3 * map_->unit), inward * length);
}

// On a tube it may belong on the other side of the join.
void ScarSpawner::add(Mark::Kind kind, DVec2 at, DVec2 along) {
    constexpr i32 far = 2 * planar::extent;
    const auto to_point = [](DVec2 grid) { return planar::nearest_within(grid, {{-far, -far}, {far, far}}); };
    const auto seed = static_cast<u16>(random_.bits());
    const Mark mark{to_point(map_->to_grid(at)), to_point(along * (1 / map_->unit)), seed, kind, hit_->is_from_front};
    marks_.push_back(mark);
    for (const i32 shift : {-map_->period, map_->period}) {
        if (shift != 0) marks_.push_back({mark.at + planar::Point{shift, 0}, mark.along, seed, kind, mark.leans_back});
    }
}

}  // namespace sunder
