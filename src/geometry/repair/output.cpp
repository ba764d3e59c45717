#include "geometry/repair/shading.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

/// A vertex with more variants than this may get some twice, which costs only memory.
constexpr u32 variants_compared = 16;

/// Renumbers the points so that each belongs to one body, and none is unused.
void separate_bodies(Soup& soup, Shells& solids, const Groups& bodies) {
    Buffer<Vec3> points;
    points.reserve(soup.points.size());
    Buffer<u32> numbers(soup.points.size(), none);
    for (u32 body = 0; body < bodies.size(); ++body) {
        const u32 first = count_of(points);
        for (const u32 shell : bodies[body]) {
            for (Face& face : solids.faces_of(solids.list[shell])) {
                for (u32& point : face.points) {
                    if (numbers[point] == none || numbers[point] < first) {
                        numbers[point] = count_of(points);
                        points.push_back(soup.points[point]);
                    }
                    point = numbers[point];
                }
            }
        }
    }
    soup.points.swap(points);
}

class VertexWriter {
public:
    VertexWriter(const Soup& soup, float crease_cosine, RepairedMesh& out)
        : soup_(soup),
          input_(soup.input),
          out_(out),
          smoother_(crease_cosine),
          newest_(soup.vertex_count, none),
          scale_(static_cast<float>(1 / soup.diagonal)) {
        variants_.reserve(soup.points.size() + soup.points.size() / 4);
    }

    void add_face(const Face& face, u32* indices) {
        const bool is_filler = face.kind == FaceKind::filler;
        const bool negates = face.turned && !is_filler && normals_point_inward(face);
        const bool makes_tangent = !input_.uvs[0].empty() && (is_filler || lacks_a_tangent(face));
        const UvFrame frame = makes_tangent ? uv_frame(soup_, face, scale_) : UvFrame{};
        for (u32 corner = 0; corner < 3; ++corner) {
            const u32 source = face.vertices[corner];
            const u32 point = face.points[corner];
            Key key{point, none, negates, is_filler, frame.mirrored};
            if (is_filler || normal_at(source) == Vec3{}) {
                key.group = smoother_.add(point, area_vector(soup_, face.points), count_of(soup_.points));
                key.is_negated = false;
            }
            indices[corner] = variant_of(source, key);
            variants_[indices[corner]].tangent += frame.tangent;
        }
    }

    void finish() {
        Mesh& mesh = out_.mesh;
        const u32 count = count_of(variants_);
        out_.vertex_points.resize(count);
        mesh.positions.resize(count);
        mesh.normals.resize(count);
        mesh.tangents.resize(count);
        for (u32 vertex = 0; vertex < count; ++vertex) {
            const Variant& variant = variants_[vertex];
            out_.vertex_points[vertex] = variant.key.point;
            mesh.positions[vertex] = soup_.points[variant.key.point];
            mesh.normals[vertex] = normal_for(variant);
            mesh.tangents[vertex] = tangent_for(variant, mesh.normals[vertex]);
        }
        gather(input_.colors, soup_.blends.colors, mesh.colors);
        for (u32 set = 0; set < limits::uv_sets; ++set) gather(input_.uvs[set], soup_.blends.uvs[set], mesh.uvs[set]);
        if (mesh.uvs[0].empty()) mesh.uvs[0].assign(count, {0, 0});
    }

private:
    /// Corners with the same source vertex share an output vertex if they agree on this.
    struct Key {
        u32 point;
        u32 group;  ///< In the Smoother, or none if the source has a normal.
        bool is_negated;
        bool is_filler;
        bool is_mirrored;

        friend bool operator==(const Key&, const Key&) = default;
    };

    struct Variant {
        Key key;
        u32 source;
        u32 older;
        Vec3 tangent;  ///< The sum of its faces'.
    };

    Vec3 normal_at(u32 source) const {
        return input_.normals.empty() ? Vec3{} : attribute_of(input_.normals, soup_.blends.normals, source);
    }

    Vec4 tangent_at(u32 source) const {
        return input_.tangents.empty() ? Vec4{} : attribute_of(input_.tangents, soup_.blends.tangents, source);
    }

    bool lacks_a_tangent(const Face& face) const {
        const auto lacks = [&](u32 corner) { return xyz(tangent_at(face.vertices[corner])) == Vec3{}; };
        return lacks(0) || lacks(1) || lacks(2);
    }

    /// A wrong winding may have come with right normals or with wrong ones.
    bool normals_point_inward(const Face& face) const {
        DVec3 sum{};
        for (const u32 source : face.vertices) sum += normalized(to_double(normal_at(source)));
        return dot(sum, area_vector(soup_, face.points)) < 0;
    }

    u32 variant_of(u32 source, const Key& key) {
        u32 variant = newest_[source];
        for (u32 step = 0; variant != none && step < variants_compared; ++step, variant = variants_[variant].older) {
            if (variants_[variant].key == key) return variant;
        }
        variants_.push_back({key, source, std::exchange(newest_[source], count_of(variants_)), {}});
        return newest_[source];
    }

    Vec3 normal_for(const Variant& variant) const {
        if (variant.key.group != none) return smoother_.normal(variant.key.group) + Vec3{};
        const Vec3 given = normal_at(variant.source);
        return unit_length(variant.key.is_negated ? -given : given);
    }

    Vec4 tangent_for(const Variant& variant, Vec3 normal) const {
        const Vec4 given = variant.key.is_filler ? Vec4{} : tangent_at(variant.source);
        const bool is_given = xyz(given) != Vec3{};
        const Vec3 tangent = is_given ? unit_length(xyz(given)) : tangent_to(normal, variant.tangent);
        // The bitangent follows the texture, so it must not turn with the normal.
        const bool is_mirrored = is_given ? (given.w < 0) != variant.key.is_negated : variant.key.is_mirrored;
        return {tangent.x, tangent.y, tangent.z, is_mirrored ? -1.0f : 1.0f};
    }

    template <class T>
    void gather(std::span<const T> input, const Buffer<T>& blends, Buffer<T>& out) const {
        if (input.empty()) return;
        T* value = out.grow(variants_.size());
        for (const Variant& variant : variants_) *value++ = attribute_of(input, blends, variant.source) + T{};
    }

    const Soup& soup_;
    const MeshView& input_;
    RepairedMesh& out_;
    Smoother smoother_;
    Buffer<u32> newest_;  ///< For each source vertex, the head of a list of its variants.
    Buffer<Variant> variants_;
    float scale_;
};

}  // namespace

void write_mesh(Soup& soup, Shells& solids, const Groups& bodies, float crease_cosine, RepairedMesh& out) {
    if (bodies.size() > 1 || !soup.all_points_used) separate_bodies(soup, solids, bodies);
    out.origin = soup.origin;
    out.point_count = count_of(soup.points);
    out.body_count = bodies.size();
    out.mesh.clear();
    out.mesh.indices.resize(3 * solids.faces.size());
    out.mesh.materials.resize(solids.faces.size());
    out.triangle_bodies.resize(solids.faces.size());

    VertexWriter writer(soup, crease_cosine, out);
    std::size_t triangle = 0;
    for (u32 body = 0; body < bodies.size(); ++body) {
        for (const u32 shell : bodies[body]) {
            for (const Face& face : solids.faces_of(solids.list[shell])) {
                writer.add_face(face, &out.mesh.indices[3 * triangle]);
                out.mesh.materials[triangle] = face.material;
                out.triangle_bodies[triangle++] = body;
            }
        }
    }
    writer.finish();
}

}  // namespace sunder::mending
