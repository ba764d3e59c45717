find_package(box2d 2.4 REQUIRED)

add_library(sunder_box2d STATIC contacts.cpp mirror.cpp simulation.cpp)
sunder_extra(box2d)
sunder_compile_options(sunder_box2d)
target_link_libraries(sunder_box2d PUBLIC sunder box2d::box2d)
