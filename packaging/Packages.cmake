set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME "tarn-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The Tarn project")
set(CPACK_PACKAGE_DESCRIPTION "A server that streams ponds and bottles to browsers, its command-line client,
a benchmark, and the C libraries behind them.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(TARN_PROGRAMS)
  # libwebsockets loads its libuv plug-in at run time, so dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
endif()
include(CPack)
