tarn_sources(sources *.c)
tarn_test_program(client ${sources} "${PROJECT_SOURCE_DIR}/clients/cli/load/skimmer.c"
                  LINK tarn_client tarn_recording)
target_include_directories(test-client PRIVATE "${PROJECT_SOURCE_DIR}/clients" "${PROJECT_SOURCE_DIR}/recording")
