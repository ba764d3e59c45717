// Handles, records, statuses and callbacks.

#include <cmath>
#include <map>
#include <thread>

#include "support.h"

namespace c_tests {
namespace {

bool error_has(std::string_view words) {
    return std::string_view(sunder_last_error()).find(words) != std::string_view::npos;
}

TEST_F(CApi, AStaleHandleIsAnErrorThatNamesTheFunction) {
    sunder_world world;
    OK(sunder_world_create(nullptr, &world));
    OK(sunder_world_destroy(world));
    make_world();
    uint64_t tick = 7;
    EXPECT_EQ(sunder_world_get_tick(world, &tick), SUNDER_STATUS_STALE_HANDLE);
    EXPECT_EQ(tick, 0U);
    EXPECT_TRUE(error_has("sunder_world_get_tick: a handle has been destroyed"));
    EXPECT_EQ(sunder_world_destroy(world), SUNDER_STATUS_STALE_HANDLE);
    EXPECT_EQ(sunder_world_reset({make_wall().id}), SUNDER_STATUS_STALE_HANDLE);
    OK(sunder_world_destroy({0}));

    SUNDER_DECLARE(sunder_part_def, part);
    part.shape = {world.id};
    EXPECT_EQ(sunder_world_add_part(make_world(), &part, nullptr), SUNDER_STATUS_STALE_HANDLE);
}

TEST_F(CApi, ARecordFromAnEarlierVersionGetsTheDefaultsThatItLacks) {
    const sunder_world world = make_world();
    stand(world, make_wall());
    sunder_bullet old = bullet_at(1, 1);
    old.range = 1;  // Too short, if it is read.
    sunder_passage_list passages;
    OK(sunder_world_penetrate(world, &old, &passages));
    EXPECT_EQ(passages.count, 0U);
    old.struct_size = offsetof(sunder_bullet, range);
    OK(sunder_world_penetrate(world, &old, &passages));
    EXPECT_EQ(passages.count, 1U);

    OK(sunder_defaults("sunder_bullet", &old, offsetof(sunder_bullet, range)));
    EXPECT_EQ(old.struct_size, offsetof(sunder_bullet, range));
    EXPECT_EQ(old.diameter, 0.00762f);
    EXPECT_EQ(old.range, 1);
}

TEST_F(CApi, ARecordThatWasNotSetUpOrIsFromALaterVersionIsRefused) {
    const sunder_world world = make_world();
    sunder_bullet bullet = bullet_at(1, 1);
    bullet.struct_size = 0;
    EXPECT_EQ(sunder_world_submit_bullet(world, &bullet), SUNDER_STATUS_BAD_ARGUMENT);
    EXPECT_TRUE(error_has("sunder_bullet has no valid struct_size"));
    bullet.struct_size = sizeof bullet + 8;
    EXPECT_EQ(sunder_world_submit_bullet(world, &bullet), SUNDER_STATUS_NEWER);
    EXPECT_EQ(sunder_defaults("sunder_bulet", &bullet, sizeof bullet), SUNDER_STATUS_BAD_ARGUMENT);
    EXPECT_EQ(sunder_defaults("sunder_vec3", &bullet, sizeof bullet), SUNDER_STATUS_BAD_ARGUMENT);
}

TEST_F(CApi, BadArgumentsAreErrors) {
    const sunder_world world = make_world();
    const sunder_workspace workspace = make_workspace();
    const sunder_bullet bullet = bullet_at(NAN, 1);
    EXPECT_EQ(sunder_world_submit_bullet(world, &bullet), SUNDER_STATUS_MALFORMED);
    EXPECT_EQ(sunder_world_add_anchor(world, {{NAN, 0, 0}, {1, 1, 1}}, nullptr), SUNDER_STATUS_REFUSED);
    EXPECT_EQ(sunder_world_add_part(world, nullptr, nullptr), SUNDER_STATUS_REFUSED);
    EXPECT_EQ(sunder_world_create(nullptr, nullptr), SUNDER_STATUS_BAD_ARGUMENT);
    EXPECT_EQ(sunder_world_set_stress_role(world, 3), SUNDER_STATUS_BAD_ARGUMENT);
    EXPECT_EQ(sunder_world_replay(world, {nullptr, 4}), SUNDER_STATUS_BAD_ARGUMENT);
    uint8_t bytes[40] = {};
    EXPECT_EQ(sunder_world_load(world, {bytes, 40}, nullptr), SUNDER_STATUS_DAMAGED);
    EXPECT_EQ(sunder_world_read_cells(world, 1, 0, {}, {1024, 1024, 1024}, nullptr), SUNDER_STATUS_OVER_LIMIT);
    EXPECT_EQ(sunder_workspace_get_piece_mesh(workspace, 0, nullptr), SUNDER_STATUS_BAD_ARGUMENT);
    SUNDER_DECLARE(sunder_fracture_def, def);
    def.pattern = 200;
    EXPECT_EQ(sunder_workspace_fracture(workspace, prepare_cube(), &def, nullptr), SUNDER_STATUS_BAD_ARGUMENT);
    EXPECT_EQ(sunder_preset_material(9), nullptr);
}

TEST_F(CApi, AnAnswerOutlastsOtherQuestionsToTheWorld) {
    const sunder_world world = make_world();
    const sunder_shape wall = make_wall();
    const sunder_part_id part = stand(world, wall);
    SUNDER_DECLARE(sunder_part_def, other);
    other.shape = wall;
    other.placement.position.z = 5;
    OK(sunder_world_add_part(world, &other, nullptr));
    step(world);

    sunder_piece_id_span first, second;
    OK(sunder_world_overlap_sphere(world, {1, 1, 0}, 1, &first));
    OK(sunder_world_overlap_box(world, {1, 1, 5}, {1, 1, 1}, &second));
    ASSERT_TRUE(first.count == 1 && second.count == 1);
    EXPECT_EQ(first.data[0].part, part);
    EXPECT_EQ(second.data[0].part, part + 1);
}

TEST_F(CApi, AServerKeepsItsWorldAndIsTheOnlyOneToStepIt) {
    sunder_world world;
    sunder_server server;
    sunder_client client;
    OK(sunder_world_create(nullptr, &world));
    OK(sunder_server_create(world, nullptr, &server));
    EXPECT_EQ(sunder_world_step(world, 1, nullptr), SUNDER_STATUS_REFUSED);
    EXPECT_EQ(sunder_client_create(world, nullptr, &client), SUNDER_STATUS_REFUSED);
    OK(sunder_server_destroy(server));
    step(world);
    OK(sunder_server_create(world, nullptr, &server));
    OK(sunder_world_destroy(world));
    OK(sunder_server_step(server, 1, nullptr));
    OK(sunder_server_destroy(server));
}

TEST_F(CApi, ThreadsShareAShapeAndHaveErrorsOfTheirOwn) {
    const sunder_shape wall = make_wall();
    EXPECT_NE(sunder_world_reset({0}), SUNDER_STATUS_OK);
    const auto ask = [&] {
        const char* name = nullptr;
        OK(sunder_shape_get_name(wall, &name));
        EXPECT_STREQ(name, "wall");
        EXPECT_NE(sunder_kit_destroy({wall.id}), SUNDER_STATUS_OK);
    };
    std::thread first(ask);
    std::thread second(ask);
    first.join();
    second.join();
    EXPECT_TRUE(error_has("sunder_world_reset"));
}

TEST_F(CApi, AWorldUsesTheGamesAllocatorAndProfiler) {
    struct Counts {
        int64_t bytes = 0, zones = 0, depth = 0;
    } counts;
    const auto allocate = [](void* context, uint64_t size) {
        static_cast<Counts*>(context)->bytes += static_cast<int64_t>(size);
        return malloc(size);
    };
    const auto release = [](void* context, void* block, uint64_t size) {
        static_cast<Counts*>(context)->bytes -= static_cast<int64_t>(size);
        free(block);
    };
    const auto begin = [](void* context, const char*) {
        ++static_cast<Counts*>(context)->zones;
        ++static_cast<Counts*>(context)->depth;
    };
    const auto end = [](void* context) { --static_cast<Counts*>(context)->depth; };
    const sunder_allocator allocator{sizeof allocator, &counts, allocate, release};
    sunder_profiler profiler{sizeof profiler, &counts, begin, nullptr};
    SUNDER_DECLARE(sunder_world_def, def);
    def.allocator = &allocator;
    def.profiler = &profiler;
    sunder_world world;
    EXPECT_EQ(sunder_world_create(&def, &world), SUNDER_STATUS_BAD_ARGUMENT);
    profiler.end_zone = end;
    OK(sunder_world_create(&def, &world));
    stand(world, make_wall());
    EXPECT_GT(counts.bytes, 0);
    OK(sunder_world_destroy(world));
    EXPECT_EQ(counts.bytes, 0);
    EXPECT_GT(counts.zones, 0);
    EXPECT_EQ(counts.depth, 0);
}

TEST_F(CApi, AnyTasksGiveTheSamePiecesAndOutliveTheirHandle) {
    int calls = 0;
    const auto backwards = [](void* context, uint32_t count, sunder_task task, void* task_context) {
        ++*static_cast<int*>(context);
        while (count-- > 0) task(task_context, count, count % 3);
    };
    const sunder_job_system system{sizeof system, &calls, 3, backwards, nullptr, nullptr};
    sunder_tasks tasks[3] = {};
    OK(sunder_tasks_create(2, &tasks[1]));
    OK(sunder_tasks_create_borrowed(&system, &tasks[2]));
    uint64_t hashes[3];
    for (int index = 0; index < 3; ++index) {
        SUNDER_DECLARE(sunder_workspace_def, def);
        def.tasks = tasks[index];
        const sunder_workspace workspace = make_workspace(&def);
        OK(sunder_tasks_destroy(tasks[index]));
        OK(sunder_workspace_fracture(workspace, prepare_cube(), nullptr, nullptr));
        OK(sunder_workspace_get_hash(workspace, &hashes[index]));
        EXPECT_EQ(hashes[index], hashes[0]);
    }
    EXPECT_GT(calls, 0);
}

TEST_F(CApi, ACustomCutterDrawsOnAStencilThatLastsForTheCall) {
    sunder_stencil last{};
    const auto square = [](void* context, sunder_cutter, const sunder_cut_site* site, sunder_stencil stencil) {
        const auto [x, y] = site->at;
        const sunder_dvec2 ring[] = {{x, y}, {x + 0.01, y}, {x + 0.01, y + 0.01}, {x, y + 0.01}};
        OK(sunder_stencil_add(stencil, {ring, 4}, SUNDER_FATE_REMOVED, 0));
        *static_cast<sunder_stencil*>(context) = stencil;
    };
    const sunder_custom_cutter cutter{sizeof cutter, &last, square};
    sunder_material material = *sunder_preset_material(SUNDER_PRESET_DRYWALL);
    material.cutting.bullet.kind = SUNDER_CUTTER_KIND_CUSTOM;
    const sunder_world world = make_world();
    stand(world, make_wall(&cutter), &material);
    const sunder_bullet bullet = bullet_at(1.1, 1.1);
    OK(sunder_world_submit_bullet(world, &bullet));
    step(world);
    EXPECT_NEAR(removed_volume(world), 0.01 * 0.01 * 0.012, 5e-8);
    EXPECT_EQ(sunder_stencil_add(last, {}, SUNDER_FATE_REMOVED, 0), SUNDER_STATUS_STALE_HANDLE);
}

TEST_F(CApi, GeneratedTerrainIsUnloadedToTheGamesStore) {
    using Store = std::map<uint32_t, std::vector<uint8_t>>;
    Store regions;
    const auto put = [](void* context, sunder_piece_id piece, sunder_bytes bytes) {
        (*static_cast<Store*>(context))[piece.number].assign(bytes.data, bytes.data + bytes.count);
        return true;
    };
    const auto get = [](void* context, sunder_piece_id piece, sunder_bytes* out) {
        const auto& bytes = static_cast<Store*>(context)->at(piece.number);
        *out = {bytes.data(), static_cast<uint32_t>(bytes.size())};
        return true;
    };
    const sunder_region_store store{sizeof store, &regions, put, get, [](void*, sunder_piece_id) {}};
    const auto depth = [](void*, sunder_dvec3 point) { return 2 - point.y; };
    const sunder_terrain_generator generator{sizeof generator, nullptr, depth, nullptr};
    SUNDER_DECLARE(sunder_terrain_def, def);
    def.box = {{0, 0, 0}, {4, 4, 4}};
    def.generator = &generator;
    sunder_shape terrain;
    OK(sunder_shape_create_terrain(&def, &terrain));
    SUNDER_DECLARE(sunder_world_def, world_def);
    world_def.store = &store;
    sunder_world world;
    OK(sunder_world_create(&world_def, &world));
    const sunder_part_id part = stand(world, terrain);
    OK(sunder_shape_destroy(terrain));

    SUNDER_DECLARE(sunder_carve, carve);
    carve.at = {2, 2, 2};
    carve.radius = 1;
    OK(sunder_world_submit_carve(world, &carve));
    step(world);
    OK(sunder_world_unload(world, part, def.box));
    EXPECT_FALSE(regions.empty());
    const sunder_ray_hit* hit = nullptr;
    OK(sunder_world_cast_ray(world, {2, 5, 2}, {0, -1, 0}, 10, &hit));
    ASSERT_NE(hit, nullptr);
    EXPECT_NEAR(hit->at.y, 1, 0.1);
    OK(sunder_world_destroy(world));
}

}  // namespace
}  // namespace c_tests
