# embed(NAME FILE) puts a file's bytes, and a NUL, into the library as `const char NAME[]`, with
# `const size_t NAME_size`. Run as a script, this file writes that source.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${FILE} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(WRITE ${OUTPUT} "#include <stddef.h>
const char ${NAME}[] = \"${bytes}\";
const size_t ${NAME}_size = sizeof ${NAME} - 1;
")
  return()
endif()

function(embed name file)
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  add_custom_command(OUTPUT ${output} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFILE=${file} -DOUTPUT=${output} -P ${script})
  target_sources(libakin PRIVATE ${output})
endfunction()
