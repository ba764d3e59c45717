find_package(GTest REQUIRED)
include(GoogleTest)
include("${PROJECT_SOURCE_DIR}/cmake/support.cmake")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp geometry/*.cpp)
add_executable(sunder_tests ${sources})
sunder_compile_options(sunder_tests)
target_link_libraries(sunder_tests PRIVATE sunder_support GTest::gtest_main)
gtest_discover_tests(sunder_tests DISCOVERY_MODE PRE_TEST)

# The sanitizers bring an operator new of their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_executable(sunder_allocations allocations/main.cpp)
    sunder_compile_options(sunder_allocations)
    target_link_libraries(sunder_allocations PRIVATE sunder_support)
    add_test(NAME AWarmFractureAllocatesNothing COMMAND sunder_allocations)
endif()

if(TARGET sunder_io)
    add_subdirectory(io)
endif()
if(TARGET sunder_cli)
    add_subdirectory(apps)
endif()
