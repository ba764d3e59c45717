find_path(ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_library(ENET_LIBRARY enet REQUIRED)

add_library(sunder_enet STATIC transport.cpp)
sunder_extra(enet)
sunder_compile_options(sunder_enet)
target_include_directories(sunder_enet SYSTEM PRIVATE "${ENET_INCLUDE_DIR}")
target_link_libraries(sunder_enet PUBLIC sunder PRIVATE "${ENET_LIBRARY}")
