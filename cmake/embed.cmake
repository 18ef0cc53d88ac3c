# embed(NAME FILE...) puts the files' text, and a NUL, into the library as `const char NAME[]`, with
# `const size_t NAME_size`. Run as a script, this file writes that source.
#
# JavaScript modules lose their `import` and `export` and share one scope. So their top-level names
# must differ, and only the last may use another module while it loads.

function(escape_for_c out text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${out} "${bytes}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(path IN LISTS FILES)
    file(READ ${path} text)
    if(path MATCHES "\\.js$")
      string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
      string(REPLACE "\nexport " "\n" text "${text}")
    endif()
    string(APPEND joined "${text}")
  endforeach()
  escape_for_c(bytes "${joined}")
  file(WRITE ${OUTPUT} "#include <stddef.h>
const char ${NAME}[] = \"${bytes}\";
const size_t ${NAME}_size = sizeof ${NAME} - 1;
")
  return()
endif()

function(embed name)
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script})
  target_sources(libakin PRIVATE ${output})
endfunction()
