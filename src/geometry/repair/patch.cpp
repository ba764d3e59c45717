#include "geometry/repair/patch.h"

#include <algorithm>

namespace sunder::mending {
namespace {

/// The search for the least area is cubic, so longer loops are first simplified to this many corners.
constexpr u32 most_corners = 48;

}  // namespace

std::span<const Triangle> Patcher::span_hole(u32 outer, std::span<const u32> hole) {
    const Loop& loop = loops_.list[outer];
    span_in_plane(loop, hole);
    if (hole.size() > 1 || loop.count <= 3) return in_plane_;
    const double area = total_area(in_plane_);
    const bool is_least_possible = area <= length(loop.vector) * (1 + 1e-6);
    if (is_least_possible) return in_plane_;
    span_in_space(loop);
    return loop.count <= most_corners || total_area(in_space_) < area ? in_space_ : in_plane_;
}

double Patcher::total_area(std::span<const Triangle> triangles) const {
    double area = 0;
    for (const Triangle& triangle : triangles) area += area_of(soup_, triangle);
    return area;
}

void Patcher::span_in_plane(const Loop& outer, std::span<const u32> hole) {
    const Projection project(outer);
    points_.clear();
    projected_.clear();
    edges_.clear();
    for (const u32 index : hole) {
        const u32 first = count_of(points_);
        for (const Lip lip : loops_.lips_of(loops_.list[index])) {
            edges_.push_back({count_of(points_), count_of(points_) + 1});
            points_.push_back(lip.point);
            projected_.push_back(project(soup_.at(lip.point)));
        }
        edges_.back().to = first;
    }
    in_plane_.clear();
    triangulator_.fill(projected_, edges_, in_plane_);

    // Loops that touch share a point. A triangle that names it twice has no boundary, and is not needed.
    u32 kept = 0;
    for (const Triangle& local : in_plane_) {
        const Triangle triangle{points_[local[0]], points_[local[1]], points_[local[2]]};
        if (!repeats_a_point(triangle)) in_plane_[kept++] = triangle;
    }
    in_plane_.resize(kept);
}

void Patcher::span_in_space(const Loop& loop) {
    in_space_.clear();
    corners_.clear();
    for (const Lip lip : loops_.lips_of(loop)) {
        const u32 index = count_of(corners_);
        const DVec3 beside = normal_of(soup_, faces_[lip.face].points);
        corners_.push_back({lip.point, (index + loop.count - 1) % loop.count, (index + 1) % loop.count, beside, 0});
    }
    if (loop.count > most_corners) cut_small_ears();
    add_least_area();
}

/// Visvalingam's simplification, which keeps the corners that give the loop its shape.
void Patcher::cut_small_ears() {
    const auto is_larger = [](const Ear& a, const Ear& b) {
        return a.area != b.area ? a.area > b.area : a.corner > b.corner;
    };
    const auto ear_at = [&](const Corner& corner) {
        return Triangle{corners_[corner.previous].point, corner.point, corners_[corner.next].point};
    };
    const auto offer = [&](u32 index) {
        corners_[index].ear = area_of(soup_, ear_at(corners_[index]));
        ears_.push_back({corners_[index].ear, index});
        std::push_heap(ears_.begin(), ears_.end(), is_larger);
    };
    ears_.clear();
    for (u32 index = 0; index < corners_.size(); ++index) offer(index);
    for (u32 left = count_of(corners_); left > 3;) {
        // Corners on a straight line add nothing to the shape, however few are left.
        if (left <= most_corners && ears_[0].area > 0) break;
        std::pop_heap(ears_.begin(), ears_.end(), is_larger);
        const Ear ear = ears_.back();
        ears_.pop_back();
        Corner& corner = corners_[ear.corner];
        if (corner.ear != ear.area) continue;
        in_space_.push_back(ear_at(corner));
        corner.ear = -1;
        corners_[corner.previous].next = corner.next;
        corners_[corner.previous].beside = {};
        corners_[corner.next].previous = corner.previous;
        offer(corner.previous);
        offer(corner.next);
        --left;
    }
    const Corner* end = std::remove_if(corners_.begin(), corners_.end(), [](const Corner& c) { return c.ear < 0; });
    corners_.resize(static_cast<std::size_t>(end - corners_.begin()));
}

/// The area, raised for a triangle that folds back over the face beside it, and a little for long edges.
double Patcher::cost_of(u32 first, u32 middle, u32 last) const {
    const DVec3 a = soup_.at(corners_[first].point);
    const DVec3 b = soup_.at(corners_[middle].point);
    const DVec3 c = soup_.at(corners_[last].point);
    const DVec3 vector = cross(b - a, c - a);
    const double size = length(vector);
    const auto folds_over = [&](u32 corner) { return dot(vector, corners_[corner].beside) < -0.9 * size; };
    const bool folds = (middle == first + 1 && folds_over(first)) || (last == middle + 1 && folds_over(middle)) ||
                       (first == 0 && last + 1 == corners_.size() && folds_over(last));
    return (folds ? 4 * size : size) + 1e-3 * length_squared(c - a);
}

void Patcher::add_least_area() {
    const u32 count = count_of(corners_);
    const auto chord = [count](u32 first, u32 last) { return first * count + last; };
    costs_.assign(std::size_t{count} * count, 0);
    choices_.resize(costs_.size());
    for (u32 reach = 2; reach < count; ++reach) {
        for (u32 first = 0, last = reach; last < count; ++first, ++last) {
            double least = std::numeric_limits<double>::max();
            for (u32 middle = first + 1; middle < last; ++middle) {
                const double sides = costs_[chord(first, middle)] + costs_[chord(middle, last)];
                if (sides >= least) continue;
                const double cost = sides + cost_of(first, middle, last);
                if (cost >= least) continue;
                least = cost;
                choices_[chord(first, last)] = middle;
            }
            costs_[chord(first, last)] = least;
        }
    }
    edges_.assign(1, {0, count - 1});
    while (!edges_.empty()) {
        const auto [first, last] = edges_.back();
        edges_.pop_back();
        if (last - first < 2) continue;
        const u32 middle = choices_[chord(first, last)];
        in_space_.push_back({corners_[first].point, corners_[middle].point, corners_[last].point});
        edges_.push_back({first, middle});
        edges_.push_back({middle, last});
    }
}

}  // namespace sunder::mending
