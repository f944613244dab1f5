/* torus_axis_node in Icarus Verilog, on routers that are small enough to be quick there. */
#include "tests/cli/export/ip_folder.h"
#include "util/text.h"

#define COMPILE "iverilog -g2005 -o bench.vvp verilog/torus_node.v axis/*.v example/*.v "
#define BENCH COMPILE "-s torus_axis_tb "
#define WITH(parameter) "-Ptorus_axis_tb." parameter " "
#define RUN "&& vvp bench.vvp +longest=100 "

static int export_mini(void **state)
{
    enter_scratch(state);
    torus(TORUS_OK, "export ip --preset mini --dimensions 1");
    return 0;
}

TEST(the_first_frame_arrives_and_the_checker_watches_each_router)
{
    torus(TORUS_OK, "export square --preset mini");
    put_file("square/fault.v",
             "module fault;\n  initial #203 if ($test$plusargs(\"fault\"))\n"
             "    force torus_first_frame.u_network.g_node[1].u_node.u_node.error_o"
             " = 1;\nendmodule\n");
    const char *output = shell_passes(
        "square", COMPILE "-DTORUS_CHECK -L checker -m torus_checker -s torus_first_frame "
                          "-s fault fault.v checker/torus_checker.sv && vvp bench.vvp");
    assert_contains(output, "PASS: node 1 got the byte 42 from 000000");
    assert_contains(output, "g_node[3].u_node.u_checker: checked ");
    assert_contains(shell_fails("square", "vvp bench.vvp +fault"),
                    "g_node[1].u_node.u_checker, error_o");
}

TEST(frames_arrive_whole_on_any_clock)
{
    static const char *const runs[] = {BENCH WITH("SizeX=3") RUN
                                       "+host_period=980 +target=1 +stall=70",
                                       BENCH WITH("Interleave=1") RUN "+host_period=20 +frames=8",
                                       BENCH WITH("OneClock=1") RUN "+frames=16"};
    for (size_t at = 0; at < sizeof runs / sizeof *runs; at++)
        assert_contains(shell_passes("ip", runs[at]), "PASS");
}

TEST(two_channels_work_on_reliable_links)
{
    torus(TORUS_OK, "export two --preset mini --dimensions 1 --pipeline deep --link reliable "
                    "--priority on --link-bytes 16 --receive-fifos 2");
    assert_contains(shell_passes("two", BENCH WITH("Channels=2") RUN), "PASS");
}

TEST(the_bench_fails_on_each_planted_fault)
{
    static const char *const faults[][4] = {
        {"ip/axis/torus_axis_sender.v", "byte_q <= fields[7:0]", "byte_q < fields[7:0]",
         "wrong byte"},
        {"ip/axis/torus_axis_output.v", "!valid_q || leaves", "1'b1 || leaves", "a beat changed"},
        {"ip/axis/torus_axis_grants.v", "spare >= Batch", "spare < Batch", "time-out"},
        {"ip/axis/torus_axis_regs.v", "running_o && number", "1'b0 && number", "no pslverr"}};
    for (size_t at = 0; at < sizeof faults / sizeof *faults; at++) {
        edit_file(faults[at][0], faults[at][1], faults[at][2]);
        assert_contains(
            shell_fails("ip", BENCH WITH("OneClock=1") WITH("SizeX=1") RUN "+length=25 +stall=50"),
            faults[at][3]);
        edit_file(faults[at][0], faults[at][2], faults[at][1]);
    }
}

TEST(a_host_sets_up_the_nodes_and_may_be_reset_in_a_frame)
{
    put_file("ip/host_bench.v", text_of(SOURCE_FOLDER "/tests/cli/export/host_bench.v"));
    assert_contains(shell_passes("ip", COMPILE "-s host_bench host_bench.v && vvp bench.vvp"),
                    "PASS");
}

/* The bench of tests/mutants/interface, which has no router. */
static const char *run_alone(const char *parameters)
{
    return shell_passes(
        "ip",
        phrase_of("iverilog -g2012 -o bench.vvp -I alone alone/*.v axis/*.v example/torus_boot.v "
                  "$(printf ' -Pinterface_bench.%%s' %s) && vvp bench.vvp",
                  parameters)
            .text);
}

TEST(the_interface_alone_keeps_the_rules_and_misses_no_planted_fault)
{
    static const char *const cases[][5] = {
        /* A host's reset loses the beat on offer. */
        {"Interleave=1 OneClock=1 LinkBytes=32 ReceiveFifos=3", "ip/axis/torus_axis_output.v",
         "if (rst_i)      valid_q", "if (rst_i || !aresetn) valid_q", "FAIL: a wrong beat"},
        /* A write that has waited for the boot logic gets in before the node runs. */
        {"OneClock=1 LinkBytes=2 MaxChunks=1", "ip/axis/torus_axis_node.v",
         "SelfBoot == 0 || running", "unused_booted && 1", "FAIL: a wrong pslverr"},
        {"SelfBoot=0 Channels=2 InjectFifos=2 ReceiveFifos=2 SizeX=7 LinkBytes=8",
         "ip/axis/torus_axis_sender.v", " && got_place_i == peer_q", " && 1 == 1",
         "FAIL: data without a credit"}};
    shell_passes("ip", "cp -r '" SOURCE_FOLDER "/tests/cli/export/alone' .");
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        const char *output = run_alone(cases[at][0]);
        assert_contains(output, "PASS");
        assert_null(strstr(output, "FAIL"));
        edit_file(cases[at][1], cases[at][2], cases[at][3]);
        assert_contains(run_alone(cases[at][0]), cases[at][4]);
        edit_file(cases[at][1], cases[at][3], cases[at][2]);
    }
}

/* It elaborates each module with its defaults, which the export has changed. */
TEST(yosys_reads_the_interface_without_a_warning)
{
    assert_string_equal(shell_passes("ip", "yosys -q -p 'read_verilog axis/*.v'"), "");
}

TEST(a_second_channel_needs_the_priority_vc)
{
    assert_contains(shell_fails("ip", BENCH WITH("Channels=2")), "Channels_must_be_1");
}

TEST(the_manual_has_the_table_of_the_registers)
{
    shell_passes("ip", "grep '^| 0x' README.md >rows && grep '^| 0x' '" SOURCE_FOLDER
                       "/docs/guide/frames.md' | diff rows -");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_arrives_and_the_checker_watches_each_router),
        cmocka_unit_test(frames_arrive_whole_on_any_clock),
        cmocka_unit_test(two_channels_work_on_reliable_links),
        cmocka_unit_test(the_bench_fails_on_each_planted_fault),
        cmocka_unit_test(a_host_sets_up_the_nodes_and_may_be_reset_in_a_frame),
        cmocka_unit_test(the_interface_alone_keeps_the_rules_and_misses_no_planted_fault),
        cmocka_unit_test(yosys_reads_the_interface_without_a_warning),
        cmocka_unit_test(a_second_channel_needs_the_priority_vc),
        cmocka_unit_test(the_manual_has_the_table_of_the_registers),
    };
    return cmocka_run_group_tests(tests, export_mini, NULL);
}
