find_path(EMSCRIPTEN_PLATFORM Emscripten.cmake REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS "$ENV{EMSDK}/upstream/emscripten" /usr/share/emscripten PATH_SUFFIXES cmake/Modules/Platform)

# Emscripten 3.1.6 takes a global `fetch` for a sign that it runs in a browser.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
include("${EMSCRIPTEN_PLATFORM}/Emscripten.cmake")

set(CMAKE_CXX_FLAGS_INIT -msimd128)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1")

# Debian keeps the optimiser's JavaScript modules where only its own Node looks for them.
set(CMAKE_CXX_LINKER_LAUNCHER env NODE_PATH=/usr/share/nodejs)
set(ENV{NODE_PATH} /usr/share/nodejs)
