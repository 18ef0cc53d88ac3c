# The shared and the static library that users link, in build/lib. Both are made of one object, in
# which every name but those of the public API is local.

set(public_object ${PROJECT_BINARY_DIR}/akin.o)
set(objects $<TARGET_OBJECTS:libakin> $<TARGET_OBJECTS:grammars>)
if(APPLE)
  set(hide -exported_symbol _akin_*)
else()
  set(hide COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=akin_* ${public_object})
endif()
add_custom_command(OUTPUT ${public_object} DEPENDS libakin grammars VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_LINKER} -r -o ${public_object} ${objects} ${hide})
add_custom_target(public_object DEPENDS ${public_object})

list(TRANSFORM linked_libraries REPLACE "^.*/lib(.+)\\.[a-z]+$" "-l\\1" OUTPUT_VARIABLE link_flags)
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flag)
list(APPEND link_flags -lm -lpthread ${dl_flag})
list(TRANSFORM linked_libraries REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
list(TRANSFORM folders PREPEND -L)
list(PREPEND link_flags ${folders})

add_library(akin_shared SHARED ${public_object})
add_library(akin_static STATIC ${public_object})
foreach(target akin_shared akin_static)
  add_dependencies(${target} public_object)
  target_link_libraries(${target} PRIVATE ${link_flags})
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME akin LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY lib LIBRARY_OUTPUT_DIRECTORY lib)
endforeach()
set_target_properties(akin_static PROPERTIES EXPORT_NAME static)
set_target_properties(akin_shared PROPERTIES EXPORT_NAME akin
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Where the self-contained tarball has the dependencies. Only the old tag serves theirs in turn.
  file(RELATIVE_PATH bundled ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_PREFIX}/lib/akin)
  set_property(TARGET akin_shared APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bundled})
  target_link_options(akin_shared PRIVATE LINKER:--disable-new-dtags,--as-needed,--no-undefined)
endif()
