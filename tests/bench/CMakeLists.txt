tarn_sources(sources *.c)
tarn_test_program(bench ${sources} LINK tarn_bench)

# Every kernel of every suite must agree with scalar, and the pond's hashes with a run stored on x86-64.
set(result "${CMAKE_CURRENT_BINARY_DIR}/result.json")
add_test(NAME bench-run COMMAND tarn-bench --quick --size 131x67,1000 --seconds 0.01 --json "${result}")
add_test(NAME bench-compare COMMAND tarn-bench compare "${CMAKE_CURRENT_SOURCE_DIR}/result-v1.json" "${result}")
set_tests_properties(bench-run PROPERTIES FIXTURES_SETUP bench-result)
set_tests_properties(bench-compare PROPERTIES FIXTURES_REQUIRED bench-result
                                              PASS_REGULAR_EXPRESSION "The hashes agree")
