add_executable(break_mesh break_mesh.cpp)
sunder_compile_options(break_mesh)
target_link_libraries(break_mesh PRIVATE sunder::sunder)

add_test(NAME Example.BreakMeshAccountsForTheWholeCrate COMMAND break_mesh)
set_tests_properties(Example.BreakMeshAccountsForTheWholeCrate PROPERTIES PASS_REGULAR_EXPRESSION "\n500 kg in all")

add_executable(shoot_wall shoot_wall.cpp)
sunder_compile_options(shoot_wall)
target_link_libraries(shoot_wall PRIVATE sunder::sunder)

add_test(NAME Example.ShootWallFreesChips COMMAND shoot_wall)
set_tests_properties(Example.ShootWallFreesChips PROPERTIES PASS_REGULAR_EXPRESSION "body 3: ")

add_executable(dig_hill dig_hill.cpp)
sunder_compile_options(dig_hill)
target_link_libraries(dig_hill PRIVATE sunder::sunder)

# A cap 4 m high of a ball of 14 m has 637 cubic metres.
add_test(NAME Example.DigHillFreesItsTop COMMAND dig_hill)
set_tests_properties(Example.DigHillFreesItsTop PROPERTIES PASS_REGULAR_EXPRESSION "body 1: 6[23][0-9] cubic")

find_package(Threads)
if(Threads_FOUND AND NOT EMSCRIPTEN)
    add_executable(own_engine own_engine.cpp)
    sunder_compile_options(own_engine)
    target_link_libraries(own_engine PRIVATE sunder::sunder Threads::Threads)
    add_test(NAME Example.OwnEngineLandsEveryFragment COMMAND own_engine)
endif()

if(TARGET sunder_c)
    add_executable(shoot_wall_c shoot_wall.c)
    sunder_c_program(shoot_wall_c)
    add_test(NAME Example.CFreesChips COMMAND shoot_wall_c)
    set_tests_properties(Example.CFreesChips PROPERTIES PASS_REGULAR_EXPRESSION "body 3: ")
endif()

if(TARGET sunder_physics)
    add_executable(wall_with_jolt wall_with_jolt.cpp)
    sunder_compile_options(wall_with_jolt)
    target_link_libraries(wall_with_jolt PRIVATE sunder::physics)
    add_test(NAME Example.FragmentsOfAWallComeToRest COMMAND wall_with_jolt)
    set_tests_properties(Example.FragmentsOfAWallComeToRest PROPERTIES PASS_REGULAR_EXPRESSION "^[1-9][0-9]* fragments rest")
endif()

if(TARGET sunder_io)
    add_executable(break_model break_model.cpp)
    sunder_compile_options(break_model)
    target_link_libraries(break_model PRIVATE sunder::io)
    add_test(NAME Example.BreakModelKeepsTheVolume COMMAND break_model "${CMAKE_CURRENT_SOURCE_DIR}/models/vase.glb")
    set_tests_properties(Example.BreakModelKeepsTheVolume PROPERTIES PASS_REGULAR_EXPRESSION "with 100.0% of")

    foreach(name IN ITEMS battlefield hillside statue vase village)
        add_executable(make_${name} models/make_${name}.cpp)
        sunder_compile_options(make_${name})
        target_link_libraries(make_${name} PRIVATE sunder_io)
    endforeach()
    target_compile_definitions(make_vase PRIVATE GLM_ENABLE_EXPERIMENTAL) # For glm::catmullRom.
endif()

if(TARGET sunder_enet)
    add_executable(online online.cpp)
    sunder_compile_options(online)
    target_link_libraries(online PRIVATE sunder::enet)
    add_test(NAME Example.OnlineWorldsAgree COMMAND online)
endif()
