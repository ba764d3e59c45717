#include "geometry/carve/subtractor.h"

// The faces that a subtraction adds: what is left of those that it cuts, and the lining.

namespace sunder::carve {
namespace {

constexpr u32 side_count = TriangleClipper::side_count;

u32 look_at(const Face& face, DVec3 weights) {
    if (face.looks[0] == face.looks[1] && face.looks[1] == face.looks[2]) return face.looks[0];
    if (face.is_skin()) return face.looks[0];
    DVec3 normal{};
    for (u32 k = 0; k < 3; ++k) normal += to_double(unpack_normal(face.looks[k])) * component(weights, k);
    return pack_normal(normal);
}

/// The source triangle whose look a cap takes if only cutout materials border it, or `none`.
u32 cutout_source(std::span<const u32> corners, std::span<const u32> sources, std::span<const u8> is_cutout) {
    u32 source = none;
    for (const u32 point : corners) {
        if (point >= sources.size()) continue;
        source = sources[point];
        if (source >= is_cutout.size() || is_cutout[source] == 0) return none;
    }
    return source;
}

}  // namespace

// Its outline is the face's less the polygon's. It is filled in barycentric terms, in which no face is too thin.
void Subtractor::fill_remnant(const Loss& loss) {
    const Face face = draft_->faces[loss.face];
    draft_->remove(loss.face);
    const std::span<const Corner> corners = part_of(corners_, loss.corners);
    fill_places_.assign(std::array<DVec2, 3>{{{0, 0}, {1, 0}, {0, 1}}});
    fill_points_.assign(face.points);
    fill_looks_.assign(face.looks);
    fill_edges_.clear();
    const auto number_of = [&](const Corner& corner) {
        if (corner.point == none) return 3 - corner.in - corner.out;
        fill_places_.push_back({corner.weights.y, corner.weights.z});
        fill_points_.push_back(draft_points_[corner.point]);
        fill_looks_.push_back(look_at(face, corner.weights));
        return count_of(fill_points_) - 1;
    };
    const auto add_edge = [&](u32 from, u32 to) {
        if (from != to) fill_edges_.push_back({from, to});
    };
    std::array<bool, 3> is_cut{};
    const u32 first = number_of(corners[0]);
    for (u32 index = 0, from = first; index < corners.size(); ++index) {
        const u32 to = index + 1 < corners.size() ? number_of(corners[index + 1]) : first;
        if (const u32 side = corners[index].out; side < side_count) {
            is_cut[side] = true;
            add_edge((side + 1) % 3, from);
            add_edge(to, (side + 2) % 3);
        } else {
            add_edge(to, from);
        }
        from = to;
    }
    for (u32 side = 0; side < side_count; ++side) {
        if (!is_cut[side]) add_edge((side + 1) % 3, (side + 2) % 3);
    }
    if (fill_edges_.empty()) return;

    fill_.clear();
    triangulator_.fill(fill_places_, fill_edges_, fill_);
    for (const Triangle& triangle : fill_) {
        Face part = face;
        for (u32 k = 0; k < 3; ++k) {
            part.points[k] = fill_points_[triangle[k]];
            part.looks[k] = fill_looks_[triangle[k]];
        }
        draft_->add(part);
    }
}

void Subtractor::line(const CellMesh::Cap& cap, std::span<const u8> is_cutout) {
    const std::span<const u32> corners = part_of(mesh_.cap_corners, cap.corners);
    const DVec3 normal = -to_double(cap.normal);
    const u32 source = is_cutout.empty() ? none : cutout_source(corners, sources_, is_cutout);
    const bool is_round = source == none && cap.source.index < brush_->round_planes;
    fill_looks_.assign(corners.size(), source != none ? source : pack_normal(normal));
    for (u32 index = 0; is_round && index < corners.size(); ++index)
        fill_looks_[index] = pack_normal(brush_->core.normal_at(to_double(mesh_.points[corners[index]])));

    const Face::Kind kind = source != none ? Face::Kind::skin : is_round ? round_kind(normal) : Face::Kind::flat;
    for (const Triangle& triangle : part_of(mesh_.cap_triangles, cap.triangles)) {
        Face face{{}, {}, cap.body, kind};
        for (u32 k = 0; k < 3; ++k) {
            face.points[k] = draft_points_[corners[triangle[2 - k]]];
            face.looks[k] = fill_looks_[triangle[2 - k]];
        }
        draft_->add(face);
    }
}

}  // namespace sunder::carve
