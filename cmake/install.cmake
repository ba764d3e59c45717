# Installs whatever has been turned on. Each library is a component of the CMake package, with a file of its own.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sunder")
set(data_folder "${CMAKE_INSTALL_DATADIR}/sunder")
set(extras_folder "${CMAKE_INSTALL_INCLUDEDIR}/sunder/extras")
set(bundled_folder "${CMAKE_INSTALL_LIBDIR}/sunder")

# Libraries and programs find each other wherever the installed tree is moved.
file(RELATIVE_PATH libraries_from_programs "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
if(APPLE)
    set(origin @loader_path)
else()
    set(origin $ORIGIN)
endif()

function(sunder_install_library component include_folder)
    install(TARGETS ${ARGN} EXPORT sunder-${component} INCLUDES DESTINATION "${include_folder}")
    install(EXPORT sunder-${component} NAMESPACE sunder:: DESTINATION "${package_folder}")
endfunction()

function(sunder_install_extra component headers)
    if(TARGET sunder_${component})
        sunder_install_library(${component} "${extras_folder}" sunder_${component} ${ARGN})
        install(DIRECTORY ${headers}/ DESTINATION "${extras_folder}/${headers}" FILES_MATCHING PATTERN *.h)
    endif()
endfunction()

sunder_install_library(sunder "${CMAKE_INSTALL_INCLUDEDIR}" sunder)
install(DIRECTORY include/sunder DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

if(TARGET sunder_c)
    sunder_install_library(c "${CMAKE_INSTALL_INCLUDEDIR}" sunder_c)
    install(DIRECTORY bindings/c/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    if(BUILD_SHARED_LIBS)
        set_target_properties(sunder_c PROPERTIES INSTALL_RPATH "${origin}")
    endif()
endif()

sunder_install_extra(io io)
sunder_install_extra(box2d adapters/box2d)
sunder_install_extra(enet adapters/enet)
sunder_install_extra(recast adapters/recast)
if(TARGET sunder_jolt)
    sunder_install_extra(physics adapters/physics sunder_jolt)

    # Distributions have no Jolt, so it comes along, out of the way of any other.
    get_target_property(jolt_library sunder_jolt JOLT_LIBRARY)
    get_filename_component(jolt_name "${jolt_library}" NAME)
    install(FILES "${jolt_library}" DESTINATION "${bundled_folder}")
    target_link_libraries(sunder_jolt INTERFACE "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${bundled_folder}/${jolt_name}>")
    file(READ LICENSE licence)
    string(REGEX REPLACE "Copyright [^\n]*" "Copyright 2021 Jorrit Rouwe" licence "${licence}")
    file(WRITE "${PROJECT_BINARY_DIR}/LICENSE.Jolt" "${licence}")
    install(FILES "${PROJECT_BINARY_DIR}/LICENSE.Jolt" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
else()
    sunder_install_extra(physics adapters/physics)
endif()

configure_package_config_file(cmake/sunder-config.cmake.in sunder-config.cmake INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file(sunder-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/sunder-config.cmake" "${PROJECT_BINARY_DIR}/sunder-config-version.cmake"
    DESTINATION "${package_folder}")

foreach(program IN ITEMS sunder_cli sunder_sandbox)
    if(TARGET ${program})
        set_target_properties(${program} PROPERTIES
            INSTALL_RPATH "${origin}/${libraries_from_programs}/sunder;${origin}/${libraries_from_programs}")
        install(TARGETS ${program})
    endif()
endforeach()

if(TARGET sunder_cli)
    install(DIRECTORY scenes schemas DESTINATION "${data_folder}")
    install(DIRECTORY examples/models DESTINATION "${data_folder}/examples" PATTERN *.cpp EXCLUDE)
    install(FILES apps/blender/sunder_blender.py DESTINATION "${data_folder}")
endif()

install(FILES LICENSE README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
