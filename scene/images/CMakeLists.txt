# A benchmark-only build is static, and ISA-L comes only as a shared library.
if(TARN_BENCH_ONLY)
  return()
endif()

find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(EXIF_LIBRARY exif REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image_resize.h REQUIRED)

tarn_sources(sources *.c art/*.c)
add_library(tarn_images STATIC ${sources})
target_include_directories(tarn_images PRIVATE .)
target_include_directories(tarn_images SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
target_link_libraries(tarn_images PUBLIC tarn_problem
                      PRIVATE tarn_deflate PNG::PNG JPEG::JPEG OpenSSL::Crypto "${EXIF_LIBRARY}" "${ISAL_LIBRARY}")
set_target_properties(tarn_images PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Lets gcc vectorise the art's branches. No result changes.
target_compile_options(tarn_images PRIVATE -fno-trapping-math)
