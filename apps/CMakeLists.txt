find_package(CLI11 REQUIRED)

add_subdirectory(common)
add_subdirectory(cli)
if(SUNDER_SANDBOX)
    add_subdirectory(sandbox)
endif()
