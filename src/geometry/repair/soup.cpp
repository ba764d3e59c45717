#include "geometry/repair/soup.h"

#include <utility>

namespace sunder::mending {
namespace {

template <class T>
void blend_attribute(std::span<const T> input, Buffer<T>& blends, const Triangle& vertices, Vec2 weights) {
    if (input.empty()) return;
    const T a = attribute_of(input, blends, vertices[0]);
    const T b = attribute_of(input, blends, vertices[1]);
    const T c = attribute_of(input, blends, vertices[2]);
    const T sum = a + (b - a) * weights.x + (c - a) * weights.y;
    const bool overflowed = !(sum * 0 == T{});
    blends.push_back(overflowed ? a : sum);
}

}  // namespace

double grain_at(const Soup& soup, const Box& box) {
    const DVec3 origin = to_double(soup.origin);
    return largest(max(abs(to_double(box.min) + origin), abs(to_double(box.max) + origin))) * 0x1p-23;
}

DVec3 normal_of(const Soup& soup, const Triangle& points) {
    const Box bounds = bounds_of_triangle(soup, points);
    const DVec3 vector = area_vector(soup, points);
    const double size = length(vector);
    return size > grain_at(soup, bounds) * largest(size_of(bounds)) / 2 ? vector * (1 / size) : DVec3{};
}

Shell measure(const Soup& soup, std::span<const Face> faces, u32 first, u32 end) {
    Shell shell{first, end - first, 0, 0, empty_box(), false};
    if (first == end) return shell;
    const DVec3 apex = soup.at(faces[first].points[0]);
    for (const Face& face : faces.subspan(first, shell.count)) {
        const DVec3 vector = area_vector(soup, face.points);
        shell.volume += dot(vector, soup.at(face.points[0]) - apex);
        shell.area += length(vector);
        enclose(shell.bounds, bounds_of_triangle(soup, face.points));
    }
    shell.volume /= 6;
    shell.area /= 2;
    return shell;
}

bool is_flat(const Soup& soup, const Shell& shell) {
    return std::abs(shell.volume) <= shell.area * grain_at(soup, shell.bounds) / 8;
}

void turn(Soup& soup, Face& face) {
    std::swap(face.points[1], face.points[2]);
    std::swap(face.vertices[1], face.vertices[2]);
    if (face.back == none) {
        face.turned = !face.turned;
        return;
    }
    Side& back = soup.backs[face.back];
    std::swap(back.vertices[1], back.vertices[2]);
    std::swap(back.vertices, face.vertices);
    std::swap(back.material, face.material);
}

u32 blend(Soup& soup, const Triangle& vertices, Vec2 weights) {
    blend_attribute(soup.input.normals, soup.blends.normals, vertices, weights);
    blend_attribute(soup.input.tangents, soup.blends.tangents, vertices, weights);
    blend_attribute(soup.input.colors, soup.blends.colors, vertices, weights);
    for (u32 set = 0; set < limits::uv_sets; ++set) {
        blend_attribute(soup.input.uvs[set], soup.blends.uvs[set], vertices, weights);
    }
    return soup.vertex_count++;
}

}  // namespace sunder::mending
