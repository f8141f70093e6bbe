include(Kernels)

# xxHash is used through its header alone. A copy in the build tree serves cross builds too, which
# must not see the host's other headers.
find_file(XXHASH_HEADER xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file("${XXHASH_HEADER}" external/xxhash.h COPYONLY)

# What code inside the core sees: the public headers, and the private ones as "folder/name.h".
add_library(tarn_internal INTERFACE)
target_include_directories(tarn_internal INTERFACE include .)
target_include_directories(tarn_internal SYSTEM INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/external")

tarn_sources(portable *.c pond/*.c picture/*.c bottle/*.c world/*.c stream/*.c kernels/*.c)
tarn_sources(vector kernels/*_vector.c)
tarn_sources(scalar kernels/*_scalar.c)
list(FILTER portable EXCLUDE REGEX "_vector\\.c$")
set_source_files_properties(${scalar} PROPERTIES COMPILE_OPTIONS "${TARN_SCALAR_FLAGS}")
if(vector)
  tarn_vector_objects(tarn_kernels kernel_objects ${vector})
endif()

set(public_headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                   "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

add_library(tarn STATIC ${portable} ${kernel_objects})
add_library(tarn::static ALIAS tarn)
target_include_directories(tarn PUBLIC ${public_headers})
target_link_libraries(tarn PRIVATE "$<BUILD_INTERFACE:tarn_internal>")
set_target_properties(tarn PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME static)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  find_package(Threads REQUIRED)
  tarn_sources(platform platform/*.c)
  target_sources(tarn PRIVATE ${platform})
  target_link_libraries(tarn PUBLIC Threads::Threads m)
endif()

# The programs, and by default a project that embeds this one, link the static library.
if(TARN_SHARED)
  tarn_shared_library(tarn_shared tarn $<TARGET_OBJECTS:tarn> ${kernel_objects})
  target_include_directories(tarn_shared PUBLIC ${public_headers})
  target_link_libraries(tarn_shared PRIVATE Threads::Threads m)
endif()
if(TARN_SHARED AND BUILD_SHARED_LIBS)
  add_library(tarn::tarn ALIAS tarn_shared)
else()
  add_library(tarn::tarn ALIAS tarn)
endif()
