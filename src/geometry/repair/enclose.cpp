#include <optional>

#include "base/disjoint_sets.h"
#include "base/random.h"
#include "geometry/repair/patch.h"
#include "geometry/repair/ray_caster.h"
#include "geometry/repair/thicken.h"

namespace sunder::mending {
namespace {

// Limits on the area of a surface's patches, as shares of its own.
constexpr double enclosing_share = 0.6;  ///< Of any surface that encloses space. A dome has 0.5.
constexpr double tray_share = 0.98;      ///< Of one that meets plane patches steeply, as a tile without a bottom does.
constexpr double inside_out_share = 1.0 / 3;  ///< Of one that is inside out rather than a bowl.

/// The mean cosine between faces and their patch, below which they meet steeply.
constexpr double steep_cosine = 0.75;

/// How much of a filled surface may be patches that spoil its look, as a share of its area.
constexpr double tolerated_harm = 0.04;

/// Surfaces that share a patch, and so are filled together or not at all.
struct Candidate {
    Shell shell;  ///< Its own faces, then its patches.
    u32 patch_count;
    double patch_area;
    bool encloses;
};

class Encloser {
public:
    Encloser(Soup& soup, Surfaces& surfaces)
        : soup_(soup),
          surfaces_(surfaces),
          members_(surfaces.labels, surfaces.count),
          loops_(find_loops(soup, surfaces, members_)),
          patcher_(soup, surfaces.faces, loops_),
          budget_(surfaces.faces.size(), 512) {}

    void run(double thickness, Shells& solids, RepairReport& report) {
        Buffer<u32> surface_labels;
        const u32 count = label_candidates(surface_labels);
        const Groups surfaces_of(surface_labels, count);
        Buffer<u32> outers;
        Buffer<u32> loop_labels;
        for (const Loop& loop : loops_.list) {
            outers.push_back(loop.outer);
            loop_labels.push_back(surface_labels[loop.surface]);
        }
        const Groups holes(outers, count_of(outers));
        const Groups loops_of(loop_labels, count);
        for (u32 index = 0; index < count; ++index) add_candidate(surfaces_of[index], loops_of[index], holes);
        survey(solids);

        Thickener thickener(soup_, surfaces_, thickness);
        for (u32 index = 0; index < count; ++index) {
            Shell shell = candidates_[index].shell;
            if (candidates_[index].encloses && keeps_the_look(candidates_[index])) {
                const u32 first = std::exchange(shell.first, count_of(solids.faces));
                solids.faces.append({&faces_[first], shell.count});
                solids.list.push_back(shell);
                for (const u32 loop : loops_of[index]) report.filled_holes += outers[loop] == loop ? 1 : 0;
                continue;
            }
            for (const u32 surface : surfaces_of[index]) {
                if (thickener.thicken(members_[surface], solids)) {
                    ++report.thickened_sheets;
                } else {
                    report.degenerate_faces += count_of(members_[surface]);
                }
            }
        }
    }

private:
    u32 label_candidates(Buffer<u32>& labels) const {
        DisjointSets sets;
        sets.reset(surfaces_.count);
        for (const Loop& loop : loops_.list) sets.join(loop.surface, loops_.list[loop.outer].surface);
        return sets.label(labels);
    }

    void add_candidate(std::span<const u32> surfaces, std::span<const u32> loops, const Groups& holes) {
        const u32 first = count_of(faces_);
        for (const u32 surface : surfaces) {
            for (const u32 face : members_[surface]) faces_.push_back(surfaces_.faces[face]);
        }
        const Shell own = measure(soup_, faces_, first, count_of(faces_));
        const double most_area = own.area * (meets_steeply(loops) ? tray_share : enclosing_share);
        if (loops.size() == 1 && length(loops_.list[loops[0]].vector) > most_area) {
            candidates_.push_back({own, 0, 0, false});
            return;
        }
        for (const u32 loop : loops) {
            if (!holes[loop].empty()) add_patch(loop, holes[loop]);
        }
        const Shell filled = measure(soup_, faces_, first, count_of(faces_));
        const double patch_area = filled.area - own.area;
        const bool encloses = patch_area <= most_area && !is_flat(soup_, filled);
        candidates_.push_back({filled, filled.count - own.count, patch_area, encloses});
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
    void add_patch(u32 outer, std::span<const u32> hole) {
        Face donor{};
        double longest = -1;
        for_each_lip(loops_.list[outer], [&](const Face& face, double step) {
            if (step <= longest) return;
            longest = step;
            donor = face;
        });
        const u32 vertex = blend(soup_, donor.vertices, {1.0f / 3, 1.0f / 3});
        for (const Triangle& points : patcher_.span_hole(outer, hole)) {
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
        bool needs_rays = false;
        for (const Candidate& candidate : candidates_) {
            const double own_area = candidate.shell.area - candidate.patch_area;
            const bool is_bowl = candidate.shell.volume < 0 && candidate.patch_area > inside_out_share * own_area;
            add(candidate.shell, candidate.encloses && !is_bowl);
            needs_rays = needs_rays || (candidate.encloses && could_do_harm(candidate));
        }
        is_inside_out_ = volume < 0 && 3 * inward_area > total_area_;
        if (!needs_rays) return;
        scene_.append(solids.faces);
        scene_.append(surfaces_.faces);
        caster_.emplace(soup_, scene_);
    }

    static bool could_do_harm(const Candidate& candidate) {
        return 2 * candidate.patch_area > tolerated_harm * candidate.shell.area;
    }

    /// Looks through the patches from random sides, at places spread evenly over them.
    bool keeps_the_look(const Candidate& candidate) {
        if (!could_do_harm(candidate)) return true;
        const double wanted = 4096 * candidate.patch_area / total_area_;
        const double spacing = candidate.patch_area / greater(16.0, lesser(wanted, 256.0));
        const u32 end = candidate.shell.first + candidate.shell.count;
        double harm = 0;
        double unsampled = spacing / 2;
        for (u32 face = end - candidate.patch_count; face < end; ++face) {
            const Triangle& points = faces_[face].points;
            const DVec3 outward = normalized(area_vector(soup_, points)) * (candidate.shell.volume < 0 ? -1 : 1);
            for (unsampled += area_of(soup_, points); unsampled >= spacing; unsampled -= spacing) {
                const DVec3 place = random_point_in(points);
                harm += spacing * harm_at(place, outward);
            }
        }
        return harm <= tolerated_harm * candidate.shell.area;
    }

    DVec3 random_point_in(const Triangle& points) {
        const double across = random_.unit();
        const double down = std::sqrt(random_.unit());
        const DVec3 base = soup_.at(points[1]) * (1 - across) + soup_.at(points[2]) * across;
        return soup_.at(points[0]) * (1 - down) + base * down;
    }

    /// 2 if the patch hides a front face there, 1 if it adds to the outline, and 0 if it hides only the inside of the
    /// model or cannot be seen itself.
    double harm_at(DVec3 place, DVec3 outward) {
        const DVec3 to_eye = normalized(outward + random_.direction(), outward);
        // Starting a little outside finds the faces that lie in the patch, and would flicker with it.
        const DVec3 origin = place + outward * (1e-5 * soup_.diagonal);
        const RayCaster::Hit behind = caster_->first_hit(origin, -to_eye, budget_);
        const bool hits = behind.face != none;
        if (hits && behind.is_front == is_inside_out_ && scene_[behind.face].back == none) return 0;
        if (caster_->first_hit(origin, to_eye, budget_).face != none || budget_.is_spent()) return 0;
        return hits ? 2 : 1;
    }

    Soup& soup_;
    Surfaces& surfaces_;
    Groups members_;
    Loops loops_;
    Patcher patcher_;
    Buffer<Face> faces_;
    Buffer<Candidate> candidates_;

    Buffer<Face> scene_;  ///< The model as it came.
    std::optional<RayCaster> caster_;
    Budget budget_;
    Random random_{0};
    double total_area_ = 0;
    bool is_inside_out_ = false;
};

}  // namespace

void make_solids(Soup& soup, Surfaces& surfaces, const PrepareDef& def, Shells& solids, RepairReport& report) {
    Encloser(soup, surfaces).run(def.sheet_thickness * soup.diagonal, solids, report);
}

}  // namespace sunder::mending
