# Only the header is used here: src/label/server.c loads the library when a site starts.
pkg_check_modules(MICROHTTPD REQUIRED libmicrohttpd>=0.9.71)
target_include_directories(libakin SYSTEM PRIVATE ${MICROHTTPD_INCLUDE_DIRS})
