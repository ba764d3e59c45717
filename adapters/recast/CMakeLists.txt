find_path(RECAST_HEADERS Recast.h REQUIRED PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

add_library(sunder_recast STATIC nav_mesh.cpp obstacles.cpp tile_builder.cpp)
sunder_extra(recast)
sunder_compile_options(sunder_recast)
target_include_directories(sunder_recast SYSTEM PUBLIC "${RECAST_HEADERS}")
target_link_libraries(sunder_recast PUBLIC sunder "${DETOUR_LIBRARY}" PRIVATE "${RECAST_LIBRARY}")
