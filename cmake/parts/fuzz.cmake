# Each fuzz/fuzz_*.c is one libFuzzer program. The target `fuzzers` builds them all.

option(AKIN_FUZZ "Instrument for libFuzzer; needs clang and AKIN_SANITIZE" OFF)
if(AKIN_FUZZ)
  # An empty list is NULL and a count of 0, and only clang objects to adding the two.
  target_compile_options(akin_flags INTERFACE
    -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow -gline-tables-only)

  # Of the grammars, the scanners are written by hand. Tree-sitter's assertions check what they store.
  get_target_property(parsers grammars SOURCES)
  set(scanners ${parsers})
  list(FILTER scanners INCLUDE REGEX "scanner.c$")
  list(FILTER parsers INCLUDE REGEX "/parser.c$")
  set_property(SOURCE ${parsers} PROPERTY COMPILE_OPTIONS -O0)
  set_property(SOURCE ${scanners} PROPERTY COMPILE_OPTIONS
    ${sanitizers} -fsanitize=fuzzer-no-link -gline-tables-only -O1 -UNDEBUG)
  set_property(SOURCE ${unity} PROPERTY COMPILE_OPTIONS
    -fsanitize=address -gline-tables-only -O2 -UNDEBUG)
endif()

# Other builds have these targets only for the linter.
file(GLOB fuzz_support CONFIGURE_DEPENDS fuzz/*.c)
list(FILTER fuzz_support EXCLUDE REGEX "/fuzz_[^/]*$")
add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL ${fuzz_support})
target_link_libraries(fuzz_support PUBLIC akin_internals)
target_compile_definitions(fuzz_support PUBLIC AKIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(fuzzers)
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
