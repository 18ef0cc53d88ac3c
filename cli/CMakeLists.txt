# All of the command line but its `main`.
file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(akin_cli OBJECT ${cli_sources})
target_link_libraries(akin_cli PUBLIC libakin akin_flags PkgConfig::GLIB)
if(NOT AKIN_SANITIZE)
  # Parsing is mostly small allocations, and this allocator saves an eighth of a whole run.
  find_package(mimalloc REQUIRED)
  target_link_libraries(akin_cli PUBLIC mimalloc)
  target_compile_definitions(akin_cli PUBLIC AKIN_MIMALLOC)
endif()

add_executable(akin main.c)
set_target_properties(akin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(akin PRIVATE akin_cli)

if(NOT AKIN_SANITIZE)
  add_subdirectory(manual)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_subdirectory(start)
  endif()
endif()
