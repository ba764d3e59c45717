add_executable(break_mesh break_mesh.cpp)
sunder_compile_options(break_mesh)
target_link_libraries(break_mesh PRIVATE sunder::sunder)

add_test(NAME Example.BreakMeshAccountsForTheWholeCrate COMMAND break_mesh)
set_tests_properties(Example.BreakMeshAccountsForTheWholeCrate PROPERTIES PASS_REGULAR_EXPRESSION "\n500 kg in all")
