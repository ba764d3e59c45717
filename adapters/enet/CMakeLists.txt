find_path(ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_library(ENET_LIBRARY enet REQUIRED)

add_library(sunder_enet STATIC transport.cpp)
add_library(sunder::enet ALIAS sunder_enet)
sunder_compile_options(sunder_enet)
target_include_directories(sunder_enet PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(sunder_enet SYSTEM PRIVATE "${ENET_INCLUDE_DIR}")
target_link_libraries(sunder_enet PUBLIC sunder PRIVATE "${ENET_LIBRARY}")
