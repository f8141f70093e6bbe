# Target tarn_web fills web/ in the build tree with the viewer: the page's files and tarn.wasm.
# Its property TARN_WEB_FILES lists them, for whoever embeds them.
set(web "${PROJECT_BINARY_DIR}/web")
set(wasm_build "${CMAKE_CURRENT_BINARY_DIR}/wasm")
file(MAKE_DIRECTORY "${web}")

# WebAssembly needs its own toolchain, so it is a build of its own, safe from the host's flags.
file(GLOB_RECURSE wasm_sources CONFIGURE_DEPENDS wasm/* "${PROJECT_SOURCE_DIR}/core/*")
add_custom_command(
  OUTPUT "${web}/tarn.wasm"
  COMMAND "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=LDFLAGS
          "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_SOURCE_DIR}/wasm" -B "${wasm_build}" -G "${CMAKE_GENERATOR}"
          "-DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/wasm32.cmake" -DCMAKE_BUILD_TYPE=Release
          "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}" "-DTARN_WERROR=${TARN_WERROR}"
          --log-level=WARNING --no-warn-unused-cli
  COMMAND "${CMAKE_COMMAND}" --build "${wasm_build}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${wasm_build}/tarn.wasm" "${web}/tarn.wasm"
  DEPENDS ${wasm_sources} "${PROJECT_SOURCE_DIR}/cmake/wasm32.cmake"
  COMMENT "Building the core as WebAssembly"
  VERBATIM)
set(files "${web}/tarn.wasm")

# The page names its modules up front, which saves a round trip for each level of imports.
tarn_sources(modules RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/src" src/*.js)
list(FILTER modules EXCLUDE REGEX "^(main|rack)")
list(TRANSFORM modules REPLACE ".+" "<link rel=\"modulepreload\" href=\"\\0\" />")
list(JOIN modules "\n    " TARN_PRELOADS)
configure_file(src/index.html "${web}/index.html" @ONLY)
list(APPEND files "${web}/index.html")

tarn_sources(page src/*.js src/*.css src/*.svg)
foreach(source IN LISTS page)
  get_filename_component(name "${source}" NAME)
  add_custom_command(
    OUTPUT "${web}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${web}/${name}"
    DEPENDS "${source}"
    COMMENT "Copying ${name}"
    VERBATIM)
  list(APPEND files "${web}/${name}")
endforeach()

add_custom_target(tarn_web ALL DEPENDS ${files})
set_target_properties(tarn_web PROPERTIES TARN_WEB_FILES "${files}")
