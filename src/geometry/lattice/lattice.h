#pragma once

#include "base/range.h"
#include "geometry/mesh/welder.h"
#include "geometry/query/contact_patch.h"
#include "sunder/fracture.h"

namespace sunder {

/// A closed lump as connected cells, and the cross-sections between them.
struct Lattice {
    struct Cell {
        MassProperties mass;
        Box bounds;
        Range points, triangles;
    };

    /// A ContactPatch in half the memory.
    struct Link {
        u32 a, b;  ///< With a < b.
        float area;
        Vec3 centroid, normal;
        Vec3 moments, products;

        ContactPatch patch() const;
    };

    Buffer<Cell> cells;
    Buffer<Link> links;
    Buffer<Vec3> points;
    Buffer<std::array<u16, 3>> triangles;

    /// The part of the lump's surface that a cell has, without the cuts. Its triangles are in `room`.
    BoundedSurface skin(u32 cell, Buffer<Triangle>& room) const;
};

/// Planes at even steps along each axis, from `origin`. A step of 0 leaves an axis whole.
struct LatticeGrid {
    DVec3 origin;
    DVec3 steps;

    /// With a few dozen cells in `bounds`, about as long as they are wide. `whole_axis` may be `none`.
    static LatticeGrid over(const Box& bounds, u32 whole_axis);
};

/// Keeps its memory between calls.
class LatticeMaker {
public:
    /// Cuts along the grid and through the narrowest necks, so that no cell hides a weak spot. Returns false if that
    /// leaves one cell. It takes its cost in work units from `budget`.
    bool divide(const BoundedSurface& surface, const LatticeGrid& grid, Lattice& out, double& budget);

private:
    struct Neck {
        double width;
        u32 order;
        DVec3 middle;
        u32 axis;  ///< That its width lies along.
    };

    struct Face {
        Box bounds;
        DVec3 normal;
        double offset;
    };

    void list_faces(const BoundedSurface& surface);
    bool may_end_within(DVec3 point, DVec3 direction, double range);
    double depth_from(const BoundedSurface& surface, DVec3 point, DVec3 direction);
    void add_grid_planes(const Box& bounds, const LatticeGrid& grid);
    void find_necks(const BoundedSurface& surface, const LatticeGrid& grid);
    void add_neck_planes(const BoundedSurface& surface, const LatticeGrid& grid);
    void take_skin(const MeshView& mesh, Lattice& out);
    void take_cells(Lattice& out);

    Buffer<Plane> planes_;
    Buffer<Neck> necks_;
    Buffer<Face> faces_;
    Buffer<Box> runs_;  ///< The bounds of each `run_length` of the faces.
    Buffer<Triangle> near_;
    RayTracer tracer_;
    Welder welder_;
    Buffer<u32> numbers_;
    Workspace workspace_;
    Pieces pieces_;
    double cost_ = 0;
};

}  // namespace sunder
