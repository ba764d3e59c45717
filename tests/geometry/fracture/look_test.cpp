#include "breaking.h"

namespace sunder::testing {
namespace {

constexpr MaterialId inside = 3;

Vec2 second_uv(Vec3 p) {
    return {p.x + 2 * p.y, p.z - p.y};
}

/// Gives the mesh attributes that follow from position, and materials 2 and 5 on alternate quads.
Mesh dressed(Mesh mesh, bool varied_colors) {
    for (u32 vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3 p = mesh.positions[vertex];
        const Vec3 tangent = perpendicular(mesh.normals[vertex]);
        mesh.colors.push_back(varied_colors ? Vec4{p.x, p.y, p.z, 1} : Vec4{0.25f, 0.5f, 0.75f, 1});
        mesh.tangents.push_back({tangent.x, tangent.y, tangent.z, -1});
        mesh.uvs[2].push_back(second_uv(p));
    }
    for (u32 triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        mesh.materials.push_back(triangle / 2 % 2 == 0 ? 2 : 5);
    }
    return mesh;
}

TEST(Look, TheOutsideKeepsItsMaterialsAndEveryAttribute) {
    for (const bool varied : {false, true}) {
        const Pieces pieces = broken(dressed(shapes::box(), varied), {.interior = {.material = inside}});
        for (const MaterialId material : {MaterialId{2}, MaterialId{5}}) {
            EXPECT_NEAR(area_with(pieces, material), 3, 1e-5);
            for_each_triangle(pieces, material, [&](const MeshView& mesh, auto t) {
                const Vec3 p = mesh.positions[t[0]];
                const Vec3 normal = mesh.normals[t[0]];
                EXPECT_NEAR(dot(normal, p - Vec3{0.5f, 0.5f, 0.5f}), 0.5, 1e-5);
                EXPECT_LT(length(xyz(mesh.tangents[t[0]]) - perpendicular(normal)), 1e-5);
                EXPECT_EQ(mesh.tangents[t[0]].w, -1);
                EXPECT_LT(length(xyz(mesh.colors[t[0]]) - (varied ? p : Vec3{0.25f, 0.5f, 0.75f})), 1e-5);
                EXPECT_NEAR(mesh.uvs[2][t[0]].x, second_uv(p).x, 1e-5);
                EXPECT_NEAR(mesh.uvs[2][t[0]].y, second_uv(p).y, 1e-5);
                EXPECT_TRUE(mesh.uvs[1].empty());
            });
        }
        for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
            const MeshView mesh = pieces.mesh(piece);
            EXPECT_TRUE(std::is_sorted(mesh.materials.begin(), mesh.materials.end()));
            EXPECT_EQ(measure::open_edges(mesh), 0U);
        }
    }
}

TEST(Look, SmoothNormalsStaySmoothAndOfUnitLength) {
    for_each_triangle(broken(shapes::sphere(8), {}), 0, [](const MeshView& mesh, auto t) {
        EXPECT_NEAR(length(mesh.normals[t[1]]), 1, 1e-5);
        EXPECT_GT(dot(mesh.normals[t[1]], normalized(mesh.positions[t[1]])), 0.9999);
    });
}

/// Expects the UVs of every cut face to have one density, with U along the tangent and V against the bitangent.
void expect_even_uvs(const Pieces& pieces, double density) {
    for_each_triangle(pieces, 1, [&](const MeshView& mesh, auto t) {
        const Vec3 tangent = xyz(mesh.tangents[t[0]]);
        const Vec3 bitangent = cross(mesh.normals[t[0]], tangent) * mesh.tangents[t[0]].w;
        const Vec3 edge = mesh.positions[t[1]] - mesh.positions[t[0]];
        const Vec2 step = mesh.uvs[0][t[1]] - mesh.uvs[0][t[0]];
        EXPECT_NEAR(dot(edge, mesh.normals[t[0]]), 0, 1e-5);
        EXPECT_NEAR(length(bitangent), 1, 1e-5);
        EXPECT_NEAR(step.x, density * dot(edge, tangent), 1e-4);
        EXPECT_NEAR(step.y, -density * dot(edge, bitangent), 1e-4);
    });
}

TEST(Look, CutFacesGetTheirColourAndUvsOfTheDensityAskedFor) {
    const Pieces pieces =
        broken(dressed(shapes::creature(6), true), {.interior = {.color = {1, 0, 0, 1}, .uv_density = 2.5f}});
    EXPECT_GT(area_with(pieces, 1), 1);
    expect_even_uvs(pieces, 2.5);
    for_each_triangle(pieces, 1, [](const MeshView& mesh, auto t) {
        EXPECT_EQ(mesh.colors[t[0]], (Vec4{1, 0, 0, 1}));
    });
}

TEST(Look, CutFacesFitAnAtlasRectangleAtOneDensity) {
    const std::vector<Plane> planes{{{1, 0, 0}, 0.5}, {{0, 0, 1}, 0.5}};
    const Rectangle atlas{{0.5f, 0.125f}, {0.75f, 0.625f}};
    const Pieces pieces = broken(tiled_cube(), {.planes = planes, .interior = {.atlas = atlas}});

    // The widest face is 1.5 m across.
    expect_even_uvs(pieces, 0.25 / 1.5);
    for_each_triangle(pieces, 1, [&](const MeshView& mesh, auto t) {
        const Vec2 uv = mesh.uvs[0][t[2]];
        EXPECT_TRUE(uv.x >= atlas.min.x && uv.x <= atlas.max.x && uv.y >= atlas.min.y && uv.y <= atlas.max.y);
    });
}

TEST(Look, CutFacesOfACutoutTakeItsLookFromTheirRim) {
    const std::vector<MaterialId> leaf{2};
    for (const bool has_trunk : {false, true}) {
        Mesh mesh = dressed(shapes::box({0, 0, 0}, {1, 1, 0.01f}), false);
        mesh.materials.assign(12, 2);
        if (has_trunk) shapes::append(mesh, dressed(shapes::box({2, 0, 0}, {3, 1, 1}), false));
        const std::vector<Plane> plane{{{1, 0, 0}, 0.5}, {{1, 0, 0}, 2.5}};
        const Pieces pieces = broken(mesh, {.planes = plane, .interior = {.cutouts = leaf}});
        EXPECT_NEAR(area_with(pieces, 1), has_trunk ? 2 : 0, 1e-5);
        for_each_triangle(pieces, 2, [](const MeshView& own, auto t) {
            EXPECT_NEAR(own.uvs[2][t[0]].x, second_uv(own.positions[t[0]]).x, 1e-5);
        });
    }
}

}  // namespace
}  // namespace sunder::testing
