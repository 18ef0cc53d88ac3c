# A hash of all that goes into the library, so that a cache serves only the build that wrote it.
# This file is also the script that writes it.
if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS ${list} inputs ENCODING UTF-8)
  foreach(input IN LISTS inputs)
    file(SHA256 ${input} hash)
    string(SHA256 stamp "${stamp}${hash}")
  endforeach()
  file(WRITE ${output} "const char build_stamp[] = \"${stamp}\";\n")
  return()
endif()

file(GLOB_RECURSE stamped CONFIGURE_DEPENDS src/*.c src/*.h include/*.h languages/*.ini)
list(APPEND stamped ${PROJECT_SOURCE_DIR}/grammars/package-lock.json)
list(JOIN stamped "\n" stamped_lines)
set(stamp ${PROJECT_BINARY_DIR}/stamp)
file(CONFIGURE OUTPUT ${stamp}.txt CONTENT "${stamped_lines}\n" @ONLY)
add_custom_command(OUTPUT ${stamp}.c
  COMMAND ${CMAKE_COMMAND} -Dlist=${stamp}.txt -Doutput=${stamp}.c -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${stamped} ${stamp}.txt VERBATIM)
target_sources(libakin PRIVATE ${stamp}.c)
