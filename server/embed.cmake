# Run as a script. Writes OUTPUT, a C file with the embedded_file table NAME of all files that match PATTERN.

# Appends to `arrays` a C array of the file's bytes, and sets `result` to a tarn_bytes for it.
function(embed_bytes path symbol result)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  set(arrays "${arrays}static const uint8_t ${symbol}[] = {${bytes}0};\n" PARENT_SCOPE)
  set(${result} "{${symbol}, sizeof ${symbol} - 1}" PARENT_SCOPE)
endfunction()

file(GLOB paths LIST_DIRECTORIES false "${PATTERN}")
set(index 0)
foreach(path IN LISTS paths)
  get_filename_component(name "${path}" NAME)
  file(SHA256 "${path}" hash)
  string(SUBSTRING "${hash}" 0 16 version)
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${path}" FORMAT raw COMPRESSION GZip)
  embed_bytes("${path}" plain_${index} plain)
  embed_bytes("${OUTPUT}.gz" gzipped_${index} gzipped)
  string(APPEND rows "  {\"${name}\", \"${version}\", ${plain}, ${gzipped}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"embedded.h\"\n${arrays}const embedded_file ${NAME}[] = {\n${rows}  {0}};\n")
