include("${PROJECT_SOURCE_DIR}/cmake/support.cmake")

add_executable(sunder_pinned main.cpp)
sunder_compile_options(sunder_pinned)
target_link_libraries(sunder_pinned PRIVATE sunder_support)
add_test(NAME PinnedHashes COMMAND sunder_pinned)

# The same with fused multiply-add in one folder, whose objects take the place of the runtime's. It must fail.
if(SUNDER_PINNED AND NOT MSVC)
    file(GLOB sources "${PROJECT_SOURCE_DIR}/src/geometry/fracture/*.cpp")
    add_executable(sunder_contracted EXCLUDE_FROM_ALL main.cpp ${sources})
    sunder_compile_options(sunder_contracted)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
    target_link_libraries(sunder_contracted PRIVATE sunder_support)
endif()
