/* torus_checker in an export of a small router, and `torus diff` on the dumps of the same runs. */
#include "tests/cli/export/own_bench.h"
#include "tests/tb/dump/bench_dump.h"

/* The benches are rings, so further ports would only be compiled. */
#define EXPORT_RING "export ip --preset noc --dimensions 1"

TEST(in_icarus_the_checker_and_the_dump_name_the_same_cycle_and_pin)
{
    torus(TORUS_OK, EXPORT_RING);
    expect_checks_in_icarus();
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
    torus(TORUS_OK, "export ip --preset noc");
    expect_x_to_be_ignored("preset=noc");
    folder_remove("ip");
    torus(TORUS_OK, "export ip --link reliable --link-bytes 4 --dynamic-vcs 1 --inject-fifos 1 "
                    "--receive-fifos 1");
    expect_x_to_be_ignored(
        "link=reliable link_bytes=4 dynamic_vcs=1 inject_fifos=1 receive_fifos=1");
}

TEST(a_checker_that_cannot_work_says_so)
{
    torus(TORUS_OK, EXPORT_RING);
    struct bench_run *run = bench_run("preset=noc dimensions=1", 1, ORDERLY);
    run->samples[0].inputs.rst = 0;
    write_stimulus(run);
    write_player(run, "");
    assert_contains(shell_fails("ip", "vvp bench.vvp"), "NOT CHECKED: tb.u_checker");
    write_player(run, "#(.Transfers(9))");
    assert_contains(shell_fails("ip", "vvp bench.vvp"),
                    "tb.u_checker: no router can be built with this transfers");
}

/* One node is compiled soonest. */
TEST(in_verilator_the_checker_and_the_dump_name_the_same_cycle_and_pin)
{
    torus(TORUS_OK, EXPORT_RING);
    expect_checks_in_verilator(1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(in_icarus_the_checker_and_the_dump_name_the_same_cycle_and_pin),
        SCRATCH_TEST(x_on_an_ignored_input_reaches_no_output_of_the_rtl),
        SCRATCH_TEST(a_checker_that_cannot_work_says_so),
        SCRATCH_TEST(in_verilator_the_checker_and_the_dump_name_the_same_cycle_and_pin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
