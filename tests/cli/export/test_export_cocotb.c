/* The cocotb example of an export. COCOTB_PYTHON names a Python that has cocotb 2.0. */
#include <stdlib.h>

#include "tests/cli/export/ip_folder.h"

TEST(the_example_passes_and_its_checkers_stop_a_planted_fault)
{
    const char *command = "\"$COCOTB_PYTHON\" example/test_torus.py";
    torus(TORUS_OK, "export ip --preset noc");
    assert_contains(shell_passes("ip", command), "g_node[3].u_checker: checked ");
    edit_file("ip/example/torus_network.v", "assign booted_o = &booted;",
              "assign booted_o = &booted;\n  initial #300 force g_node[2].u_node.error_o = 1;");
    assert_contains(shell_fails("ip", command), "torus_network.g_node[2].u_checker, error_o");
}

int main(void)
{
    if (!getenv("COCOTB_PYTHON")) {
        puts("Skipped, as COCOTB_PYTHON is not set");
        return 0;
    }
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_example_passes_and_its_checkers_stop_a_planted_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
