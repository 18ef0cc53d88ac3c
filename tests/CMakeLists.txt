# Each test_*.c is one cmocka program. The target `tests` builds them all, and ctest runs them.

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS *.c)
list(FILTER support_sources EXCLUDE REGEX "/test_[^/]*$")
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC akin_internals PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
  AKIN_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" AKIN_PROGRAM="$<TARGET_FILE:akin>")

add_custom_target(tests)
add_dependencies(tests akin)
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  # GLib's own allocator would hide leaks from the sanitizer.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT G_SLICE=always-malloc)
endforeach()

if(TARGET akin-mpi)
  add_executable(akin-mpi-mortal ../mpi/main.c mpi/mortal.c)
  set_target_properties(akin-mpi-mortal PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(akin-mpi-mortal PRIVATE akin_cli MPI::MPI_C)
  add_dependencies(test_mpi akin-mpi akin-mpi-mortal)
endif()
