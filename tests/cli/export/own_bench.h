/* The test bench of the export in the folder "ip", with torus_checker and with a dump. Each passes,
 * and fails in the same cycle and at the same pin once a fault is planted. */
#ifndef TORUS_TESTS_CLI_EXPORT_OWN_BENCH_H
#define TORUS_TESTS_CLI_EXPORT_OWN_BENCH_H

#include "tests/cli/export/ip_folder.h"

#define ICARUS                                                                                     \
    "iverilog -g2005 -L checker -m torus_checker -o bench.vvp verilog/torus_node.v "               \
    "checker/torus_checker.sv "

void expect_checks_in_icarus(void);

/* It edits the SystemVerilog. */
void expect_checks_in_verilator(int nodes);

#endif
