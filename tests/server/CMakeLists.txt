# As in the server, a variable may be named after its type.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-shadow -Wshadow=local)
endif()

tarn_sources(sources *.c)
# Parcels need no broker, so they are tested in a build without libnats too.
tarn_test_program(server ${sources} ../../server/nats/parcel.c LINK tarn_worlds tarn_recording)
