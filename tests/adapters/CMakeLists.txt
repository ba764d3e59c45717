find_package(glm REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_physics_tests ${sources})
sunder_compile_options(sunder_physics_tests)
sunder_precompile(sunder_physics_tests <gtest/gtest.h>)
target_link_libraries(sunder_physics_tests PRIVATE sunder_physics glm::glm GTest::gtest_main)
gtest_discover_tests(sunder_physics_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
