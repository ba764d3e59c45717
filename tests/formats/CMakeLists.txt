add_executable(sunder_freeze freeze.cpp)
sunder_compile_options(sunder_freeze)
target_link_libraries(sunder_freeze PRIVATE sunder_io sunder_support)

target_sources(sunder_app_tests PRIVATE formats_test.cpp)
target_compile_definitions(sunder_app_tests PRIVATE SUNDER_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
