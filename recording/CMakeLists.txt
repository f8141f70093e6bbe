tarn_sources(sources *.c)
add_library(tarn_recording STATIC ${sources})
target_include_directories(tarn_recording PUBLIC include)
target_link_libraries(tarn_recording PUBLIC tarn_images PRIVATE tarn_deflate tarn_internal)
