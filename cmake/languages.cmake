# Builds the tree-sitter runtime and each grammar that a file in languages/ names, and writes the
# table (${language_table}) that embeds those files in the library. A scanner with a known fault
# is compiled from a copy, which its patch in grammars/patches/ mends.

set(packages ${PROJECT_SOURCE_DIR}/grammars/node_modules)
set(runtime ${packages}/tree-sitter/vendor/tree-sitter/lib)
if(NOT EXISTS ${runtime})
  message(FATAL_ERROR "The grammars are missing. Run `make`, which fetches them.")
endif()

function(mend source patch patched)
  add_custom_command(OUTPUT ${patched} DEPENDS ${source} ${patch} VERBATIM
    COMMAND patch -s -N -F 0 -o ${patched} ${source} ${patch})
endfunction()

# lib.c includes the other files of the runtime, and takes the patched one that lies beside it.
set(unity ${PROJECT_BINARY_DIR}/tree-sitter/lib.c)
set(stack ${PROJECT_BINARY_DIR}/tree-sitter/stack.c)
configure_file(${runtime}/src/lib.c ${unity} COPYONLY)
mend(${runtime}/src/stack.c ${PROJECT_SOURCE_DIR}/grammars/patches/stack.patch ${stack})
add_library(grammars STATIC ${unity} ${stack})
set_source_files_properties(${stack} PROPERTIES HEADER_FILE_ONLY ON)
target_include_directories(grammars SYSTEM PUBLIC ${runtime}/include)
set_source_files_properties(${unity} PROPERTIES
  INCLUDE_DIRECTORIES ${runtime}/src OBJECT_DEPENDS ${stack})
target_compile_options(grammars PRIVATE -w)

file(GLOB language_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*.ini)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${language_files})
foreach(path IN LISTS language_files)
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  set(entry_point NULL)
  if(text MATCHES "\ngrammar *= *([^ \n]+) +([a-z_]+)")
    set(folder ${packages}/${CMAKE_MATCH_1}/src)
    set(entry_point ${CMAKE_MATCH_2})
    file(GLOB sources ${folder}/parser.c ${folder}/scanner.c)
    file(GLOB patch CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/grammars/patches/${name}.patch)
    if(patch)
      set(patched ${PROJECT_BINARY_DIR}/${name}_scanner.c)
      mend(${folder}/scanner.c ${patch} ${patched})
      set(sources ${folder}/parser.c ${patched})
    endif()
    target_sources(grammars PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES ${folder})
    string(APPEND declarations "const TSLanguage *${entry_point}(void);\n")
  endif()
  escape_for_c(bytes "${text}")
  string(APPEND entries "    {\"${name}\", ${entry_point}, \"${bytes}\"},\n")
endforeach()

set(language_table ${PROJECT_BINARY_DIR}/language_table.c)
file(CONFIGURE OUTPUT ${language_table} @ONLY CONTENT [[
#include "syntax/language.h"
@declarations@
const language_source language_sources[] = {
@entries@};
const size_t language_source_count = sizeof language_sources / sizeof *language_sources;
]])
