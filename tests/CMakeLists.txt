if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --experimental-wasi-unstable-preview1
                                    "${CMAKE_CURRENT_SOURCE_DIR}/support/run-wasm.js")
  add_link_options(-Wl,--stack-first -Wl,-z,stack-size=4194304)
elseif(CMAKE_CROSSCOMPILING)
  add_link_options(-static)
endif()

add_library(tarn_check OBJECT support/check.c)
add_library(tarn_test_worlds STATIC support/worlds.c)
target_link_libraries(tarn_test_worlds PUBLIC tarn)
target_include_directories(tarn_check PUBLIC support)
target_compile_definitions(tarn_check PUBLIC TEST_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tarn_check PUBLIC tarn tarn_internal)

# Makes the program test-NAME from TEST()s: tarn_test_program(NAME SOURCES... LINK LIBRARIES...).
function(tarn_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LINK)
  add_executable(test-${name} ${test_UNPARSED_ARGUMENTS})
  target_link_libraries(test-${name} PRIVATE tarn_check ${test_LINK})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

# One program of all the C files in a folder, if this build has the library that they test.
function(tarn_test_folder folder library)
  tarn_sources(sources ${folder}/*.c)
  if(TARGET ${library})
    tarn_test_program(${folder} ${sources} LINK ${library} ${ARGN})
  endif()
endfunction()

tarn_test_folder(pond tarn)
tarn_test_folder(picture tarn)
tarn_test_folder(bottle tarn)
tarn_test_folder(world tarn tarn_test_worlds)
tarn_test_folder(images tarn_images)
tarn_test_folder(scene tarn_scene tarn_test_worlds)
tarn_test_folder(stream tarn_deflate tarn_test_worlds)

# Natively, `tarn sim` plays the reference cases in the end-to-end tests.
add_executable(play-case cross/play_case.c)
target_link_libraries(play-case PRIVATE tarn)
if(CMAKE_CROSSCOMPILING)
  include(Kernels)
  add_test(NAME cases COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/cross/cases.js" ${TARN_INSTRUCTION_SETS}
                              ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:play-case>)
endif()

if(TARN_PROGRAMS)
  add_subdirectory(bench)
endif()
if(TARN_PROGRAMS AND NOT TARN_BENCH_ONLY)
  add_subdirectory(client)
  add_subdirectory(server)
  add_subdirectory(fuzz)
endif()
