// Each part of the runtime, through the C API.

#include "sunder/sunder.h"
#include "support.h"

namespace c_tests {
namespace {

TEST_F(CApi, AFractureGivesThePiecesThatCppDoes) {
    const sunder_workspace workspace = make_workspace();
    SUNDER_DECLARE(sunder_fracture_def, def);
    def.pattern = SUNDER_PATTERN_SPLINTER;
    def.pieces = 20;
    def.has_impact = true;
    def.impact = {0.2, 0.8, 1};
    def.interior.material = 5;
    const sunder_pieces* pieces = nullptr;
    OK(sunder_workspace_fracture(workspace, prepare_cube(), &def, &pieces));

    std::vector<sunder::Vec3> corners;
    for (const sunder_vec3 corner : cube_corners) corners.push_back({corner.x, corner.y, corner.z});
    sunder::PreparedMesh prepared;
    sunder::Workspace room;
    sunder::Pieces expected;
    ASSERT_TRUE(sunder::prepare({.positions = corners, .indices = cube_indices}, {}, prepared));
    const sunder::FractureDef same{
        .pattern = sunder::Pattern::splinter, .pieces = 20, .impact = {{0.2, 0.8, 1}}, .interior = {.material = 5}};
    ASSERT_TRUE(sunder::fracture(prepared, same, room, expected));

    uint64_t hash = 0;
    OK(sunder_workspace_get_hash(workspace, &hash));
    EXPECT_EQ(hash, sunder::hash(expected));
    ASSERT_EQ(pieces->pieces.count, expected.pieces.size());
    ASSERT_EQ(pieces->bonds.count, expected.bonds.size());
    EXPECT_EQ(pieces->bonds.data[3]->area, expected.bonds[3].area);
    EXPECT_EQ(pieces->meshes->uvs[0].count, expected.meshes.uvs[0].size());

    // A piece can be prepared again as it is handed out.
    const sunder_mesh* mesh = nullptr;
    sunder_prepared_mesh again;
    double volume = 0;
    OK(sunder_workspace_get_piece_mesh(workspace, 4, &mesh));
    OK(sunder_prepared_mesh_create(mesh, nullptr, &again));
    OK(sunder_prepared_mesh_get_volume(own(again, sunder_prepared_mesh_destroy), &volume));
    EXPECT_NEAR(volume, pieces->pieces.data[4]->mass.volume, 1e-6);
}

TEST_F(CApi, ASlicedWallGivesEventsMeshesCollidersAndASave) {
    const sunder_world world = make_world();
    const sunder_shape wall = make_wall();
    const sunder_part_id part = stand(world, wall);
    SUNDER_DECLARE(sunder_slice, slice);
    slice.at = {0, 2, 0};
    slice.normal = {0, 1, 0};
    slice.cause.who = uint64_t{1} << 40;
    OK(sunder_world_submit_slice(world, &slice));
    step(world);

    const sunder_events* events = nullptr;
    OK(sunder_world_get_events(world, &events));
    ASSERT_EQ(events->islands_freed.count, 1U);
    const sunder_island_freed* freed = events->islands_freed.data[0];
    EXPECT_NEAR(freed->mass.kilograms, 4 * 1 * 0.012 * 700, 0.1);
    EXPECT_EQ(freed->who, slice.cause.who);
    const sunder_colliders* colliders = nullptr;
    const sunder_mesh* mesh = nullptr;
    const sunder_part_info* info = nullptr;
    OK(sunder_world_get_body_colliders(world, freed->id, &colliders));
    OK(sunder_world_get_mesh(world, {part, freed->id, 0}, &mesh));
    OK(sunder_world_get_part(world, part, &info));
    EXPECT_GE(colliders->hulls.count, 1U);
    EXPECT_EQ(mesh->materials.count * 3, mesh->indices.count);
    EXPECT_EQ(info->state, SUNDER_PART_STATE_DAMAGED);
    EXPECT_EQ(info->def->material->density, 700);
    OK(sunder_world_get_part(world, 99, &info));
    EXPECT_EQ(info, nullptr);

    sunder_bytes snapshot;
    const sunder_world copy = make_world();
    OK(sunder_world_save(world, &snapshot));
    EXPECT_EQ(sunder_world_load(copy, snapshot, nullptr), SUNDER_STATUS_MISMATCH);
    OK(sunder_world_add_shape(copy, wall));
    OK(sunder_world_load(copy, snapshot, nullptr));
    EXPECT_EQ(hash_of(copy), hash_of(world));
}

TEST_F(CApi, ACutoutMakesAnOpeningInABarrier) {
    const sunder_world world = make_world();
    stand(world, make_wall());
    SUNDER_DECLARE(sunder_barrier_def, def);
    def.box = {{0, 0, -0.1f}, {4, 3, 0.1f}};
    sunder_barrier_id barrier = 0;
    OK(sunder_world_add_barrier(world, &def, &barrier));
    const sunder_vec2 corners[] = {{1, 0.5f}, {2, 0.5f}, {2, 2.5f}, {1, 2.5f}};
    const sunder_vec2_span ring{corners, 4};
    SUNDER_DECLARE(sunder_cutout, cutout);
    cutout.rings = {&ring, 1};
    OK(sunder_world_submit_cutout(world, &cutout));
    step(world);
    sunder_opening_list openings;
    OK(sunder_world_get_openings(world, barrier, &openings));
    ASSERT_EQ(openings.count, 1U);
    EXPECT_NEAR(openings.data[0]->corners[2].y, 2.5, 0.05);
}

TEST_F(CApi, AnAnchorBearsAStructureAndItsLoad) {
    SUNDER_DECLARE(sunder_stress_def, stress);
    stress.mode = SUNDER_STRESS_MODE_PHYSICAL;
    SUNDER_DECLARE(sunder_world_def, world_def);
    world_def.stress = &stress;
    const sunder_world world = make_world(&world_def);
    const sunder_box blocks[] = {{{0, 0, 0}, {1, 1, 1}}, {{0, 1, 0}, {1, 2, 1}}};
    SUNDER_DECLARE(sunder_structure_def, def);
    def.blocks = {blocks, 2};
    sunder_shape shape;
    OK(sunder_shape_create_structure(&def, &shape));
    stand(world, own(shape, sunder_shape_destroy), nullptr);
    SUNDER_DECLARE(sunder_load, load);
    load.at = {0.5, 2, 0.5};
    load.force = {0, -10000, 0};
    OK(sunder_world_set_loads(world, 1, {&load, 1}));
    step(world);
    sunder_reaction_list reactions;
    OK(sunder_world_get_reactions(world, &reactions));
    ASSERT_EQ(reactions.count, 1U);
    EXPECT_NEAR(reactions.data[0]->force.y, 2 * 2400 * 9.81 + 10000, 100);
}

TEST_F(CApi, ASpriteIsCarvedAndFilledInTwoDimensions) {
    const sunder_world world = make_world();
    SUNDER_DECLARE(sunder_sprite_def, def);
    def.size = {100, 100};
    sunder_part_id sprite = 0;
    OK(sunder_world_flat_add_anchor(world, {{-1, -1}, {2, 0}}, nullptr));
    OK(sunder_world_flat_add_sprite(world, &def, nullptr, {}, &sprite));
    SUNDER_DECLARE(sunder_flat_stamp, stamp);
    stamp.pose.position = {0.5, 0.5};
    stamp.radius = 0.1f;
    OK(sunder_world_flat_carve(world, &stamp));
    step(world);
    sunder_bytes row;
    OK(sunder_world_flat_read_pixels(world, sprite, 0, {{0, 50}, {100, 1}}, &row));
    EXPECT_EQ(std::count(row.data, row.data + row.count, 0), 20);
    OK(sunder_world_flat_fill(world, &stamp, -1, 0, -1));
    step(world);
    bool is_solid = false;
    OK(sunder_world_flat_is_solid(world, {0.5, 0.5}, &is_solid));
    EXPECT_TRUE(is_solid);
}

TEST_F(CApi, ABakedAssetIsWrittenReadAndScaledByAKit) {
    SUNDER_DECLARE(sunder_fracture_def, fracture);
    fracture.pieces = 4;
    SUNDER_DECLARE(sunder_level_def, level);
    level.fracture = &fracture;
    const sunder_level_def* levels[] = {&level, &level};
    const sunder_mesh mesh = cube();
    const sunder_chunk_source source{&mesh, {levels, 2}};
    SUNDER_DECLARE(sunder_bake_def, def);
    def.sources = {&source, 1};
    SUNDER_DECLARE(sunder_part_def, part);
    OK(sunder_workspace_bake(make_workspace(), &def, &part.shape));
    const sunder_bake_info* baked = nullptr;
    OK(sunder_shape_describe(own(part.shape, sunder_shape_destroy), &baked));
    ASSERT_EQ(baked->chunks.count, 3U);
    EXPECT_EQ(baked->chunks.data[1], 4U);

    sunder_asset made;
    sunder_asset read;
    sunder_bytes file;
    const sunder_asset_info* info = nullptr;
    OK(sunder_asset_create(&made));
    OK(sunder_asset_add_part(own(made, sunder_asset_destroy), &part, {"café", 3}));
    OK(sunder_asset_write(made, &file));
    OK(sunder_asset_read(file, "crate", &read));
    OK(sunder_asset_get_info(own(read, sunder_asset_destroy), &info));
    EXPECT_STREQ(info->labels.data[0].name, "café");

    const sunder_world world = make_world();
    sunder_kit kit;
    sunder_floating_list floating;
    SUNDER_DECLARE(sunder_placing, placing);
    placing.scale = {2, 1, -1};
    OK(sunder_kit_create(&kit));
    OK(sunder_kit_add_instance(own(kit, sunder_kit_destroy), world, read, &placing, nullptr));
    step(world);
    OK(sunder_world_find_floating(world, &floating));
    ASSERT_EQ(floating.count, 1U);
    EXPECT_NEAR(floating.data[0]->volume, 2, 1e-4);
}

TEST_F(CApi, AMeshBecomesTheLayersOfAPresetWall) {
    sunder_vec3 corners[8];
    for (int index = 0; index < 8; ++index) {
        corners[index] = {cube_corners[index].x * 3, cube_corners[index].y * 2, cube_corners[index].z * 0.12f};
    }
    sunder_mesh mesh = cube();
    mesh.positions = {corners, 8};
    SUNDER_DECLARE(sunder_wall_def, def);
    def.mesh = &mesh;
    sunder_asset wall;
    const sunder_asset_info* info = nullptr;
    OK(sunder_preset_layers(SUNDER_WALL_PRESET_STUD_WALL, &def.layers));
    OK(sunder_asset_create(&wall));
    OK(sunder_asset_add_layers(own(wall, sunder_asset_destroy), &def));
    OK(sunder_asset_get_info(wall, &info));
    ASSERT_EQ(info->parts.count, 3U);
    EXPECT_EQ(info->parts.data[1]->material->id, SUNDER_PRESET_WOOD);
}

TEST_F(CApi, ASetPieceIsMadeAndPlayed) {
    const sunder_mesh mesh = cube();
    const sunder_mesh* bodies[] = {&mesh};
    sunder_asset rubble;
    OK(sunder_workspace_make_aftermath(make_workspace(), nullptr, {bodies, 1}, nullptr, &rubble));
    const sunder_clip_key keys[] = {{0, {0, 4, 0}, {0, 0, 0, 1}}, {4, {0, 0, 0}, {0, 0, 0, 1}}};
    const sunder_mesh* closed = nullptr;
    OK(sunder_prepared_mesh_get_mesh(prepare_cube(), &closed));
    const sunder_clip clip{sizeof clip, closed, {}, 0, 5, {keys, 2}};
    const sunder_clip* clips[] = {&clip};
    const sunder_recording recording{sizeof recording, 5, {clips, 1}};
    sunder_set_piece set_piece;
    sunder_player player;
    OK(sunder_set_piece_create(own(rubble, sunder_asset_destroy), rubble, &recording, &set_piece));
    OK(sunder_player_create(set_piece, unmoved, 1, &player));
    OK(sunder_set_piece_destroy(set_piece));

    const sunder_world world = make_world();
    EXPECT_EQ(sunder_player_trigger(own(player, sunder_player_destroy), world), SUNDER_STATUS_REFUSED);
    OK(sunder_player_add(player, world));
    OK(sunder_player_trigger(player, world));
    for (int frame = 0; frame < 2; ++frame) {
        OK(sunder_player_update(player, world));
        step(world);
        OK(sunder_player_observe(player, world));
    }
    sunder_transform pose;
    OK(sunder_player_get_pose(player, 0, &pose));
    EXPECT_NEAR(pose.position.y, 3, 1e-5);
    EXPECT_EQ(sunder_player_get_pose(player, 1, &pose), SUNDER_STATUS_BAD_ARGUMENT);
}

TEST_F(CApi, AClientFollowsAServerWhoseRefereeSeesItsRequests) {
    sunder_world host = make_world();
    const sunder_world guest = make_world();
    const sunder_shape wall = make_wall();
    stand(host, wall);
    OK(sunder_world_add_shape(guest, wall));
    const auto only_at_walls = [](void* context, const sunder_request* request, uint64_t*) {
        const sunder_ray_hit* hit = nullptr;
        OK(sunder_world_cast_ray(*static_cast<sunder_world*>(context), request->at, request->direction, 10, &hit));
        return request->from == 9 && hit != nullptr;
    };
    const sunder_referee referee{sizeof referee, &host, only_at_walls};
    SUNDER_DECLARE(sunder_server_def, def);
    def.referee = &referee;
    def.level = "range";
    sunder_server server;
    sunder_client client;
    OK(sunder_server_create(host, &def, &server));
    OK(sunder_client_create(guest, nullptr, &client));
    own(server, sunder_server_destroy);
    own(client, sunder_client_destroy);

    std::vector<bool> verdicts;
    for (int tick = 0; tick < 120; ++tick) {
        const sunder_bullet bullet = bullet_at(tick == 40 ? 1 : 8, 1);
        if (tick == 40 || tick == 41) {
            OK(sunder_client_submit_bullet(client, &bullet));
        }
        sunder_packet_list packets;
        OK(sunder_client_send(client, &packets));
        for (uint32_t i = 0; i < packets.count; ++i) OK(sunder_server_receive(server, 9, packets.data[i]->bytes));
        OK(sunder_server_step(server, SUNDER_UNLIMITED, nullptr));
        OK(sunder_server_send(server, &packets));
        for (uint32_t i = 0; i < packets.count; ++i) OK(sunder_client_receive(client, packets.data[i]->bytes));
        uint32_t steps = 0;
        for (sunder_client_steps_due(client, &steps); steps > 0; --steps) {
            const sunder_client_events* events = nullptr;
            OK(sunder_client_step(client, SUNDER_UNLIMITED, nullptr));
            OK(sunder_client_get_events(client, &events));
            for (uint32_t i = 0; i < events->verdicts.count; ++i)
                verdicts.push_back(events->verdicts.data[i]->is_approved);
        }
    }
    const char* level = nullptr;
    OK(sunder_client_get_level(client, &level));
    EXPECT_STREQ(level, "range");
    EXPECT_EQ(verdicts, (std::vector{true, false}));
    EXPECT_GT(removed_volume(guest), 0);
    EXPECT_EQ(hash_of(guest), hash_of(host));
}

}  // namespace
}  // namespace c_tests
