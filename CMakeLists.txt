cmake_minimum_required(VERSION 3.20)
project(akin VERSION 0.1.0 DESCRIPTION "Finds source code that is alike" LANGUAGES C)

set(AKIN_SANITIZE OFF CACHE STRING "ON for the address and undefined sanitizers, or `thread`")
option(AKIN_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_DEFAULT_SOURCE _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
add_compile_options(-fsigned-char) # As on x86, so that Arm gives the same results.

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/languages.cmake)

# What akin's own code is built with. Fused multiply-adds would make scores vary by processor.
add_library(akin_flags INTERFACE)
target_compile_options(akin_flags INTERFACE
  -Wall -Wextra -Wshadow -ffp-contract=off $<$<BOOL:${AKIN_WERROR}>:-Werror>)
if(AKIN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  if(AKIN_SANITIZE STREQUAL "thread")
    set(sanitizers -fsanitize=thread)
  endif()
  target_compile_options(akin_flags INTERFACE ${sanitizers} -g -O1 -UNDEBUG)
  target_link_options(akin_flags INTERFACE ${sanitizers})
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
# With all of its names in view. cmake/libraries.cmake makes of it the libraries that users link.
add_library(libakin STATIC ${library_sources} ${language_table})
set_target_properties(libakin PROPERTIES OUTPUT_NAME akin_internal)
target_include_directories(libakin PUBLIC include PRIVATE src)
set_property(SOURCE src/base/version.c PROPERTY COMPILE_DEFINITIONS AKIN_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/base/shipped.c PROPERTY COMPILE_DEFINITIONS
  AKIN_DATA_FOLDER="${CMAKE_INSTALL_FULL_DATADIR}/akin")
target_include_directories(libakin SYSTEM PRIVATE ${LOADED_INCLUDE_DIRS})
target_link_libraries(libakin PRIVATE
  akin_flags grammars PkgConfig::GLIB PkgConfig::LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS})
embed(english_words ${PROJECT_SOURCE_DIR}/src/base/english.txt)

# The same objects go into the program and the shared library, with calls still inlined.
foreach(target libakin grammars)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
endforeach()

# For the tests and benchmarks that look inside the library.
add_library(akin_internals INTERFACE)
target_include_directories(akin_internals INTERFACE src)
target_link_libraries(akin_internals INTERFACE
  libakin akin_flags grammars PkgConfig::GLIB PkgConfig::LIBRARIES m)

# The models are found as in an installation: see src/base/shipped.h.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/akin SYMBOLIC)

file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
enable_testing()
foreach(part IN LISTS parts)
  include(${part})
endforeach()

add_subdirectory(cli)
add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(tests EXCLUDE_FROM_ALL)

if(NOT AKIN_SANITIZE)
  include(cmake/libraries.cmake)
  include(cmake/install/install.cmake)
  include(cmake/install/deb.cmake)
endif()
