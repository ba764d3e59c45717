#include "geometry/carve/dresser.h"

namespace sunder::carve {
namespace {

/// Where a vertex takes its attributes from.
struct Blend {
    Triangle sources;
    float second, third;

    template <class T>
    T of(const Buffer<T>& values) const {
        const T first = values[sources[0]];
        return first + (values[sources[1]] - first) * second + (values[sources[2]] - first) * third;
    }
};

Blend blend_in(const Mesh& skin, u32 triangle, Vec3 position) {
    const u32* index = &skin.indices[std::size_t{3} * triangle];
    const auto from_point = [&](u32 k) { return to_double(skin.positions[index[k]]) - to_double(position); };
    const DVec3 a = from_point(0);
    const DVec3 b = from_point(1);
    const DVec3 c = from_point(2);
    const DVec3 normal = cross(b - a, c - a);
    const DVec3 weights = max(DVec3{dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal)}, {});
    const Vec3 shares = sum_of(weights) > 1e-300 ? to_float(weights * (1 / sum_of(weights))) : Vec3{};
    return {{index[0], index[1], index[2]}, shares.y, shares.z};
}

Vec4 tangent_to(Vec3 normal, Vec3 along, float sign) {
    const Vec3 tangent = normalized(along - normal * dot(normal, along), perpendicular(normal));
    return {tangent.x, tangent.y, tangent.z, sign};
}

void write_skin(const Mesh& skin, const Blend& blend, u32 vertex, Mesh& mesh) {
    const bool is_corner = blend.sources[0] == blend.sources[1];
    const Vec3 normal = skin.normals[blend.sources[0]];
    const Vec4 tangent = skin.tangents[blend.sources[0]];
    mesh.normals[vertex] = is_corner ? normal : normalized(blend.of(skin.normals), normal);
    mesh.tangents[vertex] =
        is_corner ? tangent : tangent_to(mesh.normals[vertex], xyz(blend.of(skin.tangents)), tangent.w);
    if (!skin.colors.empty()) mesh.colors[vertex] = blend.of(skin.colors);
    for (u32 set = 0; set < limits::uv_sets; ++set) {
        if (!skin.uvs[set].empty()) mesh.uvs[set][vertex] = blend.of(skin.uvs[set]);
    }
}

// It is mapped as the cut faces of a fracture are.
void write_lining(const Outfit& outfit, Face::Kind kind, u32 look, u32 vertex, Mesh& mesh) {
    const Vec3 normal = unpack_normal(look);
    const u32 side = static_cast<u32>(kind) - static_cast<u32>(Face::Kind::round);
    const Vec3 facing = kind == Face::Kind::flat ? normal : unit_axis<float>(side / 2) * (side % 2 == 1 ? 1.0f : -1.0f);
    const Vec3 along = perpendicular(facing);
    const Vec3 position = mesh.positions[vertex];
    mesh.normals[vertex] = normal;
    mesh.tangents[vertex] = tangent_to(normal, along, 1);
    if (!outfit.skin.colors.empty()) mesh.colors[vertex] = {1, 1, 1, 1};
    const Vec2 uv = Vec2{dot(along, position), dot(cross(along, facing), position)} * outfit.uv_density;
    for (u32 set = 0; set < limits::uv_sets; ++set) {
        if (!outfit.skin.uvs[set].empty()) mesh.uvs[set][vertex] = uv;
    }
}

}  // namespace

Carving undress(const PreparedData& data, const Box& space, std::optional<MaterialId> lining) {
    const Mesh& mesh = data.mesh;
    auto patch = share<Patch>();
    patch->points.resize(data.point_count);
    for (u32 vertex = 0; vertex < mesh.positions.size(); ++vertex)
        patch->points[data.vertex_points[vertex]] = mesh.positions[vertex] + data.origin;
    patch->faces.reserve(data.triangle_count());
    for (u32 triangle = 0; triangle < data.triangle_count(); ++triangle) {
        const Triangle vertices = data.vertices_of(triangle);
        Face face{{}, {triangle, triangle, triangle}, data.triangle_bodies[triangle], Face::Kind::skin};
        for (u32 k = 0; k < 3; ++k) face.points[k] = data.vertex_points[vertices[k]];
        const auto corner = [&](u32 k) { return to_double(patch->points[face.points[k]]); };
        if (corner(0) == corner(1) || corner(1) == corner(2) || corner(2) == corner(0)) continue;
        if (mesh.materials[triangle] == lining) {
            for (u32 k = 0; k < 3; ++k) face.looks[k] = pack_normal(to_double(mesh.normals[vertices[k]]));
            const bool is_flat = face.looks[0] == face.looks[1] && face.looks[1] == face.looks[2];
            face.kind = is_flat ? Face::Kind::flat : round_kind(cross(corner(1) - corner(0), corner(2) - corner(0)));
        }
        patch->faces.push_back(face);
    }
    return Carving::of(std::move(patch), space, data.report.shells == 1);
}

void append_bare(const Carving& carving, u32 tile, Mesh& mesh) {
    const auto append = [&](const Patch& patch) {
        const u32 first = count_of(mesh.positions);
        mesh.positions.append(patch.points);
        u32* index = mesh.indices.grow(3 * patch.faces.size());
        for (const Face& face : patch.faces) {
            for (const u32 point : face.points) *index++ = first + point;
        }
    };
    if (tile != 0) return append(*carving.patch_in(tile));
    for (const Carving::Entry& entry : carving.entries) append(*entry.patch);
}

u32 Dresser::number_of(const Vertex& vertex) {
    u32& first = first_vertices_[vertex.point];
    for (u32 number = first; number != none; number = vertices_[number].next) {
        const Vertex& own = vertices_[number];
        if (own.look == vertex.look && own.kind == vertex.kind && own.is_corner == vertex.is_corner) return number;
    }
    vertices_.push_back(vertex);
    vertices_.back().next = std::exchange(first, count_of(vertices_) - 1);
    return first;
}

void Dresser::dress(const Patch& patch, const Outfit& outfit, Mesh& mesh) {
    const Mesh& skin = outfit.skin;
    const u32 first = count_of(mesh.positions);
    vertices_.clear();
    first_vertices_.assign(patch.points.size(), none);
    u32* index = mesh.indices.grow(3 * patch.faces.size());
    MaterialId* material = mesh.materials.grow(patch.faces.size());
    for (const Face& face : patch.faces) {
        *material++ = face.is_skin() ? skin.materials[face.looks[0]] : outfit.lining;
        for (u32 k = 0; k < 3; ++k) {
            Vertex vertex{face.points[k], face.looks[k], face.kind, false, none};
            for (u32 corner = 0; face.is_skin() && corner < 3; ++corner) {
                const u32 source = skin.indices[std::size_t{3} * face.looks[k] + corner];
                if (skin.positions[source] == patch.points[vertex.point])
                    vertex = {vertex.point, source, face.kind, true, none};
            }
            *index++ = first + number_of(vertex);
        }
    }

    const std::size_t count = vertices_.size();
    mesh.positions.grow(count);
    mesh.normals.grow(count);
    mesh.tangents.grow(count);
    if (!skin.colors.empty()) mesh.colors.grow(count);
    for (u32 set = 0; set < limits::uv_sets; ++set) mesh.uvs[set].grow(skin.uvs[set].empty() ? 0 : count);
    for (u32 number = 0; number < count; ++number) {
        const Vertex& own = vertices_[number];
        const Vec3 position = mesh.positions[first + number] = patch.points[own.point];
        if (own.kind != Face::Kind::skin) {
            write_lining(outfit, own.kind, own.look, first + number, mesh);
        } else {
            const Blend blend =
                own.is_corner ? Blend{{own.look, own.look, own.look}, 0, 0} : blend_in(skin, own.look, position);
            write_skin(skin, blend, first + number, mesh);
        }
    }
}

}  // namespace sunder::carve
