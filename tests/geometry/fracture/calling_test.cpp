#include <cfenv>
#include <limits>

#include "breaking.h"

namespace sunder::testing {
namespace {

/// Runs the tasks last first, each on another worker.
class BackwardTasks final : public TaskSystem {
public:
    u32 worker_count() const override { return 3; }
    void parallel_for(u32 count, Task task, void* context) override {
        for (u32 index = count; index-- > 0;) task(context, index, index % 3);
    }
};

TEST(Fracture, GivesTheSameBitsOnAnyWorkersAndInstructionSet) {
    ThreadPool pool(4);
    BackwardTasks backward;
    for (const Mesh& mesh : {shapes::box(), shapes::creature(10)}) {
        for (const FractureDef& def :
             {FractureDef{.pieces = 200}, {.impact = DVec3{0.3, 0, 0}}, {.pattern = Pattern::slice, .pieces = 20}}) {
            const u64 expected = hash(broken(mesh, def, {.simd = Simd::scalar}));
            EXPECT_EQ(hash(broken(mesh, def, {.tasks = &pool})), expected);
            EXPECT_EQ(hash(broken(mesh, def, {.tasks = &backward, .simd = Simd::sse2})), expected);
        }
    }
}

TEST(Fracture, DependsOnItsSeedAndNotOnEarlierCalls) {
    const PreparedMesh creature = prepared(shapes::creature(6).view());
    Workspace workspace;
    Pieces pieces;
    ASSERT_TRUE(fracture(creature, {}, workspace, pieces));
    const u64 first = hash(pieces);
    ASSERT_TRUE(fracture(creature, {.seed = 2}, workspace, pieces));
    EXPECT_NE(hash(pieces), first);
    ASSERT_TRUE(fracture(prepared(horseshoe().view()), {.pattern = Pattern::slice, .pieces = 90}, workspace, pieces));
    ASSERT_TRUE(fracture(creature, {}, workspace, pieces));
    EXPECT_EQ(hash(pieces), first);
}

TEST(Fracture, IgnoresAndRestoresTheCallersRoundingMode) {
    const Mesh mesh = shapes::creature(6);
    const u64 expected = hash(broken(mesh, {}));
    std::fesetround(FE_UPWARD);
    const Pieces pieces = broken(mesh, {});
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(hash(pieces), expected);
}

TEST(Fracture, ReportsRisingProgressUpToOne) {
    std::vector<float> heard;
    const auto report = [](void* list, float fraction) { static_cast<std::vector<float>*>(list)->push_back(fraction); };
    broken(shapes::box(), {}, {.progress = {report, &heard}});
    ASSERT_GT(heard.size(), 10U);
    EXPECT_TRUE(std::is_sorted(heard.begin(), heard.end()));
    EXPECT_FLOAT_EQ(heard.back(), 1);
}

TEST(Fracture, RefusesBadSettingsAndKeepsTheOutput) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector<DVec3> bad_site{{0, nan, 0}};
    const std::vector<DVec3> far_site{{0, 1e16, 0}};
    const std::vector<DVec3> many_sites(limits::pieces + 1);
    const std::vector<Plane> no_normal{{{0, 0, 0}, 1}};
    const std::vector<Plane> bad_plane{{{0, 1, 0}, nan}};
    const std::vector<Plane> many_planes(limits::planes + 1, {{0, 1, 0}, 1});
    std::vector<Plane> fine_grid;
    fine_grid.reserve(150);
    for (u32 i = 0; i < 150; ++i) fine_grid.push_back({unit_axis<double>(i / 50), (i % 50 + 1) / 51.0});

    const std::vector<std::pair<FractureDef, Error>> cases{
        {{.pieces = 0}, Error::malformed},
        {{.pieces = limits::pieces + 1}, Error::over_limit},
        {{.pattern = Pattern(99)}, Error::malformed},
        {{.impact = bad_site[0]}, Error::not_finite},
        {{.sites = bad_site}, Error::not_finite},
        {{.sites = far_site}, Error::over_limit},
        {{.sites = many_sites}, Error::over_limit},
        {{.sites = far_site, .planes = no_normal}, Error::malformed},
        {{.planes = no_normal}, Error::malformed},
        {{.planes = bad_plane}, Error::not_finite},
        {{.planes = many_planes}, Error::over_limit},
        {{.planes = fine_grid}, Error::over_limit},
        {{.sliver = 0.9f}, Error::malformed},
        {{.slice = {false, false, false}}, Error::malformed},
        {{.interior = {.uv_density = 0}}, Error::malformed},
        {{.interior = {.atlas = Rectangle{{1, 0}, {0, 1}}}}, Error::malformed},
        {{.colliders = {.max_vertices = 7}}, Error::malformed},
        {{.colliders = {.max_vertices = limits::hull_vertices + 1}}, Error::over_limit},
        {{.colliders = {.max_hulls = limits::hulls_per_piece + 1}}, Error::over_limit}};

    const PreparedMesh box = prepared(shapes::box().view());
    Workspace workspace;
    Pieces pieces;
    ASSERT_TRUE(fracture(box, {}, workspace, pieces));
    const u64 before = hash(pieces);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_EQ(fracture(box, cases[i].first, workspace, pieces).error, cases[i].second) << "case " << i;
    }
    EXPECT_EQ(fracture(PreparedMesh(), {}, workspace, pieces).error, Error::empty);
    EXPECT_EQ(hash(pieces), before);
}

}  // namespace
}  // namespace sunder::testing
