# The server suite starts Node on the peer's source, from where that finds the `ws` package.
set_source_files_properties(suites/server.c PROPERTIES COMPILE_DEFINITIONS
                            BENCH_NODE_PEER="${PROJECT_SOURCE_DIR}/bench/peers/ws-broadcaster.js")
