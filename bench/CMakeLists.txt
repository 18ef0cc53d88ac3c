# Each NAME.c is one program, bench-NAME. The target `benchmarks` builds them all.

add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS bench_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE akin_internals)
  add_dependencies(benchmarks bench-${name})
endforeach()

# This one uses the library as others do: the shared one, through its public headers.
set_property(TARGET bench-library PROPERTY LINK_LIBRARIES akin_shared akin_flags PkgConfig::GLIB)
target_include_directories(bench-library PRIVATE ${PROJECT_SOURCE_DIR}/include)
