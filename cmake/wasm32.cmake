# Compiles for WebAssembly with clang, lld and wasi-libc. The core makes no system call, so the
# module that the browser loads imports nothing.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# Clang would have the target called wasm32-wasip1, but Debian's wasi-libc lies under the older name.
set(CMAKE_C_FLAGS_INIT "-msimd128 -Wno-deprecated")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
