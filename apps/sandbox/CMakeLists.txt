pkg_check_modules(graphics REQUIRED IMPORTED_TARGET sdl2 epoxy imgui)

# Distributions ship Dear ImGui's back ends as sources, for each program to compile.
find_path(IMGUI_BACKEND_SOURCES imgui_impl_opengl3.cpp REQUIRED PATHS /usr/share/doc/libimgui-dev/examples/backends)
find_path(IMGUI_BACKEND_HEADERS imgui_impl_opengl3.h REQUIRED HINTS ${graphics_INCLUDE_DIRS} PATH_SUFFIXES backends)
find_file(IMGUI_SDL_BACKEND NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp REQUIRED PATHS "${IMGUI_BACKEND_SOURCES}")
add_library(imgui_backends STATIC "${IMGUI_BACKEND_SOURCES}/imgui_impl_opengl3.cpp" "${IMGUI_SDL_BACKEND}")
target_include_directories(imgui_backends SYSTEM PUBLIC "${IMGUI_BACKEND_HEADERS}")
target_link_libraries(imgui_backends PUBLIC PkgConfig::graphics ${CMAKE_DL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_sandbox ${sources})
sunder_compile_options(sunder_sandbox)
target_compile_definitions(sunder_sandbox PRIVATE SUNDER_EXAMPLE_MODEL="${PROJECT_SOURCE_DIR}/examples/models/vase.glb")
target_link_libraries(sunder_sandbox PRIVATE sunder_apps imgui_backends)
