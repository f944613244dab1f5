/* Commands in an exported folder, as its user would type them. */
#ifndef TORUS_TESTS_CLI_EXPORT_IP_FOLDER_H
#define TORUS_TESTS_CLI_EXPORT_IP_FOLDER_H

#include "tests/support/runs.h"

#define COMPILE_BENCH "iverilog -g2005 -s torus_tb -o bench.vvp verilog/torus_node.v example/*.v "

/* Each gives all that the command printed, valid until the next text_of(). */
const char *shell_passes(const char *folder, const char *command);
const char *shell_fails(const char *folder, const char *command);

/* Runs each line of the `sh` blocks of the folder's README.md. The test bench must print PASS, and
 * the other tools nothing. */
void expect_readme_works(const char *folder);

#endif
