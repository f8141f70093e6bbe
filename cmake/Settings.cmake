# Compiler settings and helpers that every target shares.
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Tarn needs GCC 16 or clang 22, but ${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}. "
                      "Choose another in a fresh build directory, as in: CC=clang-22 cmake -S . -B build --fresh")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_compile_definitions(_GNU_SOURCE TARN_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds would make floating-point results differ between kernels.
add_compile_options(-Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2
                    -ffp-contract=off -fno-math-errno)
if(TARN_WERROR)
  add_compile_options(-Werror)
endif()
if(TARN_SANITIZE)
  add_compile_options(-fsanitize=${TARN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${TARN_SANITIZE})
endif()

# Sets `variable` to the files that match the patterns, and notices new ones at build time.
macro(tarn_sources variable)
  file(GLOB ${variable} CONFIGURE_DEPENDS ${ARGN})
endmacro()
