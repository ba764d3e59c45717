#include "geometry/repair/viewer.h"

namespace sunder::mending {

Viewer::Viewer(const Soup& soup, const Shells& solids, const Surfaces& surfaces, bool is_inside_out)
    : soup_(soup),
      solids_(solids),
      surfaces_(surfaces),
      solid_faces_(count_of(solids.faces)),
      is_inside_out_(is_inside_out),
      budget_(surfaces.faces.size(), 256) {}

/// Calls `visit(place, face, area)` at places spread evenly over the patches, each of which stands for `area`.
template <class Visit>
void Viewer::for_each_sample(std::span<const Face> patches, u32 samples, Visit visit) {
    const double spacing = measure(soup_, patches, 0, count_of(patches)).area / samples;
    if (spacing == 0 || budget_.is_spent()) return;
    double unsampled = spacing / 2;
    for (const Face& face : patches) {
        const Triangle& points = face.points;
        unsampled += area_of(soup_, points);
        while (unsampled >= spacing) {
            unsampled -= spacing;
            const double across = random_.unit();
            const double down = std::sqrt(random_.unit());
            const DVec3 base = soup_.at(points[1]) * (1 - across) + soup_.at(points[2]) * across;
            visit(soup_.at(points[0]) * (1 - down) + base * down, face, spacing);
        }
    }
}

Viewer::Harm Viewer::harm(std::span<const Face> patches, double facing, u32 samples) {
    Harm total;
    for_each_sample(patches, samples, [&](DVec3 place, const Face& face, double area) {
        const DVec3 outward = normalized(area_vector(soup_, face.points)) * facing;
        const DVec3 to_eye = normalized(outward + random_.direction(), outward);
        const DVec3 origin = place + to_eye * clearance(face);
        const RayCaster::Hit behind = cast(origin, -to_eye);
        if (behind.face != none && !shows_its_front(behind)) return;
        if (cast(origin, to_eye).face != none || budget_.is_spent()) return;
        (behind.face != none ? total.hidden : total.added) += area;
    });
    return total;
}

std::optional<double> Viewer::depth_of_view(std::span<const Face> patch, DVec3 outward, u32 surface) {
    constexpr u32 samples = 16;
    std::array<DVec3, samples> origins{};
    u32 count = 0;
    u32 seen = 0;
    double depth = 0;
    for_each_sample(patch, samples, [&](DVec3 place, const Face& face, double) {
        if (count == samples) return;
        const DVec3 origin = origins[count++] = place + outward * clearance(face);
        const RayCaster::Hit behind = cast(origin, -outward);
        if (behind.face == none || !shows_its_front(behind) || cast(origin, outward).face != none) return;
        ++seen;
        depth = greater(depth, behind.distance);
    });
    if (4 * seen < samples) return {};
    for (u32 sample = 0; sample < count; ++sample) {
        if (cast(origins[sample], -outward, surface).distance < 2 * depth) return {};
    }
    return budget_.is_spent() ? std::nullopt : std::optional{depth};
}

double Viewer::room_behind(std::span<const u32> sheet, double reach) {
    constexpr u32 samples = 8;
    sheet_.clear();
    for (const u32 face : sheet) sheet_.push_back(surfaces_.faces[face]);
    const auto faces_away = [&](const RayCaster::Hit& hit) {
        return hit.is_front == is_inside_out_ || scene_[hit.face].back != none;
    };
    u32 blocked = 0;
    double room = reach;
    for_each_sample(sheet_, samples, [&](DVec3 place, const Face& face, double) {
        const DVec3 inward = normalized(area_vector(soup_, face.points)) * (is_inside_out_ ? 1 : -1);
        const double start = clearance(face);
        const RayCaster::Hit hit = caster().first_hit(place + inward * start, inward, reach, budget_, faces_away);
        if (hit.face == none) return;
        ++blocked;
        room = lesser(room, start + hit.distance);
    });
    return 2 * blocked >= samples ? room : reach;
}

/// Rays start a little outside a patch, to find the faces that lie in it and would flicker with it.
double Viewer::clearance(const Face& face) const {
    const Box bounds = bounds_of_triangle(soup_, face.points);
    return 1e-5 * largest(size_of(bounds)) + 4 * grain_at(soup_, bounds);
}

const RayCaster& Viewer::caster() {
    if (caster_) return *caster_;
    scene_.append(surfaces_.faces);
    scene_.append({solids_.faces.data(), solid_faces_});
    return caster_.emplace(soup_, scene_);
}

RayCaster::Hit Viewer::cast(DVec3 origin, DVec3 direction, u32 only_surface) {
    return caster().first_hit(origin, direction, 2 * soup_.diagonal, budget_, [&](const RayCaster::Hit& hit) {
        const bool is_of_a_surface = hit.face < surfaces_.labels.size();
        return only_surface == none || (is_of_a_surface && surfaces_.labels[hit.face] == only_surface);
    });
}

bool Viewer::shows_its_front(const RayCaster::Hit& hit) const {
    return hit.is_front != is_inside_out_ || scene_[hit.face].back != none;
}

}  // namespace sunder::mending
