#include "geometry/carve/draft.h"

#include <algorithm>

namespace sunder::carve {
namespace {

constexpr u32 usual_points = 2000;

}  // namespace

void Draft::begin(const Carving& own) {
    carving = &own;
    homes.assign(own.entries.size(), {});
    points.clear();
    faces.clear();
    bodies_.clear();
    first_corners_.clear();
    states_.clear();
    table_.reset(table_room_ = usual_points);
    gathered_ = 0;
}

void Draft::gather(const Box& box) {
    for (u32 index = 0; index < homes.size(); ++index) {
        const Carving::Entry& entry = carving->entries[index];
        if (!overlap(entry.bounds, box) || homes[index].is_gathered) continue;
        const Patch& patch = *entry.patch;
        const auto is_near = [&](const Face& face) { return overlap(patch.bounds_of(face), box); };
        if (std::any_of(patch.faces.begin(), patch.faces.end(), is_near)) gather(index);
    }
}

void Draft::gather_all() {
    for (u32 index = 0; index < homes.size(); ++index) gather(index);
}

void Draft::gather(u32 entry) {
    if (std::exchange(homes[entry].is_gathered, true)) return;
    ++gathered_;
    const Patch& patch = *carving->entries[entry].patch;
    homes[entry].faces = {count_of(faces), count_of(patch.faces)};
    numbers_.assign(patch.points.size(), none);
    for (Face face : patch.faces) {
        for (u32& point : face.points) {
            if (numbers_[point] == none) numbers_[point] = point_at(patch.points[point], face.body);
            point = numbers_[point];
        }
        add(face, entry);
    }
}

u32& Draft::slot_of(Vec3 position, u32 body) {
    return table_.find(sunder::hash_of(position) + body,
                       [&](u32 point) { return points[point] == position && bodies_[point] == body; });
}

u32 Draft::point_at(Vec3 position, u32 body) {
    if (points.size() == table_room_) {
        table_.reset(table_room_ *= 4);
        for (u32 point = 0; point < points.size(); ++point) slot_of(points[point], bodies_[point]) = point;
    }
    u32& slot = slot_of(position, body);
    if (slot != none) return slot;
    slot = count_of(points);
    points.push_back(position + Vec3{});  // A save has no negative zero.
    bodies_.push_back(body);
    first_corners_.push_back(none);
    return slot;
}

void Draft::add(const Face& face) {
    const auto [a, b, c] = face.points;
    if (a != b && b != c && c != a) add(face, none);
}

void Draft::add(const Face& face, u32 home) {
    State state{{}, home, true};
    for (u32 k = 0; k < 3; ++k) state.next[k] = std::exchange(first_corners_[face.points[k]], 4 * count_of(faces) + k);
    states_.push_back(state);
    faces.push_back(face);
}

void Draft::remove(u32 face) {
    states_[face].is_live = false;
    if (!is_new(face)) homes[states_[face].home].is_changed = true;
}

}  // namespace sunder::carve
