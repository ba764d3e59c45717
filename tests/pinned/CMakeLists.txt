include("${PROJECT_SOURCE_DIR}/cmake/support.cmake")

add_executable(sunder_pinned main.cpp)
sunder_compile_options(sunder_pinned)
target_link_libraries(sunder_pinned PRIVATE sunder_support)
add_test(NAME PinnedHashes COMMAND sunder_pinned)
