add_executable(sunder_app_tests bake_test.cpp cli_test.cpp motif_test.cpp network_test.cpp program.cpp run_test.cpp)
sunder_compile_options(sunder_app_tests)
sunder_precompile(sunder_app_tests <gtest/gtest.h> <filesystem>)
target_link_libraries(sunder_app_tests PRIVATE sunder_io_fixtures sunder_physics)
target_compile_definitions(sunder_app_tests PRIVATE
    SUNDER_CLI="$<TARGET_FILE:sunder_cli>" SUNDER_VASE="${PROJECT_SOURCE_DIR}/examples/models/vase.glb"
    SUNDER_SCENES="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(sunder_app_tests sunder_cli)

if(TARGET sunder_sandbox)
    target_sources(sunder_app_tests PRIVATE sandbox_test.cpp)
    set_source_files_properties(sandbox_test.cpp PROPERTIES
        COMPILE_DEFINITIONS SUNDER_SANDBOX="$<TARGET_FILE:sunder_sandbox>")
    add_dependencies(sunder_app_tests sunder_sandbox)
endif()
gtest_discover_tests(sunder_app_tests DISCOVERY_MODE PRE_TEST)
