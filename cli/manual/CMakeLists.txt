# The man page and the shells' completions: each NAME.in, filled from the tables of verbs and options.

add_executable(akin-manual main.c man.c shells.c values.c)
target_include_directories(akin-manual PRIVATE ..)
target_link_libraries(akin-manual PRIVATE akin_cli)

string(TIMESTAMP date %Y-%m-%d UTC)
set(pages akin.1 akin.bash akin.zsh akin.fish)
foreach(page IN LISTS pages)
  configure_file(${page}.in ${page}.in @ONLY)
  add_custom_command(OUTPUT ${page} DEPENDS akin-manual ${CMAKE_CURRENT_BINARY_DIR}/${page}.in
    COMMAND akin-manual ${page} VERBATIM)
endforeach()
add_custom_target(manual ALL DEPENDS ${pages})
