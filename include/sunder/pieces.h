#pragma once

#include <cstdint>
#include <span>

#include "sunder/mesh.h"

namespace sunder {

/// A run of elements in a buffer.
struct Range {
    std::uint32_t first, count;
};

/// For a density of 1: multiply `volume` and `inertia` by kg/m³.
struct MassProperties {
    double volume;       ///< m³, above zero.
    DVec3 centroid;      ///< Metres.
    Symmetric3 inertia;  ///< m⁵, about the centroid, with the products of inertia negated as in the matrix.
};

/// A closed, connected lump: once equal positions are welded, every edge is used equally often in both directions.
struct Piece {
    MassProperties mass;
    Box bounds;
    Range vertices;
    Range triangles;  ///< Sorted by material. Their indices count from the piece's first vertex.
    Range hulls;
    std::uint32_t cell;  ///< The cell that holds most of it. With given sites, the number of its site.
    bool is_rest;        ///< It lies beyond FractureDef::reach. Its hulls may overlap those of other pieces.
};

/// The cut face that two pieces share.
struct Bond {
    std::uint32_t a, b;  ///< Piece numbers, with a < b.
    double area;         ///< m².
    DVec3 centroid;
    Vec3 normal;         ///< Unit length, from a toward b.
    Symmetric3 section;  ///< m⁴: ∫ r rᵀ dA about the centroid. Along a unit direction d, dᵀ·section·d is the second
                         ///< moment of area for bending in that direction; the trace is the polar moment.
};

/// A convex collider with volume.
struct Hull {
    Range points;
    Range triangles;  ///< Their indices count from the hull's first point.
};

struct HullView {
    std::span<const Vec3> points;
    std::span<const std::uint8_t> indices;  ///< Three a triangle, counter-clockwise seen from outside.
};

/// The result of a fracture. Pass the same one again and its memory is reused.
struct Pieces {
    Vec3 origin{};  ///< Every position here is relative to this point, the prepared mesh's origin.
    Buffer<Piece> pieces;
    Buffer<Bond> bonds;  ///< Sorted by a, then b; at most one for a pair of pieces.
    Buffer<Hull> hulls;
    Mesh meshes;  ///< All the pieces' vertices and triangles, with the attributes of the prepared mesh.
    Buffer<Vec3> hull_points;
    Buffer<std::uint8_t> hull_indices;

    /// The mesh of one piece, for the renderer or to be prepared and broken again.
    SUNDER_API MeshView mesh(std::uint32_t piece) const;

    SUNDER_API HullView hull(std::uint32_t index) const;
};

/// A hash of everything in `pieces`, the same on every platform.
SUNDER_API std::uint64_t hash(const Pieces& pieces);

}  // namespace sunder
