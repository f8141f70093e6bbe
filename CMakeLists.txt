cmake_minimum_required(VERSION 4.4)
project(tarn VERSION 0.1.0 DESCRIPTION "Shared, real-time water" LANGUAGES C)

option(TARN_PROGRAMS "Build the programs as well as libtarn" ${PROJECT_IS_TOP_LEVEL})
option(TARN_BENCH_ONLY "Build a static tarn-bench and nothing that needs a network" OFF)
option(TARN_INSTALL "Make the rules that install and package Tarn" ${PROJECT_IS_TOP_LEVEL})
option(TARN_TESTS "Build the C tests" OFF)
option(TARN_WERROR "Treat warnings as errors" OFF)
set(TARN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(Settings)
include(SharedLibrary)

# An embedding project that chose no build type still gets fast water.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O3)
endif()

set(TARN_SHARED OFF)
if((TARN_INSTALL OR BUILD_SHARED_LIBS) AND NOT TARN_BENCH_ONLY AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  set(TARN_SHARED ON)
endif()

add_subdirectory(core)

if(TARN_PROGRAMS)
  add_subdirectory(core/deflate)
  add_subdirectory(options)
  add_subdirectory(scene)
  add_subdirectory(bench)
  if(NOT TARN_BENCH_ONLY)
    add_subdirectory(recording)
    add_subdirectory(clients)
    add_subdirectory(server)
  endif()
endif()

if(TARN_INSTALL AND TARN_SHARED)
  add_subdirectory(packaging)
elseif(TARN_INSTALL AND TARGET tarn-bench)
  install(TARGETS tarn-bench)
endif()

if(TARN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
