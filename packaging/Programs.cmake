# The programs, with their scenes, documents, man pages and shell completion.
set(programs tarn_cli tarn-bench tarn-server)
install(TARGETS tarn_cli tarn-bench)
install(DIRECTORY ../scenes DESTINATION "${CMAKE_INSTALL_DATADIR}/tarn")
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES ../README.md TYPE DOC)

find_program(HELP2MAN help2man)
if(NOT HELP2MAN OR CMAKE_CROSSCOMPILING)
  message(STATUS "No man pages or shell completion: they need help2man, and programs that run here")
  return()
endif()

set(manuals "${CMAKE_CURRENT_BINARY_DIR}/manuals")
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
add_custom_command(
  OUTPUT manuals.stamp
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/make-manuals" "${manuals}" ${program_files}
  COMMAND "${CMAKE_COMMAND}" -E touch manuals.stamp
  DEPENDS make-manuals ${programs}
  COMMENT "Making man pages and shell completion from --help"
  VERBATIM)
add_custom_target(tarn_manuals ALL DEPENDS manuals.stamp)

install(DIRECTORY "${manuals}/man1" TYPE MAN)
install(DIRECTORY "${manuals}/bash/" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
# zsh looks in the first under /usr/local, and on Debian in the second under /usr.
foreach(folder site-functions vendor-completions)
  install(DIRECTORY "${manuals}/zsh/" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()
