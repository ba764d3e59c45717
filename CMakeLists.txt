cmake_minimum_required(VERSION 3.22)
project(sunder VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Real-time destruction for games")

option(SUNDER_TESTS "Build the tests" OFF)
option(SUNDER_BENCH "Build the benchmarks" OFF)
option(SUNDER_WERROR "Treat warnings as errors" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
include(cmake/compile_options.cmake)

add_subdirectory(src)
if(SUNDER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SUNDER_BENCH)
    add_subdirectory(bench)
endif()
