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

if(TARGET sunder_io)
    foreach(name IN ITEMS battlefield hillside statue vase village)
        add_executable(make_${name} models/make_${name}.cpp)
        sunder_compile_options(make_${name})
        target_link_libraries(make_${name} PRIVATE sunder_io)
    endforeach()
    target_compile_definitions(make_vase PRIVATE GLM_ENABLE_EXPERIMENTAL) # For glm::catmullRom.
endif()
