find_package(PkgConfig REQUIRED)
pkg_check_modules(EDGE_LIBRARIES REQUIRED IMPORTED_TARGET libwebsockets>=4.1 libuv openssl libqrencode)

# A variable may be named after its type, as in `room *room`. Clang allows that anyway.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-shadow -Wshadow=local)
endif()

add_subdirectory(worlds)

tarn_sources(server_sources *.c access/*.c commands/*.c http/*.c net/*.c websocket/*.c)
add_executable(tarn-server ${server_sources})
target_include_directories(tarn-server PRIVATE .)
target_link_libraries(tarn-server PRIVATE tarn_worlds tarn_scene tarn_options PkgConfig::EDGE_LIBRARIES m)
install(TARGETS tarn-server)

# Puts the files that match `pattern` into the table `name` of embedded.h. The rest is what they depend on.
function(tarn_embed name pattern)
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DPATTERN=${pattern}" "-DOUTPUT=${output}" -P "${script}"
    DEPENDS "${script}" ${ARGN}
    VERBATIM)
  target_sources(tarn-server PRIVATE "${output}")
endfunction()

get_target_property(viewer_files tarn_web TARN_WEB_FILES)
tarn_embed(embedded_viewer "${PROJECT_BINARY_DIR}/web/*" tarn_web ${viewer_files})
tarn_sources(scene_files "${PROJECT_SOURCE_DIR}/scenes/*.json")
tarn_embed(embedded_scenes "${PROJECT_SOURCE_DIR}/scenes/*.json" ${scene_files})
