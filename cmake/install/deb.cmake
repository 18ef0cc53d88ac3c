# The Debian packages: akin, and akin-mpi apart, so that only its users need MPI.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The akin authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds source code that is alike")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_layout.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_AKIN_PACKAGE_NAME akin)
# What akin opens as it runs. dpkg-shlibdeps adds what it links.
set(CPACK_DEBIAN_AKIN_PACKAGE_DEPENDS "libopenblas0, libmicrohttpd12, wordnet-base")
set(CPACK_DEBIAN_AKIN_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_AKIN_DESCRIPTION "\
akin says which submissions of a course may be copies, lists the duplicated
code in a repository, and checks a port from one language to another. It works
offline. This package has the program, its models and the C library.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME akin-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "akin (= ${PROJECT_VERSION}), mpi-default-bin")
set(CPACK_DEBIAN_MPI_DESCRIPTION "akin-mpi spreads one run of akin over many machines.")

include(CPack)
