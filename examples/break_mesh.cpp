// A first program: break a crate around the point where it was hit, and list what a game would spawn.

#include <cstdio>

#include "sunder/sunder.h"

int main() {
    const sunder::Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                    {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    const std::uint32_t triangles[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

    // Prepare a mesh once, when it is loaded. Keep the workspace and the pieces, and later breaks reuse their memory.
    sunder::PreparedMesh crate;
    sunder::Workspace workspace;
    sunder::Pieces broken;
    sunder::Status status = sunder::prepare({.positions = corners, .indices = triangles}, {}, crate);
    if (status) status = sunder::fracture(crate, {.pieces = 12, .impact = {{0.2, 0.8, 1}}}, workspace, broken);
    if (!status) {
        std::fprintf(stderr, "%s\n", status.message);
        return 1;
    }

    constexpr double density = 500;  // kg/m³
    double total = 0;
    for (std::uint32_t number = 0; number < broken.pieces.size(); ++number) {
        const sunder::Piece& piece = broken.pieces[number];
        const sunder::MeshView mesh = broken.mesh(number);             // For the renderer.
        const sunder::HullView hull = broken.hull(piece.hulls.first);  // For the physics engine.
        std::printf("piece %2u: %6.1f kg, %3zu triangles, a hull of %2zu points\n", number, piece.mass.volume * density,
                    mesh.indices.size() / 3, hull.points.size());
        total += piece.mass.volume * density;
    }
    std::printf("%.0f kg in all, held together by %zu bonds\n", total, broken.bonds.size());

    // A piece can be broken in its turn. The results are relative to broken.origin + smaller.origin.
    sunder::PreparedMesh first;
    sunder::Pieces smaller;
    if (!sunder::prepare(broken.mesh(0), {.keep_closed = true}, first)) return 1;
    if (!sunder::fracture(first, {.pieces = 5}, workspace, smaller)) return 1;
    std::printf("piece 0 breaks into %zu more\n", smaller.pieces.size());
}
