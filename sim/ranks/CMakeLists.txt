add_library(torus_ranks STATIC ranks.c)
target_link_libraries(torus_ranks PUBLIC torus_util)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_library(torus_mpi MODULE mpi_module.c)
  target_link_libraries(torus_mpi PRIVATE torus_util MPI::MPI_C)
  set_target_properties(torus_mpi PROPERTIES PREFIX "" OUTPUT_NAME torus-mpi)
endif()
