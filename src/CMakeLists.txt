file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sunder ${sources})
add_library(sunder::sunder ALIAS sunder)
sunder_compile_options(sunder)
sunder_precompile(sunder)
sunder_limit_exports(sunder)
target_include_directories(sunder
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
if(BUILD_SHARED_LIBS)
    target_compile_definitions(sunder PUBLIC SUNDER_SHARED)
    set_target_properties(sunder PROPERTIES DEFINE_SYMBOL SUNDER_BUILDING)
endif()

if(NOT MSVC)
    target_compile_options(sunder PRIVATE -fno-exceptions -fno-trapping-math) # Traps are off; no result changes.
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers with aligned moves to a Windows stack that it cannot align (GCC bug 54412).
    target_compile_options(sunder PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(sunder PRIVATE Threads::Threads)
endif()
