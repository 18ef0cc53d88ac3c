# Each NAME.c is one program, bench-NAME. The target `benchmarks` builds them all.

add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS bench_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE akin_internals)
  add_dependencies(benchmarks bench-${name})
endforeach()
