#include "geometry/carve/subtractor.h"

#include <algorithm>

// Finding what lies in the brush. subtractor_faces.cpp then changes the draft.

namespace sunder::carve {
namespace {

constexpr u32 side_count = TriangleClipper::side_count;

/// All in units of the noise: how far a point that lies in a plane is moved to one side of it, the most that such moves
/// can add up to, what is clear of a plane whatever the moves, and how near to an end a cut in an edge is put on it.
constexpr double nudge_height = 0.25;
constexpr double longest_nudge = 7.5;
constexpr double clear_height = 8;
constexpr double snap_distance = 2;
constexpr double window_margin = 32;

constexpr u32 usual_edge_cuts = 250;

}  // namespace

Box Subtractor::aim(const Brush& brush, const Box& matter, double noise) {
    brush_ = &brush;
    const Box bounds = cell_.cut(brush.planes, padded(matter, static_cast<float>(window_margin * noise)));
    noise_ = noise * cell_.grid.scale;
    reach_ = is_empty(bounds) ? bounds : padded(bounds, static_cast<float>((clear_height + 1) * noise));
    return reach_;
}

bool Subtractor::subtract(Draft& draft, std::span<const u8> is_cutout) {
    draft_ = &draft;
    find_sides();
    find_near_faces();
    for (const u32 face : near_faces_) find_flush_sides(draft.faces[face]);
    for (u32 number = 0; number < near_.size(); ++number) nudge(number);

    mesh_.clear();
    sources_.clear();
    corners_.clear();
    losses_.clear();
    edge_cuts_.clear();
    edge_table_.reset(edge_room_ = usual_edge_cuts);
    for (const u32 face : near_faces_) clip(face);
    const u32 known_vertex = find_depths();
    caps_.build({cell_.polytope, face_edges_, known_vertex, depths_}, cell_.grid, mesh_);
    if (!takes_more_than_a_film()) return false;

    draft_points_.clear();
    for (u32 point = 0; point < mesh_.points.size(); ++point)
        draft_points_.push_back(draft.point_at(mesh_.points[point], mesh_.bodies[point]));
    for (const Loss& loss : losses_) fill_remnant(loss);
    for (const CellMesh::Cap& cap : mesh_.caps) line(cap, is_cutout);
    return true;
}

void Subtractor::find_sides() {
    cell_.polytope.find_face_edges(face_edges_);
    sides_.clear();
    for (u32 index = 0; index < face_edges_.size(); ++index) {
        const Polytope::Face& face = cell_.polytope.faces()[index];
        if (face_edges_[index] == none || face.source.kind == FaceSource::Kind::bounds) continue;
        const double factor = 1 / length(face.normal);
        sides_.push_back({face.normal * factor, face.offset * factor, index});
    }
    words_ = count_of(sides_) / 64 + 1;
}

void Subtractor::find_near_faces() {
    near_faces_.clear();
    near_.clear();
    masks_.clear();
    near_numbers_.assign(draft_->points.size(), none);
    for (u32 face = 0; face < draft_->faces.size(); ++face) {
        if (!overlap(draft_->bounds_of(face), reach_)) continue;
        const Triangle& points = draft_->faces[face].points;
        for (const u32 point : points) add_near(point);
        u64 parting = 0;
        for (u32 word = 0; word < words_; ++word) {
            parting |= masks_of(points[0])[word].outside & masks_of(points[1])[word].outside &
                       masks_of(points[2])[word].outside;
        }
        if (parting == 0) near_faces_.push_back(face);
    }
}

void Subtractor::add_near(u32 point) {
    u32& number = near_numbers_[point];
    if (number != none) return;
    number = count_of(near_);
    const DVec3 place = cell_.grid.to_units(draft_->place(point));
    near_.push_back(place);
    const double clear = clear_height * noise_;
    for (u32 word = 0; word < words_; ++word) {
        const u32 count = lesser(count_of(sides_) - 64 * word, 64U);
        Masks masks{0, 0};
        for (u32 bit = count; bit-- > 0;) {
            const double height = sides_[64 * word + bit].height(place);
            masks = {masks.outside << 1 | (height > clear ? 1 : 0), masks.inside << 1 | (height < -clear ? 1 : 0)};
        }
        masks_.push_back({masks.outside, masks.inside | ~low_bits(count)});
    }
}

void Subtractor::find_flush_sides(const Face& face) {
    const auto place = [&](u32 k) { return near_[near_numbers_[face.points[k]]]; };
    for (u32 word = 0; word < words_; ++word) {
        u64 clear = 0;
        for (const u32 point : face.points) clear |= masks_of(point)[word].outside | masks_of(point)[word].inside;
        for (u64 close = ~clear; close != 0;) {
            Side& side = sides_[64 * word + pop_lowest_bit(close)];
            const DVec3 first = place(1) - place(0);
            const DVec3 second = place(2) - place(0);
            const double least_area = clear_height * noise_ * greater(length(first), length(second));
            side.is_flush = side.is_flush || dot(side.normal, cross(first, second)) > least_area;
        }
    }
}

// The tests see all the points that lie in a side of the brush moved to one side of it, so it never runs through what
// rounding has crumpled. They go out, so that a brush which touches a face takes nothing, unless that would leave a
// film.
void Subtractor::nudge(u32 number) {
    DVec3& place = near_[number];
    const DVec3 own_place = place;

    // Later rounds undo what a move for one side has spoilt for another, and the flush sides have the last word.
    for (u32 step = 0; step < 4 * words_; ++step) {
        const u32 word = step % words_;
        const Masks& masks = masks_[number * words_ + word];
        for (u64 close = ~(masks.outside | masks.inside); close != 0;) {
            const Side& side = sides_[64 * word + pop_lowest_bit(close)];
            if (step >= 2 * words_ && !side.is_flush) continue;
            const double way = side.is_flush ? -1 : 1;
            const double lack = nudge_height * noise_ - way * side.height(place);
            const DVec3 moved = place + side.normal * (way * lack);
            if (lack > 0 && length(moved - own_place) <= longest_nudge * noise_) place = moved;
        }
    }
}

GridPoint Subtractor::grid_point(u32 point, Vec3 position) const {
    const u32 number = point != none ? near_numbers_[point] : none;
    return to_grid_point(number != none ? near_[number] : cell_.grid.to_units(to_double(position)));
}

void Subtractor::clip(u32 number) {
    const Face& face = draft_->faces[number];
    for (u32 k = 0; k < 3; ++k) grid_corners_[k] = grid_point(face.points[k], {});
    polygon_.begin();
    for (u32 word = 0; word < words_; ++word) {
        u64 inside = ~u64{0};
        for (const u32 point : face.points) inside &= masks_of(point)[word].inside;
        for (u64 straddled = ~inside; straddled != 0;) {
            const u32 side = sides_[64 * word + pop_lowest_bit(straddled)].face;
            if (!polygon_.clip(line_of(cell_.polytope.faces()[side].plane, side, grid_corners_))) return;
        }
    }

    const u32 first = count_of(corners_);
    for (const TriangleClipper::Corner& corner : polygon_.corners()) corners_.push_back(make_corner(face, corner));
    losses_.push_back({number, range_since(first, corners_)});
    planar::for_each_edge(
        part_of(std::as_const(corners_), losses_.back().corners), [&](const Corner& from, const Corner& to) {
            if (from.out >= side_count)
                mesh_.seams.push_back({face.body, polygon_.line(from.out).face, {to.point, from.point}});
        });
}

Subtractor::Corner Subtractor::make_corner(const Face& face, const TriangleClipper::Corner& corner) {
    const u32 low = lesser(corner.in, corner.out);
    const u32 high = greater(corner.in, corner.out);
    if (high < side_count) return {unit_axis<double>(3 - low - high), none, corner.in, corner.out};
    if (low < side_count) {
        const Corner cut = cut_edge(face, low, polygon_.line(high));
        return {cut.weights, cut.point, corner.in, corner.out};
    }

    const TriangleLine& in = polygon_.line(corner.in);
    const TriangleLine& out = polygon_.line(corner.out);
    const DVec3 weights = crossing_weights(corner.meeting, in, out);
    const auto blend = [&](auto of) { return of(0) + (of(1) - of(0)) * weights.y + (of(2) - of(0)) * weights.z; };
    const u32 point = add_point(blend([&](u32 k) { return draft_->place(face.points[k]); }),
                                blend([&](u32 k) { return to_double(grid_corners_[k]); }), face);
    mesh_.piercings.push_back({face.body, in.face, out.face, point});
    return {weights, point, corner.in, corner.out};
}

// The faces on both sides of the edge share the point.
Subtractor::Corner Subtractor::cut_edge(const Face& face, u32 side, const TriangleLine& line) {
    u32 from = (side + 1) % 3;
    u32 to = (side + 2) % 3;
    if (face.points[to] < face.points[from]) std::swap(from, to);
    const auto slot_of = [&](u32 low, u32 high, u32 plane) -> u32& {
        return edge_table_.find((u64{low} << 32 | high) + plane * golden_ratio_bits, [&](u32 index) {
            return edge_cuts_[index].low == low && edge_cuts_[index].high == high && edge_cuts_[index].face == plane;
        });
    };
    if (edge_cuts_.size() == edge_room_) {
        edge_table_.reset(edge_room_ *= 4);
        for (u32 index = 0; index < edge_cuts_.size(); ++index)
            slot_of(edge_cuts_[index].low, edge_cuts_[index].high, edge_cuts_[index].face) = index;
    }
    u32& slot = slot_of(face.points[from], face.points[to], line.face);
    if (slot == none) {
        const double along =
            component(line.rounded, from) / (component(line.rounded, from) - component(line.rounded, to));
        const DVec3 edge = to_double(grid_corners_[to] - grid_corners_[from]);
        const bool snaps = lesser(along, 1 - along) * largest(abs(edge)) < snap_distance * noise_;
        const DVec3 start = draft_->place(face.points[from]);
        const DVec3 end = draft_->place(face.points[to]);
        const DVec3 position = !snaps ? start + (end - start) * along : along < 0.5 ? start : end;
        slot = count_of(edge_cuts_);
        edge_cuts_.push_back({face.points[from], face.points[to], line.face,
                              add_point(position, to_double(grid_corners_[from]) + edge * along, face), along});
    }
    const EdgeCut& cut = edge_cuts_[slot];
    return {unit_axis<double>(from) * (1 - cut.along) + unit_axis<double>(to) * cut.along, cut.point, none, none};
}

u32 Subtractor::add_point(DVec3 position, DVec3 place, const Face& face) {
    sources_.push_back(face.is_skin() ? face.looks[0] : none);
    return mesh_.add_point(to_float(position), place, face.body);
}

// The ray goes through the patches as they were, but sees their points where the tests above saw them.
u32 Subtractor::find_depths() {
    depths_.clear();
    const Polytope& cell = cell_.polytope;
    if (const u32 outer = find_outer_vertex(cell); outer != none) return outer;

    const Polytope::Vertex& vertex = cell.vertices()[0];
    const DVec3 origin = cell_.grid.to_metres(vertex.position);
    const double clear = clear_height * noise_ * cell_.grid.step;
    std::array<DVec3, 3> normals;
    for (u32 k = 0; k < 3; ++k) normals[k] = normalized(cell.faces()[vertex.faces[k]].normal);
    const auto heights_of = [&](DVec3 place) {
        return DVec3{dot(normals[0], place - origin), dot(normals[1], place - origin), dot(normals[2], place - origin)};
    };
    const auto is_missed = [&](DVec3 low, DVec3 high) {
        return greater(low.x, low.y) > clear || smallest(high) < -clear;
    };
    for (const Carving::Entry& entry : draft_->carving->entries) {
        const DVec3 middle = heights_of(center_of(entry.bounds));
        const DVec3 half = size_of(entry.bounds) * 0.5;
        const DVec3 spread{dot(abs(normals[0]), half), dot(abs(normals[1]), half), dot(abs(normals[2]), half)};
        if (is_missed(middle - spread, middle + spread)) continue;
        const Patch& patch = *entry.patch;
        for (const Face& face : patch.faces) {
            const auto height = [&](u32 k) { return heights_of(to_double(patch.points[face.points[k]])); };
            const std::array<DVec3, 3> h{height(0), height(1), height(2)};
            if (is_missed(min(min(h[0], h[1]), h[2]), max(max(h[0], h[1]), h[2]))) continue;
            for (u32 k = 0; k < 3; ++k) {
                const Vec3 position = patch.points[face.points[k]];
                grid_corners_[k] = grid_point(draft_->find_point(position, face.body), position);
            }
            if (const i32 crossing = crossing_of(cell, vertex, grid_corners_)) depths_.push_back({face.body, crossing});
        }
    }
    sum_by_body(depths_);
    return 0;
}

bool Subtractor::takes_more_than_a_film() const {
    const DVec3 reference = center_of(reach_);
    double volume = 0;
    double area = 0;
    for (const Loss& loss : losses_) {
        const Triangle& points = draft_->faces[loss.face].points;
        const DVec3 a = draft_->place(points[0]);
        double share = 0;
        planar::for_each_edge(part_of(corners_, loss.corners), [&](const Corner& from, const Corner& to) {
            share += from.weights.y * to.weights.z - from.weights.z * to.weights.y;
        });
        volume += share * dot(a - reference, cross(draft_->place(points[1]) - a, draft_->place(points[2]) - a));
    }
    for (const CellMesh::Cap& cap : mesh_.caps) {
        for (const Triangle& triangle : part_of(mesh_.cap_triangles, cap.triangles)) {
            const auto corner = [&](u32 k) {
                return cell_.grid.to_metres(mesh_.places[mesh_.cap_corners[cap.corners.first + triangle[k]]]);
            };
            const DVec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
            volume += dot(corner(0) - reference, normal);
            area += length(normal);
        }
    }
    const double noise = noise_ * cell_.grid.step;
    return std::abs(volume) / 6 > noise * (area / 2 + noise * largest(size_of(reach_)));
}

}  // namespace sunder::carve
