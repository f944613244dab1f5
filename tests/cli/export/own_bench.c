#include "tests/cli/export/own_bench.h"

#include "util/text.h"

/* The instances differ, so the titles are compared without them. */
static void expect_same_failure(const char *command, int status, const char *signal)
{
    const char *title = strstr(shell_fails("ip", command),
                               status == TORUS_MISMATCH ? "MISMATCH at" : "BENCH FAULT at");
    assert_non_null(title);
    struct phrase live = phrase_of("%.*s", (int)strcspn(title, "\n"), title);
    assert_contains(live.text, signal);
    const char *dumped = torus(status, "diff ip/wave.vcd --config ip/torus.ini").out;
    assert_memory_equal(dumped, live.text, (size_t)(strstr(live.text, ".u_") - live.text));
    assert_contains(
        dumped, phrase_of("u_node%s\n", strstr(live.text, "u_checker") + strlen("u_checker")).text);
}

/* A router's wrong data is its neighbour's input at the same edge, and the neighbour's name is
 * lower. */
static const char faults[] =
    "`define NODE torus_tb.u_network.g_node[1].u_node\n"
    "module faults;\n"
    "  initial #903 begin\n"
    "    if ($test$plusargs(\"stuck\")) force `NODE.link_data_o[1] = 1'b1;\n"
    "    if ($test$plusargs(\"x\"))     force `NODE.link_valid_o = 6'bx;\n"
    "    if ($test$plusargs(\"open\"))  force `NODE.reg_write_i = 1'bz;\n"
    "  end\n"
    "endmodule\n";

void expect_checks_in_icarus(void)
{
    put_file("ip/faults.v", faults);
    shell_passes("ip", ICARUS
                 "-DTORUS_CHECK -s torus_tb -Ptorus_tb.SizeY=1 -s faults faults.v example/*.v");
    const char *output = shell_passes("ip", "vvp bench.vvp -fst +dump=wave.fst");
    assert_contains(output, "PASS");
    assert_contains(output, "g_node[1].u_checker: checked ");
    assert_json_has(torus(TORUS_OK, "diff ip/wave.fst --config ip/torus.ini --json").out,
                    "{'nodes': 2}");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +stuck", TORUS_MISMATCH,
                        "g_node[1].u_checker, link_data_o[X+]");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +x", TORUS_MISMATCH,
                        "cycle 89, torus_tb.u_network.g_node[1].u_checker, link_valid_o[X+]");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +open", TORUS_BAD_INPUT, "reg_write_i");
}

/* The dump has the parameters, so `torus diff` needs no settings. */
void expect_checks_in_verilator(int nodes)
{
    edit_file("ip/torus_receive.sv", "valid_o <= fetched_q;",
              "valid_o <= fetched_q && !$test$plusargs(\"fault\");");
    shell_passes("ip", phrase_of("verilator --binary -fno-const-bit-op-tree --trace --trace-depth "
                                 "3 -GSizeX=%d -GSizeY=1 "
                                 "-MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0' "
                                 "--top-module torus_tb -F torus.f "
                                 "example/*.v checker/*.sv \"$PWD\"/checker/libtorus_checker.so",
                                 nodes)
                           .text);
    assert_contains(shell_passes("ip", "obj_dir/Vtorus_tb +dump=wave.vcd"),
                    "u_node.u_checker: checked ");
    const char *results = torus(TORUS_OK, "diff ip/wave.vcd --json").out;
    assert_int_equal(json_figure(results, "nodes"), nodes);
    assert_true(json_figure(results, "packets") >= 2 * nodes * nodes);
    expect_same_failure("obj_dir/Vtorus_tb +dump=wave.vcd +fault", TORUS_MISMATCH,
                        "receive_valid_o[FIFO ");
}
