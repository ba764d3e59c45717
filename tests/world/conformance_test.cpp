#include <map>
#include <set>

#include "base/bytes.h"
#include "listener.h"
#include "support/bunker.h"
#include "support/grounds.h"
#include "worlds.h"

// What must hold for every kind of matter, checked on three sites that have them all between them, under every sort of
// damage.

namespace sunder::testing {
namespace {

constexpr u32 hits = 40;

struct Site {
    const char* name;
    void (*build)(World&);
    void (*damage)(World&, u64 seed, u32 index);
    u64 seeds;
};

class Conformance : public ::testing::TestWithParam<Site> {
protected:
    static World damaged_site(u64 seed, const WorldDef& def = {}, double budget = World::unlimited, u32 count = hits) {
        World world(def);
        GetParam().build(world);
        for (u32 index = 0; index < count; ++index) {
            GetParam().damage(world, seed, index);
            world.step(budget);
        }
        finish(world, budget);
        return world;
    }
};

INSTANTIATE_TEST_SUITE_P(On, Conformance,
                         ::testing::Values(Site{"AYard", sites::build_yard, sites::damage_yard, 4},
                                           Site{"ABunker", sites::build_bunker, sites::damage_bunker, 2},
                                           Site{"AQuarry", grounds::build_quarry, grounds::damage_quarry, 2}),
                         [](const auto& site) { return site.param.name; });

/// Merged voxel faces meet in T-junctions, so those meshes are only asked to have as much area facing each way.
bool is_closed(const World& world, PartId part, const MeshView& mesh) {
    if (world.part(part)->def.shape.kind() != "voxels") return measure::open_edges(mesh) == 0;
    DVec3 area{};
    for (u32 first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](u32 k) { return to_double(mesh.positions[mesh.indices[first + k]]); };
        area += cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    return length(area) < 1e-9;
}

/// The islands as a plain flood fill over the bonds finds them must be those of the world.
void expect_islands_match_bonds(const World& world) {
    std::map<PieceId, PieceId> parents{{PieceId{}, PieceId{}}};
    std::map<PieceId, IslandId> islands{{PieceId{}, ground}};
    const std::vector<PartId> parts(world.parts().begin(), world.parts().end());
    for (const PartId part : parts) {
        for (const PieceInfo& piece : world.pieces(part)) {
            parents[piece.id] = piece.id;
            islands[piece.id] = piece.island;
        }
    }
    const auto root = [&](PieceId id) {
        for (id = id.part == PartId{} ? PieceId{} : id; parents.at(id) != id;) id = parents.at(id);
        return id;
    };
    for (const PartId part : parts) {
        for (const BondInfo& bond : world.bonds(part)) parents[root(bond.a)] = root(bond.b);
    }
    std::set<PieceId> roots;
    for (const auto& [id, island] : islands) {
        EXPECT_EQ(islands.at(root(id)), island);
        roots.insert(root(id));
    }
    EXPECT_EQ(roots.size(), world.bodies().size() + 1);
}

TEST_P(Conformance, MassIsAccountedForAndEveryMeshIsClosed) {
    const double whole = standing_volume(damaged_site(0, {}, World::unlimited, 0));
    for (u64 seed = 0; seed < GetParam().seeds; ++seed) {
        const World world = damaged_site(seed);
        EXPECT_GT(world.bodies().size(), 20U);
        double total = world.removed_volume();
        for (const IslandId island : all_islands(world)) {
            double volume = 0;
            for (const PartId part : world.parts()) {
                const MeshView mesh = world.mesh({part, island});
                EXPECT_TRUE(is_closed(world, part, mesh));
                volume += measure::volume(mesh);
            }
            EXPECT_NEAR(volume, world.island(island)->mass.volume, 1e-5);
            EXPECT_TRUE(island == ground || !world.colliders(island).hulls.empty());
            EXPECT_EQ(world.colliders(island).triangle_indices.empty(), island != ground);
            total += volume;
        }
        EXPECT_NEAR(total / whole, 1, 1e-5);
        expect_islands_match_bonds(world);
    }
}

TEST_P(Conformance, TheHashIsTheSameForAnyBudgetWorkersAndPace) {
    ThreadPool pool(3);
    for (u64 seed = 0; seed < GetParam().seeds / 2; ++seed) {
        const u64 expected = damaged_site(seed).hash();
        EXPECT_NE(damaged_site(seed, {}, World::unlimited, hits / 2).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {}, 40).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.tasks = &pool}).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.tasks = &pool}, 150).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.pace = Pace::when_ready, .tasks = &pool}, 150).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.pace = Pace::synchronous, .tasks = &pool}, 0).hash(), expected);
    }
}

TEST_P(Conformance, ALoadedWorldGoesOnAsTheSavedOneWouldHave) {
    for (u64 seed = 0; seed < GetParam().seeds; ++seed) {
        World saved = damaged_site(seed, {}, World::unlimited, hits / 2);
        Buffer<u8> snapshot;
        saved.save(snapshot);
        World loaded = damaged_site(seed + 100, {}, World::unlimited, 3);
        ASSERT_TRUE(loaded.load(snapshot));
        EXPECT_EQ(loaded.hash(), saved.hash());
        Buffer<u8> again;
        loaded.save(again);
        EXPECT_TRUE(std::equal(snapshot.begin(), snapshot.end(), again.begin(), again.end()));

        for (u32 index = hits / 2; index < hits; ++index) GetParam().damage(loaded, seed, index);
        finish(loaded);
        EXPECT_EQ(loaded.hash(), damaged_site(seed).hash());
    }
}

TEST_P(Conformance, EventsAloneKeepAListenerUpToDate) {
    World world;
    Listener listener;
    Buffer<u8> snapshot;
    GetParam().build(world);
    for (u32 index = 0; index < hits && !HasFailure(); ++index) {
        SCOPED_TRACE(index);
        GetParam().damage(world, 7, index);
        if (index == 8) world.save(snapshot);
        if (index == 12 && !world.bodies().empty()) world.remove(world.bodies()[0]);
        if (index == 15) world.reset(PartId{1});
        if (index == 18) world.remove(PartId{2});
        if (index == 22) {
            ASSERT_TRUE(world.load(snapshot));
        }
        if (index == 26) world.reset();
        world.step(index % 3 == 0 ? World::unlimited : 600);

        listener.expect_to_keep_up(world);
    }
}

TEST_P(Conformance, AResetWorldIsAsItWasBuilt) {
    World world = damaged_site(1);
    world.reset();
    world.step();
    EXPECT_EQ(world.hash(), damaged_site(1, {}, World::unlimited, 0).hash());
    EXPECT_EQ(world.removed_volume(), 0);
}

TEST(Islands, MatchAFloodFillWhileAGridErodes) {
    for (u64 seed = 0; seed < 5; ++seed) {
        World world = world_of_blocks(6, 6, 6);
        Random random(seed);
        for (u32 round = 0; round < 40; ++round) {
            for (u32 i = 0; i < 5; ++i) world.remove(block(random.below(216)));
            hit(world, Blast{random.in_box({0, 0, 0}, {6, 6, 6}), 1, 1e6f});
            expect_islands_match_bonds(world);
        }
    }
}

}  // namespace
}  // namespace sunder::testing
