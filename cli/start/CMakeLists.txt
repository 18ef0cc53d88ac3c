# How the program starts on Linux.

# Loading libraries would be two thirds of a small run, which calls few of them.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  enable_language(ASM)
  set(delayed ${linked_libraries})
  list(REMOVE_ITEM delayed ${GLIB_LINK_LIBRARIES})
  add_custom_command(OUTPUT calls.inc DEPENDS libakin list-calls VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/list-calls calls.inc $<TARGET_FILE:libakin> ${delayed})
  add_library(delayed_calls OBJECT delayed.c stubs.S calls.inc)
  set_property(SOURCE stubs.S PROPERTY OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/calls.inc)
  target_include_directories(delayed_calls PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(delayed_calls INTERFACE ${CMAKE_DL_LIBS})
  target_link_options(delayed_calls INTERFACE LINKER:--as-needed)
  target_link_libraries(akin PRIVATE delayed_calls)
endif()

add_executable(akin-launcher EXCLUDE_FROM_ALL launcher.c)
target_link_libraries(akin-launcher PRIVATE akin_flags -static -s)
