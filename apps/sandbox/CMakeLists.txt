pkg_check_modules(graphics REQUIRED IMPORTED_TARGET sdl2 epoxy imgui)

# Distributions ship Dear ImGui's back ends as sources, for each program to compile.
find_path(IMGUI_BACKEND_SOURCES imgui_impl_opengl3.cpp REQUIRED PATHS /usr/share/doc/libimgui-dev/examples/backends)
find_path(IMGUI_BACKEND_HEADERS imgui_impl_opengl3.h REQUIRED HINTS ${graphics_INCLUDE_DIRS} PATH_SUFFIXES backends)
find_file(IMGUI_SDL_BACKEND NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp REQUIRED PATHS "${IMGUI_BACKEND_SOURCES}")
add_library(imgui_backends STATIC "${IMGUI_BACKEND_SOURCES}/imgui_impl_opengl3.cpp" "${IMGUI_SDL_BACKEND}")
target_include_directories(imgui_backends SYSTEM PUBLIC "${IMGUI_BACKEND_HEADERS}")
target_link_libraries(imgui_backends PUBLIC PkgConfig::graphics ${CMAKE_DL_LIBS})

pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
find_file(SUNDER_PANEL_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu DOC "In place of Dear ImGui's own")

# All but main, so that tests can play a session.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sunder_sandbox_parts STATIC ${sources})
sunder_compile_options(sunder_sandbox_parts)
if(NOT MSVC)
    # A frame's time goes to the library, the physics and the driver, so more would only slow the first start.
    target_compile_options(sunder_sandbox_parts PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
sunder_precompile(sunder_sandbox_parts <chrono> <deque> <filesystem> <functional> <map> <set> <variant> <fmt/core.h>
    <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_compile_definitions(sunder_sandbox_parts
    PUBLIC SUNDER_SCENES="${PROJECT_SOURCE_DIR}/scenes" PRIVATE SUNDER_PANEL_FONT="${SUNDER_PANEL_FONT}")
target_link_libraries(sunder_sandbox_parts PUBLIC sunder_apps sunder_recast imgui_backends PkgConfig::openal)

add_executable(sunder_sandbox main.cpp)
sunder_compile_options(sunder_sandbox)
target_link_libraries(sunder_sandbox PRIVATE sunder_sandbox_parts)
