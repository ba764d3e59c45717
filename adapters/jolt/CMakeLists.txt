# A target of its own, so that Jolt's instruction-set flags reach no other file.
add_library(sunder_jolt STATIC jolt_engine.cpp)
sunder_compile_options(sunder_jolt)
target_include_directories(sunder_jolt PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(sunder_jolt PRIVATE sunder $<BUILD_INTERFACE:Jolt::Jolt>)
get_target_property(library Jolt::Jolt LOCATION)
set_target_properties(sunder_jolt PROPERTIES EXPORT_NAME jolt JOLT_LIBRARY "${library}")

# Jolt's exported definitions follow the consumer's build type, but must match its binary. A package that holds only the
# Distribution build, as conda-forge's does, has no profiler, debug renderer or assertions.
get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(configurations STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
endif()

# Jolt is built without RTTI by default, and a class that derives from one of its own must match.
target_compile_options(sunder_jolt PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)
