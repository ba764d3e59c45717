#include "io/imported/faces.h"

#include <algorithm>

#include "geometry/polygon/triangulate.h"
#include "io/model_builder.h"
#include "io/vectors.h"

namespace sunder::io {

namespace {

/// Assimp's time grows with the square of this.
constexpr std::size_t most_warped_corners = 32;

class FaceSplitter {
public:
    explicit FaceSplitter(Mesh& mesh) : mesh_(mesh) {}

    /// False if it has left the face alone.
    bool add(std::span<const unsigned> corners) {
        for (const unsigned corner : corners) check_vertex_index(corner, mesh_.positions.size());
        corners_ = corners;
        if (corners.size() < 4) return false;
        glm::dvec3 area(0);
        for (std::uint32_t corner = 2; corner < corners.size(); ++corner)
            area += glm::cross(point(corner - 1), point(corner));
        if (corners.size() <= most_warped_corners && is_warped(area)) return false;
        if (corners.size() == 4) {
            add_quad();
        } else {
            add_polygon(area);
        }
        return true;
    }

private:
    /// Relative to the first corner.
    glm::dvec3 point(std::uint32_t corner) const {
        return glm::dvec3(to_glm(mesh_.positions[corners_[corner]])) - glm::dvec3(to_glm(mesh_.positions[corners_[0]]));
    }

    bool is_warped(glm::dvec3 area) const {
        double height = 0;
        for (std::uint32_t corner = 1; corner < corners_.size(); ++corner) {
            height = std::max(height, std::abs(glm::dot(area, point(corner))));
        }
        return height > 1e-3 * glm::length(area) * std::sqrt(glm::length(area));
    }

    void emit(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        for (const std::uint32_t corner : {a, b, c}) mesh_.indices.push_back(corners_[corner]);
    }

    /// Along the diagonal from the first corner, as modelling programs show it, unless that folds it over.
    void add_quad() {
        const bool folds = glm::dot(glm::cross(point(1), point(2)), glm::cross(point(2), point(3))) <= 0;
        const std::uint32_t apex = folds ? 1 : 0;
        emit(apex, apex + 1, apex + 2);
        emit(apex, apex + 2, (apex + 3) % 4);
    }

    void add_polygon(glm::dvec3 area) {
        const auto count = static_cast<std::uint32_t>(corners_.size());

        // Seen along the axis that it faces most, from its front.
        const glm::dvec3 size = glm::abs(area);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        const int right = (axis + (area[axis] < 0 ? 2 : 1)) % 3, up = 3 - axis - right;
        points_.clear();
        edges_.clear();
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            points_.push_back({point(corner)[right], point(corner)[up]});
            edges_.push_back({corner, (corner + 1) % count});
        }
        triangles_.clear();
        triangulator_.fill(points_, edges_, triangles_);
        for (const auto& [a, b, c] : triangles_) emit(a, b, c);
    }

    Mesh& mesh_;
    std::span<const unsigned> corners_;
    Triangulator triangulator_;
    Buffer<DVec2> points_;
    Buffer<DirectedEdge> edges_;
    Buffer<Triangle> triangles_;
};

}  // namespace

void take_flat_polygons(aiMesh& source, Mesh& mesh) {
    FaceSplitter splitter(mesh);
    source.mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    for (aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (splitter.add({face.mIndices, face.mNumIndices})) face.mNumIndices = 1;
        if (face.mNumIndices > 3) source.mPrimitiveTypes |= aiPrimitiveType_POLYGON;
        check_triangle_count(mesh.indices.size() / 3);
    }
}

void take_triangles(const aiMesh& source, Mesh& mesh) {
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) mesh.indices.append({face.mIndices, 3});
    }
    check_triangle_count(mesh.indices.size() / 3);
}

}  // namespace sunder::io
