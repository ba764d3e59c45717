# One library that holds the runtime too, unless that is shared itself.
if(SUNDER_C_STATIC OR EMSCRIPTEN)
    add_library(sunder_c STATIC)
    target_compile_definitions(sunder_c PUBLIC SUNDER_C_STATIC)
else()
    add_library(sunder_c SHARED)
endif()
add_library(sunder::c ALIAS sunder_c)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
target_sources(sunder_c PRIVATE ${sources})
sunder_compile_options(sunder_c)
sunder_limit_exports(sunder_c)

# Its files are mostly the same templates, which one translation unit instantiates once.
set_target_properties(sunder_c PROPERTIES
    EXPORT_NAME c DEFINE_SYMBOL SUNDER_C_BUILDING INTERFACE_COMPILE_FEATURES "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
target_compile_definitions(sunder_c PRIVATE SUNDER_VERSION="${PROJECT_VERSION}")
target_include_directories(sunder_c PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(sunder_c PRIVATE sunder)

if(MSVC)
    target_compile_options(sunder_c PRIVATE /bigobj)
else()
    target_compile_options(sunder_c PRIVATE -fno-exceptions)
endif()
if(MINGW) # The name that .NET looks for, and no DLL of the compiler's beside it.
    set_target_properties(sunder_c PROPERTIES PREFIX "")
    target_link_options(sunder_c PRIVATE -static)
endif()
