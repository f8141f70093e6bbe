# A game that takes libtarn from git.
cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(tarn GIT_REPOSITORY "${TARN_URL}" GIT_TAG main)
FetchContent_MakeAvailable(tarn)

add_executable(pond "${tarn_SOURCE_DIR}/examples/pond.c")
target_link_libraries(pond PRIVATE tarn::tarn)
target_compile_features(pond PRIVATE c_std_23)
