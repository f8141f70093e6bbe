find_package(OpenSSL REQUIRED COMPONENTS SSL)

tarn_sources(sources *.c load/*.c terminal/*.c)
add_executable(tarn_cli ${sources})
set_target_properties(tarn_cli PROPERTIES OUTPUT_NAME tarn)
target_link_libraries(tarn_cli PRIVATE tarn_options tarn_scene tarn_client tarn_recording tarn_deflate OpenSSL::SSL)
