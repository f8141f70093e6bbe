# A static benchmark needs the static library, and does without its frame suite if there is none.
if(TARN_BENCH_ONLY)
  find_library(ISAL_LIBRARY libisal.a)
  if(NOT ISAL_LIBRARY)
    return()
  endif()
endif()
find_library(ISAL_LIBRARY isal REQUIRED)

add_library(tarn_deflate STATIC deflate.c messages.c)
target_include_directories(tarn_deflate PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(tarn_deflate PUBLIC tarn PRIVATE "${ISAL_LIBRARY}")
set_target_properties(tarn_deflate PROPERTIES POSITION_INDEPENDENT_CODE ON)
