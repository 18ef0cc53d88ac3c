# It reads API documentation. libarchive loads libxml2 already, so akin starts no slower.
pkg_check_modules(LIBXML REQUIRED IMPORTED_TARGET libxml-2.0)
target_link_libraries(libakin PRIVATE PkgConfig::LIBXML)
