# Finds the libraries. ${linked_libraries} is the files that libakin links, apart from the C library.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  libarchive jansson uchardet libxxhash yaml-0.1 zlib sqlite3>=3.35 libxml-2.0)

# These two have no pkg-config file.
foreach(name csv stemmer)
  find_library(${name}_library ${name} REQUIRED)
  find_path(${name}_headers NAMES ${name}.h lib${name}.h REQUIRED)
  target_link_libraries(PkgConfig::LIBRARIES INTERFACE ${${name}_library})
  target_include_directories(PkgConfig::LIBRARIES INTERFACE ${${name}_headers})
endforeach()
set(linked_libraries
  ${GLIB_LINK_LIBRARIES} ${LIBRARIES_LINK_LIBRARIES} ${csv_library} ${stemmer_library})

set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For those that lie outside the system's folders.

# Not linked: src/learn/blas.c and src/tools/label/server.c load them.
pkg_check_modules(LOADED REQUIRED openblas libmicrohttpd>=0.9.71)
if(APPLE) # Its package managers keep libraries where dlopen does not look.
  set(CMAKE_BUILD_RPATH ${LOADED_LIBRARY_DIRS})
  set(CMAKE_INSTALL_RPATH ${LOADED_LIBRARY_DIRS})
endif()
