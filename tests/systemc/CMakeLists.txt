pkg_check_modules(SYSTEMC QUIET systemc)
if(NOT SYSTEMC_FOUND OR NOT VERILATOR)
  message(WARNING "Without SystemC and Verilator, the SystemC modules are not tested.")
  return()
endif()

# SystemC elaborates once in a process, so one program holds every netlist, and a case is a run.
# The runs are short, so the time goes into compiling.
add_compile_options(-O0)
add_executable(test_systemc test_systemc.cpp)
target_compile_options(test_systemc PRIVATE -Wall -Wextra -Wconversion
                       $<$<BOOL:${TORUS_WERROR}>:-Werror>)
target_link_libraries(test_systemc PRIVATE torus_program torus_sim)
torus_use_systemc(test_systemc RTL)

foreach(case rtl_nodes model_nodes mixed_nodes slow_hosts tlm_sockets tlm_order tlm_failure
             refusals)
  torus_add_run(systemc_${case} test_systemc ${case})
endforeach()
