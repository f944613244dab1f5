add_library(torus_export STATIC bundle.c export.c module_names.c plain_verilog.c register_map.c
                                templates.c)
target_link_libraries(torus_export PUBLIC torus_flow)

set(templates
    example/torus_boot.v example/torus_network.v example/torus_tb.v example/test_torus.py
    example/torus_axis_network.v example/torus_axis_tb.v example/torus_first_frame.v
    checker/torus_checker.sv checker/torus_checker_bind.sv formal/torus_link_properties.sv
    software/torus_driver.c software/torus_driver.h axis/torus_axis_node.sdc
    axis/torus_apb_bridge.v axis/torus_async_fifo.v axis/torus_axis_channel.v
    axis/torus_axis_grants.v axis/torus_axis_input.v axis/torus_axis_node.v
    axis/torus_axis_output.v axis/torus_axis_receiver.v axis/torus_axis_regs.v
    axis/torus_axis_sender.v axis/torus_dual_clock_ram.v axis/torus_host_reset.v
    axis/torus_packet_buffer.v axis/torus_packet_merge.v axis/torus_synchronizer.v)
torus_share(export ${templates})
foreach(name README.md torus.core)
  configure_file(${name}.in ${TORUS_SHARE}/export/${name} COPYONLY)
endforeach()

list(JOIN templates "\", \"" quoted)
set_source_files_properties(export.c PROPERTIES COMPILE_DEFINITIONS "TEMPLATES=\"${quoted}\"")
