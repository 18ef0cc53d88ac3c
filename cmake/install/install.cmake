# What an installation holds. No file names the prefix, so any will do, and it may be moved.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME akin)
install(TARGETS akin)
if(TARGET akin-mpi)
  install(TARGETS akin-mpi COMPONENT mpi)
endif()
install(DIRECTORY models/ DESTINATION ${CMAKE_INSTALL_DATADIR}/akin
  FILES_MATCHING PATTERN *.model PATTERN *.knowledge)

set(manual ${PROJECT_BINARY_DIR}/cli/manual)
install(FILES ${manual}/akin.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/akin.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME akin)
install(FILES ${manual}/akin.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _akin)
install(FILES ${manual}/akin.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md LICENSE NOTICE.md src/base/english.notice TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

install(DIRECTORY include/akin TYPE INCLUDE)
install(TARGETS akin_shared akin_static EXPORT akin)
install(EXPORT akin NAMESPACE akin:: FILE akinConfig.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/akin)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(akinConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/akinConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/akin)

file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN link_flags " " private_libraries)
file(CONFIGURE OUTPUT akin.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@headers@

Name: akin
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -lakin
Libs.private: @private_libraries@
]])
install(FILES ${PROJECT_BINARY_DIR}/akin.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
