# akin-mpi, wherever MPI is installed. Nothing else links it.
find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_executable(akin-mpi mpi/main.c)
  target_link_libraries(akin-mpi PRIVATE akin_cli MPI::MPI_C)
endif()
