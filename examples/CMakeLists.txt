# Builds against an installed Tarn: cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 4.4)
project(tarn_examples LANGUAGES C)
set(CMAKE_C_STANDARD 23)

find_package(tarn 0.1 REQUIRED)
find_package(Threads REQUIRED)

foreach(example pond bottle pour own_jobs)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE tarn::tarn)
endforeach()
target_link_libraries(own_jobs PRIVATE Threads::Threads)

if(TARGET tarn::client)
  add_executable(remote_drop remote_drop.c)
  target_link_libraries(remote_drop PRIVATE tarn::client)
endif()
