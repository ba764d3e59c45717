#include <algorithm>

#include "base/disjoint_sets.h"
#include "geometry/repair/patch.h"
#include "geometry/repair/thicken.h"
#include "geometry/repair/viewer.h"

namespace sunder::mending {
namespace {

// Limits on the area of a surface's patches, as shares of its own.
constexpr double enclosing_share = 0.6;  ///< Of any surface that encloses space. A dome has 0.5.
constexpr double tray_share = 0.98;      ///< Of one that meets plane patches steeply, as a tile without a bottom does.
constexpr double inside_out_share = 1.0 / 3;  ///< Of one that is inside out rather than a bowl.

/// The mean cosine between faces and their patch, below which they meet steeply.
constexpr double steep_cosine = 0.75;

// Limits on what patches do to the look, as shares of the filled surface's area.
constexpr double most_hidden = 0.02;
constexpr double most_across_tunnels = 0.04;
constexpr double most_across_a_corner = 0.085;  ///< With one hole. A box without a back and a bottom has 0.067.

/// Holes under this share of the model's area are not worth looking through.
constexpr double least_window = 1e-4;

/// The walls of a sunken patch spread by this share, to stay behind any faces that line the window.
constexpr double flare = 0.02;

/// Sheets that stand back to back each fill this share of the gap, so they overlap and break as one.
constexpr double share_of_room = 0.75;

/// Surfaces that share a patch, and so are filled together or not at all.
struct Candidate {
    Shell shell;  ///< Its own faces, then its patches.
    u32 own_count;
    double patch_area;
    bool encloses;
};

u32 label_candidates(u32 surface_count, const Loops& loops, Buffer<u32>& labels) {
    DisjointSets sets;
    sets.reset(surface_count);
    for (const Loop& loop : loops.list) sets.join(loop.surface, loops.list[loop.outer].surface);
    return sets.label(labels);
}

template <class LabelOf>
Groups group_loops(const Loops& loops, u32 label_count, LabelOf label_of) {
    Groups groups;
    groups.build(count_of(loops.list), label_count, [&](u32 index) { return label_of(loops.list[index]); });
    return groups;
}

class Encloser {
public:
    Encloser(Soup& soup, Surfaces& surfaces, double thickness)
        : soup_(soup),
          surfaces_(surfaces),
          thickness_(thickness),
          members_(grouped(surfaces.labels, surfaces.count)),
          loops_(find_loops(soup, surfaces, members_)),
          holes_(group_loops(loops_, count_of(loops_.list), [](const Loop& loop) { return loop.outer; })),
          patcher_(soup, surfaces.faces, loops_),
          patches_(loops_.list.size(), {0, 0}) {
        sunken_points_.resize(soup.points.size());
    }

    void run(Shells& solids, RepairReport& report) {
        Buffer<u32> labels;
        const u32 count = label_candidates(surfaces_.count, loops_, labels);
        const Groups surfaces_of = grouped(labels, count);
        const Groups loops_of = group_loops(loops_, count, [&](const Loop& loop) { return labels[loop.surface]; });
        for (u32 index = 0; index < count; ++index) add_candidate(surfaces_of[index], loops_of[index]);
        survey(solids);

        Viewer viewer(soup_, solids, surfaces_, is_inside_out_);
        Buffer<u32> sheets;
        for (u32 index = 0; index < count; ++index) {
            if (!candidates_[index].encloses || !fill(candidates_[index], loops_of[index], viewer, solids)) {
                sheets.append(surfaces_of[index]);
                continue;
            }
            for (const u32 loop : loops_of[index]) report.filled_holes += holes_[loop].empty() ? 0 : 1;
        }
        thicken(sheets, viewer, solids, report);
    }

private:
    void thicken(std::span<const u32> sheets, Viewer& viewer, Shells& solids, RepairReport& report) {
        Thickener thickener(soup_, surfaces_);
        Buffer<double> thicknesses;
        for (const u32 sheet : sheets) {
            const double usual = thickness_ * thickener.gauge(members_[sheet]);
            const double room = has_several_parts_ ? viewer.room_behind(members_[sheet], usual) : usual;
            thicknesses.push_back(room < usual ? share_of_room * room : usual);
        }
        for (u32 index = 0; index < sheets.size(); ++index) {
            const std::span<const u32> faces = members_[sheets[index]];
            if (is_inside_out_) thickener.turn_over(faces);
            if (thickener.thicken(faces, thicknesses[index], solids)) {
                ++report.thickened_sheets;
            } else {
                report.degenerate_faces += count_of(faces);
            }
        }
    }

    void add_candidate(std::span<const u32> surfaces, std::span<const u32> loops) {
        const u32 first = count_of(faces_);
        for (const u32 surface : surfaces) {
            for (const u32 face : members_[surface]) faces_.push_back(surfaces_.faces[face]);
        }
        const Shell own = measure(soup_, faces_, first, count_of(faces_));
        const double most_area = own.area * (meets_steeply(loops) ? tray_share : enclosing_share);
        if (loops.size() == 1 && length(loops_.list[loops[0]].vector) > most_area) {
            candidates_.push_back({own, own.count, 0, false});
            return;
        }
        for (const u32 loop : loops) {
            if (!holes_[loop].empty()) add_patch(loop);
        }
        const Shell filled = measure(soup_, faces_, first, count_of(faces_));
        const double patch_area = filled.area - own.area;
        const bool encloses = patch_area <= most_area && !is_flat(soup_, filled);
        candidates_.push_back({filled, own.count, patch_area, encloses});
    }

    /// Calls `visit(face, length)` for each step of a loop.
    template <class Visit>
    void for_each_lip(const Loop& loop, Visit visit) const {
        Lip previous = loops_.lips_of(loop).back();
        for (const Lip lip : loops_.lips_of(loop)) {
            visit(surfaces_.faces[previous.face], length(soup_.at(lip.point) - soup_.at(previous.point)));
            previous = lip;
        }
    }

    bool meets_steeply(std::span<const u32> loops) const {
        double cosines = 0;
        double total = 0;
        for (const u32 index : loops) {
            const Loop& loop = loops_.list[index];
            const DVec3 normal = normalized(loop.vector);
            for_each_lip(loop, [&](const Face& face, double step) {
                cosines += step * (loop.warp < plane_warp ? std::abs(dot(normal_of(soup_, face.points), normal)) : 1);
                total += step;
            });
        }
        return cosines < steep_cosine * total;
    }

    /// The whole patch takes the look of the middle of one face beside it. The UVs around a hole may lie anywhere in an
    /// atlas, so spreading them over the patch would show whatever lies between.
    void add_patch(u32 outer) {
        Face donor{};
        double longest = -1;
        for_each_lip(loops_.list[outer], [&](const Face& face, double step) {
            if (step <= longest) return;
            longest = step;
            donor = face;
        });
        const u32 vertex = blend(soup_, donor.vertices, {1.0f / 3, 1.0f / 3});
        const std::span<const Triangle> triangles = patcher_.span_hole(outer, holes_[outer]);
        patches_[outer] = {count_of(faces_), count_of(triangles)};
        for (const Triangle& points : triangles) {
            faces_.push_back({points, {vertex, vertex, vertex}, none, donor.material, FaceKind::filler, false});
        }
    }

    /// Looks at the model as a whole, before anything is added to `solids`.
    void survey(const Shells& solids) {
        double volume = 0;
        double inward_area = 0;
        const auto add = [&](const Shell& shell, bool is_solid) {
            total_area_ += shell.area;
            volume += is_solid ? shell.volume : 0;
            inward_area += is_solid && shell.volume < 0 ? shell.area : 0;
        };
        for (const Shell& shell : solids.list) add(shell, true);
        for (const Candidate& candidate : candidates_) {
            const double own_area = candidate.shell.area - candidate.patch_area;
            const bool is_bowl = candidate.shell.volume < 0 && candidate.patch_area > inside_out_share * own_area;
            add(candidate.shell, candidate.encloses && !is_bowl);
        }
        is_inside_out_ = volume < 0 && 3 * inward_area > total_area_;
        has_several_parts_ = solids.list.size() + surfaces_.count > 1;
    }

    /// Adds the candidate to `solids` with its patches, unless they would spoil its look.
    bool fill(const Candidate& candidate, std::span<const u32> loops, Viewer& viewer, Shells& solids) {
        const double facing = candidate.shell.volume < 0 ? -1 : 1;
        const bool faces_outward = (facing < 0) == is_inside_out_;
        const u32 first = count_of(solids.faces);
        solids.faces.append({&faces_[candidate.shell.first], candidate.own_count});
        for (const u32 loop : loops) {
            const u32 start = count_of(solids.faces);
            solids.faces.append(part_of(faces_, patches_[loop]));
            if (faces_outward && may_be_a_window(loop)) sink(loops_.list[loop], facing, viewer, solids.faces, start);
        }
        const Shell shell = measure(soup_, solids.faces, first, count_of(solids.faces));
        const bool has_matter = shell.volume * facing > 0 && !is_flat(soup_, shell);
        const auto keeps_the_look = [&] {
            if (candidate.patch_area <= most_hidden * shell.area) return true;
            const auto samples = static_cast<u32>(std::clamp(4096 * candidate.patch_area / total_area_, 16.0, 512.0));
            const Viewer::Harm harm = viewer.harm(solids.faces_of(shell).subspan(candidate.own_count), facing, samples);
            const double most_added = loops.size() == 1 ? most_across_a_corner : most_across_tunnels;
            return harm.hidden / most_hidden + harm.added / most_added <= shell.area;
        };
        if (has_matter && keeps_the_look()) {
            solids.list.push_back(shell);
            return true;
        }
        solids.faces.resize(first);
        return false;
    }

    bool may_be_a_window(u32 index) const {
        const Loop& loop = loops_.list[index];
        return has_several_parts_ && holes_[index].size() == 1 && loop.warp < 10 * plane_warp &&
               length(loop.vector) > least_window * total_area_;
    }

    /// If other parts show through a hole, such as a door set back in a wall, moves the patch behind them and joins it
    /// to the hole by walls. The patch is the end of `faces`, from `first` on.
    void sink(const Loop& loop, double facing, Viewer& viewer, Buffer<Face>& faces, u32 first) {
        const std::span<Face> patch{faces.data() + first, faces.size() - first};
        const DVec3 outward = normalized(loop.vector) * facing;
        const std::optional<double> view = viewer.depth_of_view(patch, outward, loop.surface);
        const double size = length(size_of(loop.bounds));
        if (!view || *view > size / 2) return;

        const DVec3 shift = outward * -(*view + flare * size / 2);
        const std::span<const Lip> lips = loops_.lips_of(loop);
        for (const Lip lip : lips) {
            const DVec3 point = soup_.at(lip.point);
            sunken_points_[lip.point] = count_of(soup_.points);
            soup_.points.push_back(to_float(point + shift + (point - loop.center) * flare) + Vec3{});
        }
        for (Face& face : patch) {
            for (u32& point : face.points) point = sunken_points_[point];
        }
        Face wall = patch[0];
        u32 from = lips.back().point;
        for (const Lip lip : lips) {
            wall.points = {from, lip.point, sunken_points_[lip.point]};
            faces.push_back(wall);
            wall.points = {from, sunken_points_[lip.point], sunken_points_[from]};
            faces.push_back(wall);
            from = lip.point;
        }
    }

    Soup& soup_;
    Surfaces& surfaces_;
    double thickness_;
    Groups members_;  ///< The faces of each surface.
    Loops loops_;
    Groups holes_;  ///< For an outer loop, itself and its islands.
    Patcher patcher_;
    Buffer<Candidate> candidates_;
    Buffer<Face> faces_;     ///< Those of the candidates.
    Buffer<Range> patches_;  ///< Of each loop.
    Buffer<u32> sunken_points_;
    double total_area_ = 0;
    bool is_inside_out_ = false;
    bool has_several_parts_ = false;
};

}  // namespace

void make_solids(Soup& soup, Surfaces& surfaces, const PrepareDef& def, Shells& solids, RepairReport& report) {
    Encloser(soup, surfaces, def.sheet_thickness).run(solids, report);
}

}  // namespace sunder::mending
