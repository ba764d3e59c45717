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

if(TARGET sunder_io)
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
