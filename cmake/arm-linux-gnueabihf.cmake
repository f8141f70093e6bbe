# Cross-compiles for 32-bit Arm. NEON is chosen at run time, so only its kernels may use it.
set(CMAKE_SYSTEM_PROCESSOR armv7l)
set(CMAKE_C_COMPILER_TARGET arm-linux-gnueabihf)
set(CMAKE_C_FLAGS_INIT "-march=armv7-a -mfpu=vfpv3-d16 -D_FILE_OFFSET_BITS=64")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm)
include("${CMAKE_CURRENT_LIST_DIR}/ClangCross.cmake")
