find_package(OpenSSL REQUIRED COMPONENTS SSL)
find_library(WEBSOCKETS_LIBRARY websockets REQUIRED)
find_path(WEBSOCKETS_INCLUDE_DIR libwebsockets.h REQUIRED)

tarn_sources(sources *.c)
add_library(tarn_client STATIC ${sources})
target_include_directories(tarn_client PUBLIC include)
target_include_directories(tarn_client SYSTEM PRIVATE "${WEBSOCKETS_INCLUDE_DIR}")
target_link_libraries(tarn_client PUBLIC tarn_problem
                      PRIVATE tarn_deflate tarn_jansson OpenSSL::SSL "${WEBSOCKETS_LIBRARY}")
set_target_properties(tarn_client PROPERTIES POSITION_INDEPENDENT_CODE ON)
