# Embeds the pages' scripts and style sheets in the library.

file(GLOB page_files CONFIGURE_DEPENDS web/src/*.js web/style/*.css web/label/*)
set(page_assets ${PROJECT_BINARY_DIR}/page_assets.c)
add_custom_command(OUTPUT ${page_assets}
  COMMAND ${CMAKE_COMMAND} -DWEB=${PROJECT_SOURCE_DIR}/web -DOUTPUT=${page_assets}
          -P ${PROJECT_SOURCE_DIR}/cmake/bundle.cmake
  DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/bundle.cmake
  VERBATIM)
target_sources(libakin PRIVATE ${page_assets})
