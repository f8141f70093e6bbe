add_library(tarn_options STATIC options.c)
target_include_directories(tarn_options PUBLIC .)
target_link_libraries(tarn_options PUBLIC tarn)
