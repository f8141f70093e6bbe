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
          --log-level=WARNING -Wno-unused-cli
  COMMAND "${CMAKE_COMMAND}" --build "${wasm_build}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${wasm_build}/bin/tarn.wasm" "${web}/tarn.wasm"
  DEPENDS ${wasm_sources} "${PROJECT_SOURCE_DIR}/cmake/wasm32.cmake"
  COMMENT "Building the core as WebAssembly"
  VERBATIM)
set(files "${web}/tarn.wasm")

# One script and one style sheet: on a slow link, forty modules would take most of a second.
find_program(ESBUILD esbuild REQUIRED)
tarn_sources(bundled src/*.js src/*.css)
add_custom_command(
  OUTPUT "${web}/main.js" "${web}/main.css"
  COMMAND "${ESBUILD}" src/main.js src/main.css --bundle --minify --format=esm --log-level=warning "--outdir=${web}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${bundled}
  COMMENT "Bundling the viewer"
  VERBATIM)
list(APPEND files "${web}/main.js" "${web}/main.css")

foreach(name index.html icon.svg icons.svg)
  configure_file(src/${name} "${web}/${name}" COPYONLY)
  list(APPEND files "${web}/${name}")
endforeach()

add_custom_target(tarn_web ALL DEPENDS ${files})
set_target_properties(tarn_web PROPERTIES TARN_WEB_FILES "${files}")
