# Run as a script. Writes OUTPUT, a C file with the embedded_file table NAME of all files that match PATTERN.
cmake_minimum_required(VERSION 4.4)

# Appends to `arrays` a C array of the file's bytes, and sets `result` to a tarn_bytes for it.
function(embed_bytes path symbol result)
  string(APPEND arrays "static const uint8_t ${symbol}[] = {\n#embed \"${path}\"\n};\n")
  set(${result} "{${symbol}, sizeof ${symbol}}")
  return(PROPAGATE arrays ${result})
endfunction()

file(GLOB paths LIST_DIRECTORIES false "${PATTERN}")
set(index 0)
foreach(path IN LISTS paths)
  cmake_path(GET path FILENAME name)
  file(SHA256 "${path}" hash)
  string(SUBSTRING "${hash}" 0 16 version)
  # The raw format holds no names, and refuses the default encoding for them.
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.${name}.gz" PATHS "${path}" FORMAT raw ENCODING OEM
       COMPRESSION GZip COMPRESSION_LEVEL 9)
  embed_bytes("${path}" plain_${index} plain)
  embed_bytes("${OUTPUT}.${name}.gz" gzipped_${index} gzipped)
  string(APPEND rows "  {\"${name}\", \"${version}\", ${plain}, ${gzipped}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"embedded.h\"\n${arrays}const embedded_file ${NAME}[] = {\n${rows}  {}};\n")
