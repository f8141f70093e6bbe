# Cross-compiles for the Debian triplet in CMAKE_C_COMPILER_TARGET, with Debian's libraries for it.
# Debian's own cross compilers are too old for C23.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_C_COMPILER_TARGET})
set(CMAKE_LINKER_TYPE LLD)
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
