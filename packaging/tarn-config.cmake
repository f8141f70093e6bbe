# Defines tarn::tarn (shared), tarn::static and, if it was built, tarn::client.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/tarn-targets.cmake")
