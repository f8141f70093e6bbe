option(TARN_FUZZ "Build the libFuzzer targets; tests/fuzz/run sets this up" OFF)

# The parts are always compiled, so that they cannot rot; only linking them needs libFuzzer.
add_library(tarn_fuzz_support STATIC support.c "${PROJECT_SOURCE_DIR}/server/saves/format.c")
target_include_directories(tarn_fuzz_support PUBLIC "${PROJECT_SOURCE_DIR}/server")
target_link_libraries(tarn_fuzz_support PUBLIC tarn_scene tarn_deflate tarn_internal)

add_executable(fuzz-seeds seeds.c)
target_link_libraries(fuzz-seeds PRIVATE tarn_fuzz_support)

foreach(parser command scene frame save)
  if(TARN_FUZZ)
    add_executable(fuzz-${parser} ${parser}.c)
    target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${parser} OBJECT ${parser}.c)
  endif()
  target_link_libraries(fuzz-${parser} PRIVATE tarn_fuzz_support)
endforeach()
