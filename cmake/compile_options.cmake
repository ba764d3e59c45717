# Warnings and floating-point rules for one of the project's own targets. All are private, so none reaches a consumer.
function(sunder_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise $<$<BOOL:${SUNDER_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SUNDER_WERROR}>:-Werror>
            -fno-fast-math # A game's own flags come before these.
            -ffp-contract=off -fno-math-errno)
    endif()
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT PROJECT_IS_TOP_LEVEL)
        # It warns, under either of two names, when a game's -ffast-math is overridden.
        target_compile_options(${target} PRIVATE
            -Wno-unknown-warning-option -Wno-overriding-t-option -Wno-overriding-option)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # When GCC 12 makes a vector of two doubles that are rounded to floats and widened again, it drops the rounding.
        target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
        # At -O3 it reports an impossible overlap inside std::string::insert.
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# With SUNDER_PRECOMPILE, precompiles the commonest standard headers for a target of many files, and any others given.
function(sunder_precompile target)
    if(SUNDER_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <bit> <cmath> <limits> <memory>
            <optional> <span> <string_view> <tuple> <vector> ${ARGN})
    endif()
endfunction()

# Hides all that a library does not mark for export, and lets a static one become part of a plug-in.
function(sunder_limit_exports target)
    if(EMSCRIPTEN) # A module is linked whole, and position-independent code is slower there.
        return()
    endif()
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY" AND UNIX AND NOT APPLE)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
endfunction()

# A program in C99 that uses the C API.
function(sunder_c_program target)
    # C++ links it, for the sake of a static library or a sanitizer.
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${SUNDER_WERROR}>:-Werror>)
    endif()
    target_link_libraries(${target} PRIVATE sunder::c)
endfunction()
