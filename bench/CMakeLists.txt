include("${PROJECT_SOURCE_DIR}/cmake/support.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/oracle.cmake")
find_path(VORO_INCLUDE_DIR voro++/voro++.hh REQUIRED)
find_library(VORO_LIBRARY voro++ REQUIRED)
find_library(CLIPPER_LIBRARY polyclipping REQUIRED)

add_executable(sunder_bench carve.cpp fracture.cpp graph.cpp main.cpp net.cpp session.cpp stress.cpp volume.cpp
    wall.cpp yardstick.cpp)
sunder_compile_options(sunder_bench)
target_include_directories(sunder_bench SYSTEM PRIVATE "${VORO_INCLUDE_DIR}")
target_link_libraries(sunder_bench PRIVATE sunder_oracle "${VORO_LIBRARY}" "${CLIPPER_LIBRARY}")
