#include "geometry/repair/thicken.h"

#include <array>

namespace sunder::mending {
namespace {

// A small or narrow sheet takes its thickness from these multiples of its own measures, not from the size of the model.
// Thick leaves would hide each other, and thick strips would swell the outline.
constexpr double roots_of_area = 6;
constexpr double widths = 20;

/// The back of a sharp crease lies at most this many thicknesses from the front.
constexpr double longest_mitre = 2;

struct Attempt {
    double thickness;     ///< As a share of the wanted one.
    double least_cosine;  ///< Faces that meet more sharply get a rim each instead of a mitre.
};

/// The back of a sheet that is curled more tightly than it is thick turns inside out. The last resort makes a prism of
/// each face, which cannot.
constexpr std::array<Attempt, 5> attempts{{{1, -0.9}, {0.5, -0.9}, {0.25, -0.5}, {0.25, 0.5}, {0.25, 2}}};

/// Finds the offset that lies one unit along each of several normals, by damped least squares.
class Mitre {
public:
    void add(DVec3 normal, double weight) {
        const DVec3 weighted = normal * weight;
        x_ += weighted * normal.x;
        y_ += weighted * normal.y;
        z_ += weighted * normal.z;
        sum_ += weighted;
    }

    DVec3 offset() const {
        constexpr double damping = 0.01;
        const double ridge = damping * (x_.x + y_.y + z_.z);
        if (ridge < 1e-30) return {};
        const DVec3 x = x_ + DVec3{ridge, 0, 0};
        const DVec3 y = y_ + DVec3{0, ridge, 0};
        const DVec3 z = z_ + DVec3{0, 0, ridge};
        const DVec3 scaled = cross(y, z) * sum_.x + cross(z, x) * sum_.y + cross(x, y) * sum_.z;
        const DVec3 offset = scaled * ((1 + damping) / dot(x, cross(y, z)));
        return length(offset) > longest_mitre ? normalized(offset) * longest_mitre : offset;
    }

private:
    DVec3 x_{}, y_{}, z_{};  ///< The rows of the normal equations.
    DVec3 sum_{};
};

}  // namespace

Thickener::Thickener(Soup& soup, Surfaces& surfaces) : soup_(soup), surfaces_(surfaces) {
    normals_.resize(surfaces.faces.size());
    back_points_.resize(surfaces.twins.size());
}

double Thickener::gauge(std::span<const u32> faces) const {
    double area = 0;
    double border = 0;
    for (const u32 face : faces) {
        const Triangle& points = surfaces_.faces[face].points;
        area += area_of(soup_, points);
        for (u32 corner = 0; corner < 3; ++corner) {
            if (surfaces_.twins[3 * face + corner] != none) continue;
            border += length(soup_.at(points[next_corner(corner)]) - soup_.at(points[corner]));
        }
    }
    const double size = lesser(soup_.diagonal, roots_of_area * std::sqrt(area));
    return border > 0 ? lesser(size, widths * 2 * area / border) : size;
}

void Thickener::turn_over(std::span<const u32> faces) {
    // Turning a face makes its first edge its last.
    for (const u32 face : faces) {
        turn(soup_, surfaces_.faces[face]);
        const std::span<u32> twins{&surfaces_.twins[3 * face], 3};
        std::swap(twins[0], twins[2]);
        for (u32& twin : twins) twin = twin == none ? none : twin - twin % 3 + (2 - twin % 3);
    }
}

bool Thickener::thicken(std::span<const u32> faces, double wanted, Shells& solids) {
    double area = 0;
    Box bounds = empty_box();
    for (const u32 face : faces) {
        const Triangle& points = surfaces_.faces[face].points;
        normals_[face] = normal_of(soup_, points);
        if (normals_[face] != DVec3{}) area += area_of(soup_, points);
        enclose(bounds, bounds_of_triangle(soup_, points));
    }
    if (area == 0) return false;

    const u32 first_face = count_of(solids.faces);
    const u32 first_point = count_of(soup_.points);
    for (const Attempt attempt : attempts) {
        const double thickness = greater(wanted * attempt.thickness, 4 * grain_at(soup_, bounds));
        cut_creases(faces, attempt.least_cosine);
        for (const u32 face : faces) {
            for (u32 corner = 3 * face; corner < 3 * face + 3; ++corner) {
                if (back_points_[corner] == none) add_back_point(corner, thickness);
            }
        }
        add_faces(faces, solids.faces);
        Shell shell = measure(soup_, solids.faces, first_face, count_of(solids.faces));
        if (shell.volume > 0.6 * area * thickness) {
            shell.is_sheet = true;
            solids.list.push_back(shell);
            return true;
        }
        solids.faces.resize(first_face);
        soup_.points.resize(first_point);
    }
    return false;
}

void Thickener::cut_creases(std::span<const u32> faces, double least_cosine) {
    for (const u32 face : faces) {
        for (u32 half_edge = 3 * face; half_edge < 3 * face + 3; ++half_edge) {
            back_points_[half_edge] = none;
            u32& twin = surfaces_.twins[half_edge];
            if (twin != none && dot(normals_[face], normals_[twin / 3]) < least_cosine) twin = none;
        }
    }
}

/// The corners of one fan of faces share a point behind them.
void Thickener::add_back_point(u32 corner, double thickness) {
    const auto leaving = [](u32 half_edge) { return half_edge - half_edge % 3 + next_corner(half_edge % 3); };
    const auto entering = [](u32 half_edge) { return half_edge - half_edge % 3 + previous_corner(half_edge % 3); };
    const auto position = [&](u32 at) { return soup_.at(surfaces_.faces[at / 3].points[at % 3]); };
    const Buffer<u32>& twins = surfaces_.twins;

    u32 first = corner;
    while (twins[first] != none) {
        first = leaving(twins[first]);
        if (first == corner) break;
    }
    const DVec3 front = position(corner);
    Mitre mitre;
    for (u32 at = first; at != none && back_points_[at] == none; at = twins[entering(at)]) {
        back_points_[at] = count_of(soup_.points);
        const DVec3 spread = normalized(position(leaving(at)) - front) - normalized(position(entering(at)) - front);
        mitre.add(normals_[at / 3], length(spread));
    }
    soup_.points.push_back(to_float(front - mitre.offset() * thickness) + Vec3{});
}

void Thickener::add_faces(std::span<const u32> faces, Buffer<Face>& out) {
    for (const u32 index : faces) {
        Face front = surfaces_.faces[index];
        const Triangle behind{back_points_[3 * index], back_points_[3 * index + 1], back_points_[3 * index + 2]};
        const Side side = front.back == none ? Side{front.vertices, front.material} : soup_.backs[front.back];
        Face back{behind, side.vertices, none, side.material, FaceKind::back, false};
        turn(soup_, back);
        back.turned = front.back == none || front.turned;
        front.back = none;
        out.push_back(front);
        out.push_back(back);

        // A rim repeats the UVs of the edge that it stands on, so it stays within that part of an atlas.
        for (u32 from = 0; from < 3; ++from) {
            if (surfaces_.twins[3 * index + from] != none) continue;
            const u32 to = next_corner(from);
            const u32 start = front.vertices[from];
            const u32 end = front.vertices[to];
            Face rim{{front.points[to], front.points[from], behind[from]},
                     {end, start, start},
                     none,
                     front.material,
                     FaceKind::filler,
                     false};
            out.push_back(rim);
            rim.points = {front.points[to], behind[from], behind[to]};
            rim.vertices = {end, start, end};
            out.push_back(rim);
        }
    }
}

}  // namespace sunder::mending
