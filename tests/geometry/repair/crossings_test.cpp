#include "repairing.h"

namespace sunder::repairing {
namespace {

u32 self_crossing_shells(const Mesh& mesh) {
    return repaired(mesh, {.count_self_crossings = true}).report.self_crossing_shells;
}

/// A sphere whose top is pushed out through its bottom.
Mesh pierced_sphere() {
    Mesh mesh = shapes::sphere(6);
    for (Vec3& position : mesh.positions) {
        if (position.y > 0.95f) position.y = -1.5f;
    }
    return mesh;
}

TEST(RepairCrossings, CountsEachShellThatPassesThroughItself) {
    const Mesh one = joined(pierced_sphere(), shapes::transformed(shapes::sphere(3), 1, {4, 0, 0}));
    EXPECT_EQ(self_crossing_shells(one), 1U);
    EXPECT_EQ(self_crossing_shells(joined(one, shapes::transformed(pierced_sphere(), 1, {8, 0, 0}))), 2U);
    EXPECT_EQ(repaired(one).report.self_crossing_shells, 0U);
}

TEST(RepairCrossings, NeighboursContactsAndOtherShellsDoNotCount) {
    Random random(1);
    int count = 0;
    EXPECT_EQ(self_crossing_shells(shapes::random_blocks(6, 0.5, random, count)), 0U);
    EXPECT_EQ(self_crossing_shells(shapes::transformed(shapes::sphere(20), 1, {1000, 0, 0})), 0U);
    EXPECT_EQ(self_crossing_shells(joined(shapes::box(), shapes::transformed(shapes::box(), 1, {0.5f, 0.4f, 0.3f}))),
              0U);
    EXPECT_EQ(self_crossing_shells(card()), 0U);
}

}  // namespace
}  // namespace sunder::repairing
