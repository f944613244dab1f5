/* torus_checker in an export of a small router, and `torus diff` on the dumps of the same runs. */
#include <stdlib.h>

#include "tests/cli/export/ip_folder.h"
#include "tests/tb/dump/bench_dump.h"

#define ICARUS                                                                                     \
    "iverilog -g2005 -L checker -m torus_checker -o bench.vvp verilog/torus_node.v "               \
    "checker/torus_checker.sv "

static int export_noc(void **state)
{
    enter_scratch(state);
    torus(TORUS_OK, "export ip --preset noc");
    return 0;
}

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
    "    if ($test$plusargs(\"stuck\")) force `NODE.link_data_o[33] = 1'b1;\n"
    "    if ($test$plusargs(\"x\"))     force `NODE.link_valid_o = 6'bx;\n"
    "    if ($test$plusargs(\"open\"))  force `NODE.link_refund_i = 48'bz;\n"
    "  end\n"
    "endmodule\n";

TEST(in_icarus_the_checker_and_the_dump_name_the_same_cycle_and_pin)
{
    put_file("ip/faults.v", faults);
    shell_passes("ip", ICARUS
                 "-DTORUS_CHECK -s torus_tb -Ptorus_tb.SizeY=1 -s faults faults.v example/*.v");
    const char *output = shell_passes("ip", "vvp bench.vvp -fst +dump=wave.fst");
    assert_contains(output, "PASS");
    assert_contains(output, "g_node[1].u_checker: checked ");
    assert_json_has(torus(TORUS_OK, "diff ip/wave.fst --preset noc --json").out, "{'nodes': 2}");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +stuck", TORUS_MISMATCH,
                        "cycle 89, torus_tb.u_network.g_node[1].u_checker, link_data_o[X+]");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +x", TORUS_MISMATCH,
                        "g_node[1].u_checker, link_valid_o[X+]");
    expect_same_failure("vvp bench.vvp +dump=wave.vcd +open", TORUS_BAD_INPUT, "link_refund_i[X+]");
}

/* Wires of the ports' names, a router and a checker; each line of stimulus.txt drives one cycle. */
static void write_player(const struct bench_run *run, const char *checker_parameters)
{
    FILE *file = fopen("ip/player.sv", "w");
    int bits = 0;
    fputs("module tb;\n  reg clk_i = 0;\n", file);
    for (int signal = 0; signal < CLOCK; signal++) {
        struct node_signal port = node_signal(&run->hardware, signal);
        fprintf(file, "  %s [%d:0] %s;\n", signal < FIRST_OUTPUT ? "reg" : "wire", port.width - 1,
                port.name);
        bits += signal < FIRST_OUTPUT ? port.width : 0;
    }
    fprintf(
        file,
        "  torus_node u_node (.*);\n  torus_checker %s u_checker (.*);\n  reg [%d:0] lines[0:%d];\n"
        "  initial begin\n    $readmemb(\"stimulus.txt\", lines);\n    foreach (lines[i]) begin\n  "
        "    {",
        checker_parameters, bits - 1, RUN_EDGES - 1);
    for (int signal = 0; signal < FIRST_OUTPUT; signal++)
        fprintf(file, "%s%s", signal ? ", " : "", node_signal(&run->hardware, signal).name);
    fputs("} = lines[i];\n      #5 clk_i = 1;\n      #5 clk_i = 0;\n    end\n  end\nendmodule\n",
          file);
    assert_int_equal(fclose(file), 0);
    shell_passes("ip", ICARUS "-g2012 player.sv");
}

static void write_stimulus(const struct bench_run *run)
{
    FILE *file = fopen("ip/stimulus.txt", "w");
    for (const struct sample *sample = run->samples; sample < run->samples + RUN_EDGES; sample++)
        for (int signal = 0; signal < FIRST_OUTPUT; signal++)
            fprintf(file, "%s%c", sample_digits(&run->hardware, sample, signal),
                    signal + 1 < FIRST_OUTPUT ? '_' : '\n');
    assert_int_equal(fclose(file), 0);
}

static void expect_x_to_be_ignored(const char *router)
{
    write_player(bench_run(router, 0, ORDERLY), "");
    for (uint64_t seed = 1; seed <= 2; seed++) {
        struct bench_run *run = bench_run(router, seed, ORDERLY);
        bench_run_blur(run);
        write_stimulus(run);
        assert_contains(shell_passes("ip", "vvp bench.vvp"),
                        label_of("checked %d cycles", RUN_EDGES - 1).text);
    }
}

TEST(x_on_an_ignored_input_reaches_no_output_of_the_rtl)
{
    expect_x_to_be_ignored("preset=noc");
    folder_remove("ip");
    torus(TORUS_OK, "export ip --link reliable --link-bytes 4 --dynamic-vcs 1 --inject-fifos 1 "
                    "--receive-fifos 1");
    expect_x_to_be_ignored(
        "link=reliable link_bytes=4 dynamic_vcs=1 inject_fifos=1 receive_fifos=1");
}

TEST(a_checker_that_cannot_work_says_so)
{
    struct bench_run *run = bench_run("preset=noc", 1, ORDERLY);
    run->samples[0].inputs.rst = 0;
    write_stimulus(run);
    write_player(run, "");
    assert_contains(shell_passes("ip", "vvp bench.vvp"), "NOT CHECKED: tb.u_checker");
    write_player(run, "#(.Transfers(9))");
    assert_contains(shell_fails("ip", "vvp bench.vvp"),
                    "tb.u_checker: no router can be built with this transfers");
}

/* One node and one file of C++ are compiled soonest. */
TEST(in_verilator_the_checker_and_the_dump_name_the_same_cycle_and_pin)
{
    edit_file("ip/torus_receive.sv", "valid_o <= fetched_q;",
              "valid_o <= fetched_q && !$test$plusargs(\"fault\");");
    shell_passes(
        "ip",
        "verilator --binary -fno-const-bit-op-tree --trace --trace-depth 3 -GSizeX=1 -GSizeY=1 "
        "-MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0' --top-module torus_tb -F "
        "torus.f "
        "example/*.v checker/*.sv \"$PWD\"/checker/libtorus_checker.so");
    assert_contains(shell_passes("ip", "obj_dir/Vtorus_tb +dump=wave.vcd"),
                    "u_node.u_checker: checked ");
    assert_json_has(torus(TORUS_OK, "diff ip/wave.vcd --json").out, "{'nodes': 1, 'packets': 2}");
    expect_same_failure("obj_dir/Vtorus_tb +dump=wave.vcd +fault", TORUS_MISMATCH,
                        "receive_valid_o[FIFO 0]");
}

TEST(the_cocotb_example_passes_and_fails_on_a_planted_fault)
{
    if (!getenv("COCOTB_PYTHON")) {
        print_message("Set COCOTB_PYTHON to a Python with cocotb 2.0 to run this test.\n");
        skip();
    }
    const char *command = "\"$COCOTB_PYTHON\" example/test_torus.py";
    assert_contains(shell_passes("ip", command), "g_node[3].u_checker: checked ");
    edit_file("ip/example/torus_network.v", "assign booted_o = &booted;",
              "assign booted_o = &booted;\n  initial #300 force g_node[2].u_node.error_o = 1;");
    assert_contains(shell_fails("ip", command), "torus_network.g_node[2].u_checker, error_o");
}

#define EXPORT_TEST(name) cmocka_unit_test_setup_teardown(name, export_noc, leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXPORT_TEST(in_icarus_the_checker_and_the_dump_name_the_same_cycle_and_pin),
        EXPORT_TEST(x_on_an_ignored_input_reaches_no_output_of_the_rtl),
        EXPORT_TEST(a_checker_that_cannot_work_says_so),
        EXPORT_TEST(in_verilator_the_checker_and_the_dump_name_the_same_cycle_and_pin),
        EXPORT_TEST(the_cocotb_example_passes_and_fails_on_a_planted_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
