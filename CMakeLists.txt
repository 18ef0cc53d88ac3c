cmake_minimum_required(VERSION 3.20)
project(akin VERSION 0.1.0 LANGUAGES C)

option(AKIN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(AKIN_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_DEFAULT_SOURCE _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
add_compile_options(-fsigned-char) # As on x86, so that Arm gives the same results.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libarchive jansson uchardet libxxhash yaml-0.1 zlib)
pkg_check_modules(OPENBLAS REQUIRED openblas) # Not linked: see src/learn/blas.h.

include(cmake/embed.cmake)
include(cmake/languages.cmake)

# What akin's own code is built with. Fused multiply-adds would make scores vary by processor.
add_library(akin_flags INTERFACE)
target_compile_options(akin_flags INTERFACE
  -Wall -Wextra -Wshadow -ffp-contract=off $<$<BOOL:${AKIN_WERROR}>:-Werror>)
if(AKIN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(akin_flags INTERFACE ${sanitizers} -g -O1 -UNDEBUG)
  target_link_options(akin_flags INTERFACE ${sanitizers})
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(libakin STATIC ${library_sources} ${language_table})
set_target_properties(libakin PROPERTIES OUTPUT_NAME akin)
target_include_directories(libakin PUBLIC include PRIVATE src)
set_property(SOURCE src/base/version.c PROPERTY COMPILE_DEFINITIONS AKIN_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/base/shipped.c PROPERTY COMPILE_DEFINITIONS
  AKIN_DATA_FOLDER="${CMAKE_INSTALL_PREFIX}/share/akin")
target_include_directories(libakin SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIRS})
target_link_libraries(libakin PRIVATE
  akin_flags grammars PkgConfig::GLIB PkgConfig::LIBRARIES Threads::Threads csv m ${CMAKE_DL_LIBS})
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

# The program finds the model beside itself, or where it is installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/default.model ${PROJECT_BINARY_DIR}/default.model SYMBOLIC)
install(FILES models/default.model DESTINATION share/akin)

file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
enable_testing()
foreach(part IN LISTS parts)
  include(${part})
endforeach()

add_subdirectory(cli)
add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(tests EXCLUDE_FROM_ALL)
