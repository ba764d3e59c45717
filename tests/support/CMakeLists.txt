# Shared by the tests, the pinned hashes and the benchmarks. It sees the runtime's private headers.
add_library(sunder_support STATIC bunker.cpp grounds.cpp invariants.cpp match.cpp measure.cpp ordeal.cpp
    shapes.cpp sites.cpp)
sunder_compile_options(sunder_support)
target_include_directories(sunder_support PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tests"
    "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(sunder_support PUBLIC sunder)
