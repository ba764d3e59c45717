add_library(sunder_io_fixtures STATIC fixtures.cpp)
sunder_compile_options(sunder_io_fixtures)
target_link_libraries(sunder_io_fixtures PUBLIC sunder_io sunder_support GTest::gtest_main)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(sunder_io_tests ${sources})
sunder_compile_options(sunder_io_tests)
target_link_libraries(sunder_io_tests PRIVATE sunder_io_fixtures)
gtest_discover_tests(sunder_io_tests DISCOVERY_MODE PRE_TEST)
