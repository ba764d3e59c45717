include_guard(GLOBAL)
add_subdirectory("${PROJECT_SOURCE_DIR}/tests/oracle" "${PROJECT_BINARY_DIR}/oracle")
