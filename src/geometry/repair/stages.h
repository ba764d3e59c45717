#pragma once

#include "geometry/repair/repair.h"
#include "geometry/repair/soup.h"

// The stages in the order in which they run. Each is in the file that its comment names.

namespace sunder::mending {

/// validate.cpp: refuses what can be told from the arrays and settings alone.
Status validate(const MeshView& mesh, const PrepareDef& def);

/// weld.cpp: makes one point of equal positions and one vertex of equal vertices, and chooses the origin. Triangles
/// that then name a point twice are left out of `faces`.
Status weld(const MeshView& mesh, Soup& soup, Buffer<Face>& faces);

/// triage.cpp: moves the surfaces that already bound matter from `faces` to `solids`. Returns true if
/// `keep_closed` applies to the mesh, in which case that is all of them, flat ones included.
bool set_aside_solids(Soup& soup, Buffer<Face>& faces, bool keep_closed, Shells& solids);

/// touching.cpp: where one of the `crowded` shells is several solids that stand face to face, makes each a shell.
void part_touching_solids(const Soup& soup, std::span<const u32> crowded, Shells& solids);

/// doubles.cpp: where faces cover the same polygon, marks the first as doubled and the others as copies. A copy that
/// faces the other way becomes the back of the first.
void mark_doubles(Soup& soup, std::span<Face> faces);

/// sew.cpp: joins the ends of open edges that lie within `tolerance` metres, and returns how many points it moved.
/// Faces may name a point twice afterwards.
u32 join_open_points(const Soup& soup, std::span<Face> faces, double tolerance);

/// sew.cpp: splits open edges where others that run along them end, and returns the number of splits. Faces may name a
/// point twice afterwards.
u32 split_t_junctions(Soup& soup, Buffer<Face>& faces, double tolerance);

/// Faces that agree with their neighbours on which side is the front. Half-edge 3f + c leaves corner c of face f.
struct Surfaces {
    Buffer<Face> faces;
    Buffer<u32> twins;   ///< The half-edge that runs against each, or none on a border.
    Buffer<u32> labels;  ///< The surface of each face. Twins belong to one surface.
    u32 count = 0;

    void link(u32 half_edge, u32 twin) {
        twins[half_edge] = twin;
        twins[twin] = half_edge;
    }
};

/// orient.cpp: turns `surfaces.faces` to agree, and fills in the other fields.
void orient(Soup& soup, Surfaces& surfaces);

/// enclose.cpp: adds each surface to `solids`, with its holes filled if it encloses space and thickened if not.
void make_solids(Soup& soup, Surfaces& surfaces, const PrepareDef& def, Shells& solids, RepairReport& report);

/// nest.cpp: turns outer shells outward and cavities inward, and returns the shells of each body, the outer one first.
Groups nest(Soup& soup, Shells& solids, bool keep_closed, RepairReport& report);

/// nest.cpp: counts the bodies that reach into another.
u32 count_overlapping(const Soup& soup, const Shells& solids, const Groups& bodies);

/// crossings.cpp: counts the shells in which two faces of the input pass through each other.
u32 count_self_crossing(const Soup& soup, const Shells& solids);

/// output.cpp: gives each body its own points and each corner a complete vertex. It uses up `soup` and `solids`.
void write_mesh(Soup& soup, Shells& solids, const Groups& bodies, float crease_cosine, RepairedMesh& out);

}  // namespace sunder::mending
