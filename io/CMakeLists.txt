find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TinyGLTF REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(BUILD_SHARED_LIBS) # The runtime keeps this to itself.
    list(APPEND sources "${PROJECT_SOURCE_DIR}/src/geometry/polygon/triangulate.cpp")
endif()
add_library(sunder_io STATIC ${sources})
sunder_extra(io)
sunder_compile_options(sunder_io)
sunder_precompile(sunder_io <filesystem> <functional> <map> <fmt/core.h> <glm/glm.hpp>)
target_include_directories(sunder_io PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(sunder_io
    PUBLIC sunder fmt::fmt glm::glm nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF
    PRIVATE assimp::assimp meshoptimizer::meshoptimizer PkgConfig::stb)
