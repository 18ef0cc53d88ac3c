pkg_check_modules(INDEX REQUIRED IMPORTED_TARGET sqlite3>=3.35 libxml-2.0)
target_link_libraries(libakin PRIVATE PkgConfig::INDEX stemmer)
