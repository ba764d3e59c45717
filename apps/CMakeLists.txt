find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(common)
add_subdirectory(cli)
if(SUNDER_SANDBOX)
    add_subdirectory(sandbox)
endif()
