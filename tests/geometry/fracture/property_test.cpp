#include "breaking.h"
#include "geometry/exact/grid.h"

// On a coarse grid, planes through points, along edges and in faces are the usual case and not the rare one.

namespace sunder::testing {
namespace {

constexpr u32 rounds = 150;

DVec3 on_half_grid(Random& random, int size) {
    const DVec3 point = random.in_box({0, 0, 0}, DVec3{2, 2, 2} * size);
    return DVec3{round_even(point.x), round_even(point.y), round_even(point.z)} * 0.5;
}

std::vector<DVec3> grid_sites(Random& random, int size) {
    std::vector<DVec3> sites(2 + random.below(30));
    for (DVec3& site : sites) site = on_half_grid(random, size);
    return sites;
}

std::vector<Plane> grid_planes(Random& random, int size) {
    std::vector<Plane> planes(1 + random.below(5));
    for (Plane& plane : planes) {
        do plane.normal = on_half_grid(random, 1) * 2 - DVec3{1, 1, 1};
        while (plane.normal == DVec3{});
        plane.offset = dot(plane.normal, on_half_grid(random, size));
    }
    return planes;
}

void expect_sound(const Mesh& mesh, double volume, const FractureDef& def) {
    const Pieces pieces = broken(mesh, def);
    EXPECT_NEAR(closed_volume(pieces) / volume, 1, 1e-5);
    EXPECT_NEAR(area_with(pieces, 0) / measure::area(mesh.view()), 1, 0.1);
    for (const Piece& piece : pieces.pieces) EXPECT_GE(piece.hulls.count, 1U);

    // A cut face that is not filled exactly shows as triangles that face the wrong way.
    double folded = 0;
    for_each_triangle(pieces, 1, [&](const MeshView& own, auto t) {
        folded -= lesser(dot(area_vector(own, t), to_double(own.normals[t[0]])), 0.0);
    });
    EXPECT_LT(folded, 1e-3);
}

template <class Check>
void for_each_grid_mesh(Check check) {
    for (u32 seed = 0; seed < rounds && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed);
        Random random(seed);
        const int size = 2 + static_cast<int>(random.below(3));
        const double fill = random.between(0.3, 1);
        int count = 0;
        const Mesh mesh = shapes::random_blocks(size, fill, random, count);
        check(mesh, count, size, random);
    }
}

TEST(FractureProperties, GridSitesLeaveGridMeshesClosed) {
    for_each_grid_mesh([](const Mesh& mesh, int volume, int size, Random& random) {
        expect_sound(mesh, volume, {.sites = grid_sites(random, size)});
    });
}

TEST(FractureProperties, GridPlanesLeaveGridMeshesClosed) {
    for_each_grid_mesh([](const Mesh& mesh, int volume, int size, Random& random) {
        expect_sound(mesh, volume, {.planes = grid_planes(random, size)});
    });
}

TEST(FractureProperties, PatternsLeaveGridMeshesClosed) {
    for_each_grid_mesh([](const Mesh& mesh, int volume, int size, Random& random) {
        FractureDef def{.pattern = Pattern(random.below(2)), .pieces = 1 + random.below(20), .seed = random.bits()};
        def.slice.tilt = static_cast<float>(random.below(2));
        if (random.below(2) == 0) def.impact = on_half_grid(random, size);
        expect_sound(mesh, volume, def);
    });
}

TEST(FractureProperties, GridCutsLeaveABoxClosed) {
    const Mesh box = shapes::box({0, 0, 0}, {3, 3, 3});
    for (u32 seed = 0; seed < rounds && !HasFailure(); ++seed) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed);
        Random random(seed);
        expect_sound(box, 27, {.sites = grid_sites(random, 3)});
        expect_sound(box, 27, {.planes = grid_planes(random, 3)});
    }
}

TEST(FractureProperties, MeshesThatPassThroughThemselvesStayClosed) {
    for (u32 seed = 0; seed < rounds && !HasFailure(); ++seed) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed);
        Random random(seed);
        Mesh mesh = shapes::sphere(2);
        const u64 salt = random.bits();
        for (Vec3& position : mesh.positions) {
            Random own(salt + mix(bits_as<u32>(position.x + 3 * position.y + 11 * position.z + 20)));
            position = to_float(on_half_grid(own, 2) + to_double(rounded(to_double(position) * 2)) * 0.5);
        }
        const std::vector<DVec3> sites = grid_sites(random, 2);
        const std::vector<Plane> planes = grid_planes(random, 2);
        for (const FractureDef& def : {FractureDef{.sites = sites}, {.planes = planes}, {.pieces = 20}}) {
            EXPECT_GT(closed_volume(broken(mesh, def)), 0);
        }
    }
}

TEST(FractureProperties, PiecesOfOneShellAreConnected) {
    for (u32 seed = 0; seed < 10; ++seed) {
        const Pieces pieces = broken(shapes::creature(8), {.pattern = Pattern(seed % 2), .pieces = 60, .seed = seed});
        for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
            EXPECT_EQ(measure::components(pieces.mesh(piece)), 1U) << "seed " << seed << ", piece " << piece;
        }
    }
}

}  // namespace
}  // namespace sunder::testing
