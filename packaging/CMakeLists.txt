# What `cmake --install` installs, and the packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)

# The paths in a .pc file are relative to itself, so an installed tree can be moved.
set(pkgconfig_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH PC_INCLUDE_FOLDER "${pkgconfig_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

function(tarn_install_library target export_name pc_name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_name})
  install(TARGETS ${target} EXPORT tarn-targets)
  configure_file(${pc_name}.pc.in ${pc_name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

tarn_install_library(tarn_shared tarn tarn)
install(TARGETS tarn EXPORT tarn-targets)
install(DIRECTORY ../core/include/tarn TYPE INCLUDE)

set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tarn")
write_basic_package_version_file(tarn-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES tarn-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/tarn-config-version.cmake" DESTINATION "${cmake_folder}")
install(EXPORT tarn-targets NAMESPACE tarn:: DESTINATION "${cmake_folder}")

if(TARN_PROGRAMS)
  # Linking the static client as well brings in the libraries that it needs.
  tarn_shared_library(tarn_client_shared tarn-client $<TARGET_OBJECTS:tarn_client> $<TARGET_OBJECTS:tarn_problem>
                      $<TARGET_OBJECTS:tarn_deflate>)
  target_link_libraries(tarn_client_shared PUBLIC tarn_shared PRIVATE tarn_client)
  set_target_properties(tarn_client_shared PROPERTIES INSTALL_RPATH "$ORIGIN")
  tarn_install_library(tarn_client_shared client tarn-client)
  install(FILES ../clients/lib/include/tarn/client.h ../core/deflate/include/tarn/deflate.h
                ../scene/include/tarn/problem.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/tarn")

  # Never built here: this gives editors and linters the examples' flags.
  tarn_sources(examples ../examples/*.c)
  add_library(tarn_examples OBJECT EXCLUDE_FROM_ALL ${examples})
  target_link_libraries(tarn_examples PRIVATE tarn_client)

  include(Programs.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(Packages.cmake)
endif()
