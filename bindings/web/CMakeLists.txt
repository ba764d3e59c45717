# The C API as one WebAssembly module with no JavaScript beside it. src/memory.ts loads it.
file(STRINGS ../c/symbols.txt symbols)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../c/symbols.txt)
list(APPEND symbols malloc free)
list(TRANSFORM symbols PREPEND _)
list(JOIN symbols "," symbols)

string(REPLACE -sEXIT_RUNTIME=1 "" CMAKE_EXE_LINKER_FLAGS "${CMAKE_EXE_LINKER_FLAGS}") # It has no main to return from.
file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(sunder_web "${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp")
set_target_properties(sunder_web PROPERTIES OUTPUT_NAME sunder SUFFIX .wasm)
target_link_libraries(sunder_web PRIVATE sunder::c)
target_link_options(sunder_web PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_TABLE_GROWTH
    -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=${symbols} -Wl,--fatal-warnings
    -O1 -Wl,--strip-all) # Above that, Binaryen optimises it all again, slowly and to little gain.
