# Makes libNAME.so from objects that a static library has already compiled. Before version 1, a new
# minor version may change the ABI.
function(tarn_shared_library target name)
  add_library(${target} SHARED ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # Calls inside the library need not go through its symbol table.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
endfunction()
