# An ordinary build only compiles the fuzzers, for the warnings and the linters. `run` links them.
option(TORUS_FUZZ "Link the fuzzers, which takes clang and libFuzzer" OFF)
if(NOT TORUS_FUZZ AND NOT TORUS_WERROR)
  return()
endif()

add_library(torus_fuzz_harness STATIC harness.c mock_tools.c round_trip.c)
target_link_libraries(torus_fuzz_harness PUBLIC torus_flow)
target_compile_definitions(torus_fuzz_harness
  PUBLIC SEEDS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# Builds fuzz_<name>.c. A call of a function under WRAP goes to __wrap_<function> instead.
function(torus_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "SOURCES;LINK;WRAP")
  if(TORUS_FUZZ)
    add_executable(fuzz_${name} fuzz_${name}.c ${_SOURCES})
    list(TRANSFORM _WRAP PREPEND LINKER:--wrap=)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${_WRAP})
  else()
    add_library(fuzz_${name} OBJECT fuzz_${name}.c ${_SOURCES})
    set_target_properties(fuzz_${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${_LINK} torus_fuzz_harness)
endfunction()

set(tools tool_run tool_hash_output flow_prepare)
torus_fuzzer(values)
torus_fuzzer(settings_file)
torus_fuzzer(command_line LINK torus_commands
             WRAP run_simulation run_seeds run_route sweep_run synth_run export_ip recordings_diff
                  dump_diff)
torus_fuzzer(trace LINK torus_hosts)
torus_fuzzer(flows LINK torus_hosts)
torus_fuzzer(goal LINK torus_hosts)
torus_fuzzer(map LINK torus_hosts)
torus_fuzzer(recording LINK torus_record PkgConfig::ZSTD)
torus_fuzzer(dump LINK torus_dump)
torus_fuzzer(file_list)
torus_fuzzer(liberty LINK torus_synth)
torus_fuzzer(liberty_function)
torus_fuzzer(netlist SOURCES json_mutator.c LINK torus_synth WRAP ${tools})
torus_fuzzer(timing_log LINK torus_synth WRAP ${tools})
torus_fuzzer(tool_errors LINK torus_verilator WRAP ${tools})
torus_fuzzer(plain_verilog LINK torus_export WRAP ${tools})
torus_fuzzer(template LINK torus_export WRAP path_installed)
torus_fuzzer(cache_entry)

# Whatever the program is made of. An ordinary build compiles these too, and so keeps them fitting.
get_target_property(program_sources torus_cli SOURCES)
list(TRANSFORM program_sources PREPEND ${PROJECT_SOURCE_DIR}/cli/)
target_sources(fuzz_command_line PRIVATE ${program_sources})
target_compile_definitions(fuzz_command_line PRIVATE main=torus_main)
