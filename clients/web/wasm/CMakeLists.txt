# tarn.wasm: libtarn and the bridge to the page. Needs the toolchain file cmake/wasm32.cmake.
cmake_minimum_required(VERSION 4.4)
project(tarn_wasm LANGUAGES C)

set(root "${PROJECT_SOURCE_DIR}/../../..")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_subdirectory("${root}" tarn EXCLUDE_FROM_ALL)
include("${root}/cmake/Settings.cmake")

tarn_sources(bridge *.c)
add_executable(tarn_wasm ${bridge})
# GNU ar cannot index WebAssembly, and a whole archive needs no index. Unused code is still dropped.
target_link_libraries(tarn_wasm PRIVATE -Wl,--whole-archive tarn::tarn -Wl,--no-whole-archive)
# With the stack first, an overflow traps instead of running into the data.
target_link_options(tarn_wasm PRIVATE -mexec-model=reactor
                    "LINKER:--stack-first,-z,stack-size=1048576,--strip-all,--compress-relocations")
set_target_properties(tarn_wasm PROPERTIES OUTPUT_NAME tarn SUFFIX .wasm)

# The time goes to the kernels, which are a target of their own. The rest should download quickly.
target_compile_options(tarn PRIVATE -Os)
target_compile_options(tarn_wasm PRIVATE -Os)
