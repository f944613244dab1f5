/* Yosys's gates of a small router, against the model and against Verilator. It has faults, which
 * its registers switch on. It has a VC policy, whose masks Yosys can misread. */
#include <stdlib.h>

#include "sim/run/sim.h"
#include "tests/support/runs.h"
#include "tests/tb/lanes/vcd.h"
#include "util/json.h"
#include "util/text.h"

#define RTL                                                                                        \
    "--rtl 'my rtl' --preset noc --link-bytes 1 --vc-policy xoradap --buffer-tokens 16 "           \
    "--qualify off "
#define ROUTER RTL "--netlist on "
#define WORK "--warmup 0 --load 2 --chunks 1-8 --priority-share 10 --routing mixed "
#define SUGGESTION "--netlist on would make this run several times faster"

/* With these values of inject_share, node 1 raises error_o in these cycles. Random runs draw 37. */
enum { EARLY_SHARE = 37, EARLY_CYCLE = 100, LATE_SHARE = 38, LATE_CYCLE = 2000 };

/* In a network this wide, the node of the last row whose x is inject_share goes wrong. */
enum { MISMATCH_WIDTH = 100, ASSERTION_WIDTH = 101, CHOSEN_CYCLE = 2 };

static int plant_faults(void **state)
{
    enter_scratch(state);
    put_rtl("my rtl");
    fprintf(capture(),
            "logic [23:0] period;\n"
            "logic [11:0] next_cycle_q;\n"
            "always_ff @(posedge clk_i) next_cycle_q <= rst_i || write_i ? 1 : next_cycle_q + 1;\n"
            "wire [8:0] width = setup_o.limits[7:0] + 1;\n"
            "wire [7:0] share = setup_o.inject_share;\n"
            "wire is_chosen = setup_o.place == {setup_o.limits[23:8], share} && !rst_i;\n"
            "wire fault = width == %d && is_chosen && next_cycle_q == %d ||\n"
            "  setup_o.place == 1 && (share == %d && next_cycle_q == %d ||\n"
            "                         share == %d && next_cycle_q == %d)\n"
            "`ifdef YOSYS\n  || width == 2 && share == 77\n`endif\n;\n"
            "always_ff @(posedge clk_i)\n"
            "  planted: assert (!(width == %d && is_chosen && next_cycle_q == %d + 1));\n",
            MISMATCH_WIDTH, CHOSEN_CYCLE, EARLY_SHARE, EARLY_CYCLE, LATE_SHARE, LATE_CYCLE,
            ASSERTION_WIDTH, CHOSEN_CYCLE);
    edit_file("my rtl/torus_regs.sv", "logic [23:0] period;", printed());
    edit_file("my rtl/torus_regs.sv", "errors_q != '0;", "errors_q != '0 || fault;");
    return 0;
}

/* The caller releases them. */
static json_t *results_of(int status, const char *flags, const char *more)
{
    json_t *results = json_loads(torus(status, "cosim --json %s %s", flags, more).out, 0, NULL);
    assert_non_null(results);
    return results;
}

/* `keys` ends in NULL. */
static void expect_same(const json_t *left, const json_t *right, const char *const *keys)
{
    for (; *keys; keys++)
        if (!json_equal(json_object_get(left, *keys), json_object_get(right, *keys)))
            fail_msg("%s differs:\n%s\n%s", *keys, json_dumps(left, 0), json_dumps(right, 0));
}

TEST(the_gates_agree_with_the_model_at_every_pin)
{
    const char *json = expect_lockstep(ROUTER WORK "--dims 3x2x2 --cycles 3000 --inject-share 30 "
                                                   "--malformed-share 5 --receiver-duty 60");
    assert_contains(json, "\"netlist\": \"on\"");
    assert_json_has(json, "{'rtl_engine': 'lanes'}");
    json = expect_lockstep(ROUTER "--dims 3x4 --traffic halo --midplane 3x2x1 --fail-node 0@600");
    assert_json_has(json, "{'final_dims': '3x2x1'}");
}

TEST(a_fault_that_only_the_gates_have_is_found)
{
    const char *report =
        torus(TORUS_MISMATCH, "cosim " ROUTER WORK "--dims 2 --inject-share 77").out;
    assert_contains(report, "MISMATCH at cycle 0, node (0,0,0), error_o");
    assert_contains(report, "Yosys's gates ran in the RTL's place");
}

static torus_config *config_of_router(void)
{
    torus_config *config = config_of("engine=cosim preset=noc link_bytes=1 vc_policy=xoradap "
                                     "buffer_tokens=16 netlist=on threads=1");
    assert_ok(torus_config_set(config, "rtl", "my rtl"));
    return config;
}

static void expect_blame(const torus_sim *parent, int width, int node, torus_status status)
{
    torus_config *config = config_of_router();
    assert_ok(torus_config_set(config, "dims", label_of("%dx%d", width, node / width + 1).text));
    assert_ok(torus_config_set(config, "inject_share", label_of("%d", node % width).text));
    torus_sim *sim = NULL;
    assert_ok(sim_new(config, parent, NULL, &sim));
    assert_int_equal(torus_sim_run(sim, CHOSEN_CYCLE + 2), status);
    assert_int_equal(sim->finding.node, node);
    assert_int_equal(sim->finding.cycle, CHOSEN_CYCLE);
    torus_sim_free(sim);
    torus_config_free(config);
}

/* The last two are in a second block. */
TEST(a_fault_in_any_lane_of_any_kernel_is_blamed_on_its_node)
{
    torus_config *config = config_of_router();
    torus_sim *parent = NULL;
    assert_ok(torus_sim_new(config, &parent));
    struct lanes *lanes = parent->setup.lanes;
    for (int at = 0; (lanes->kernel = kernel_at(at)); at++)
        for (int node = 0; node < lanes->kernel->lanes + 2; node++) {
            expect_blame(parent, MISMATCH_WIDTH, node, TORUS_MISMATCH);
            expect_blame(parent, ASSERTION_WIDTH, node, TORUS_VIOLATION);
        }
    torus_sim_free(parent);
    torus_config_free(config);
}

TEST(an_assertion_has_the_same_report_as_in_verilator)
{
    const char *source = text_of("my rtl/torus_regs.sv");
    int line = 1;
    for (const char *at = strstr(source, "planted:"); at > source; at--)
        line += *at == '\n';
    for (int netlist = 0; netlist < 2; netlist++) {
        const char *report = torus(TORUS_VIOLATION,
                                   "cosim " RTL "--netlist %s --dims %dx2 --inject-share 5 "
                                   "--waveform none",
                                   netlist ? "on" : "off", ASSERTION_WIDTH)
                                 .out;
        assert_contains(report, phrase_of("at cycle %d, node (5,1,0)", CHOSEN_CYCLE).text);
        assert_contains(report, phrase_of("torus_regs.sv:%d: Assertion failed in ", line).text);
        assert_contains(report, "torus_node.u_regs.planted");
    }
}

/* It has the 64 cycles before the failure, and the edge that ends that cycle. */
TEST(a_failure_leaves_the_waveform_of_its_node)
{
    const char *report =
        torus(TORUS_MISMATCH,
              "cosim " ROUTER WORK "--dims 3x2 --inject-share %d --failure-dir kept", EARLY_SHARE)
            .out;
    assert_contains(report, phrase_of("kept/node_1_0_0.vcd (cycles %d..%d, 10 ns each)",
                                      EARLY_CYCLE - 64, EARLY_CYCLE)
                                .text);
    const char *vcd = text_of("kept/node_1_0_0.vcd");
    long failure = 10L * EARLY_CYCLE;
    assert_int_equal(vcd_times(vcd).first, failure - 640);
    assert_int_equal(vcd_times(vcd).last, failure + 10);
    assert_int_equal(vcd_value(vcd, "torus_node.error_o", failure - 1), 0);
    assert_int_equal(vcd_value(vcd, "torus_node.error_o", failure), 1);
    assert_int_equal(vcd_value(vcd, "torus_node.u_regs.next_cycle_q", failure), EARLY_CYCLE + 1);
    assert_int_equal(vcd_value(vcd, "torus_node.u_regs.share", failure), EARLY_SHARE);
}

/* No kernel has all of 520 routers in one block. */
TEST(a_whole_run_has_a_waveform_of_nodes_in_several_blocks)
{
    const char *hardware = "--preset noc --link-bytes 1 --vc-policy xoradap --buffer-tokens 16";
    expect_whole_waveform("cosim " ROUTER
                          "--dims 2x2x130 --waveform-nodes 1,1,127:1,1,128 --traffic neighbor "
                          "--warmup 0 --cycles 20 --load 2 --chunks 1",
                          "run.fst", hardware, "'node_1_1_127', 'node_1_1_128'");
}

/* A quarter of them draw the early fault. */
TEST(random_runs_have_the_totals_and_the_first_failure_of_verilators)
{
    static const char flags[] = RTL "--seeds 32 --seed 3 --cycles 110 --waveform none";
    json_auto_t *verilator = results_of(TORUS_MISMATCH, flags, "");
    json_auto_t *lanes = results_of(TORUS_MISMATCH, flags, "--netlist on");
    assert_true(is(verilator, "rtl_engine", "verilator") && is(lanes, "rtl_engine", "lanes"));
    assert_in_range(figure(lanes, "failures"), 2, 16);
    expect_same(verilator, lanes,
                (const char *[]){"runs", "failures", "router_cycles", "packets_delivered", NULL});
    expect_same(json_object_get(verilator, "failure"), json_object_get(lanes, "failure"),
                (const char *[]){"cycle", "node", "signal", NULL});
    expect_same(json_object_get(verilator, "settings"), json_object_get(lanes, "settings"),
                (const char *[]){"seed", "dims", "inject_share", NULL});

    json_auto_t *threads = results_of(TORUS_MISMATCH, flags, "--netlist on --threads 2");
    expect_same(lanes, threads,
                (const char *[]){"runs", "failures", "router_cycles", "packets_delivered", NULL});
}

TEST(the_digest_is_the_same_for_any_engine_and_count_of_threads)
{
    static const char flags[] = RTL WORK "--dims 5x3x3 --cycles 200";
    json_auto_t *verilator = results_of(TORUS_OK, flags, "--threads 1");
    json_auto_t *lanes = results_of(TORUS_OK, flags, "--netlist on --threads 1");
    json_auto_t *threads = results_of(TORUS_OK, flags, "--netlist on --threads 2");
    assert_true(is(verilator, "rtl_engine", "verilator"));
    expect_same(verilator, lanes, (const char *[]){"digest", NULL});
    expect_same(verilator, threads, (const char *[]){"digest", NULL});
    assert_json_has(torus(TORUS_OK, "sim --json --dims 2").out, "{'rtl_engine': null}");
}

/* The long runs are cut short by the late fault. */
TEST(only_a_long_run_in_verilator_suggests_the_netlist_and_only_once)
{
    const char *run = "cosim " RTL "--dims 16x16 --warmup 0 --load 0.01 --waveform none";
    const char *said =
        torus(TORUS_MISMATCH, "%s --cycles 1000000 --inject-share %d", run, LATE_SHARE).err;
    assert_contains(said, SUGGESTION);
    assert_null(strstr(strstr(said, SUGGESTION) + 1, SUGGESTION));
    assert_string_equal(torus(TORUS_OK, "%s --cycles 1000", run).err, "");
    assert_string_equal(
        torus(TORUS_MISMATCH, "%s --cycles 1000000 --inject-share %d --netlist on", run, LATE_SHARE)
            .err,
        "");
}

TEST(settings_that_would_do_nothing_are_refused)
{
    static const char *const cases[][2] = {
        {"sim --netlist on", "since the engine is the model"},
        {"cosim --liberty my.lib", "Set netlist = on"},
        {"cosim --netlist on --target ecp5", "target = ecp5 cannot be simulated"},
        {"cosim --netlist on --liberty none.lib", "none.lib: No such file"},
        {"synth --target xilinx --ram-access-ns 1", "applies to standard cells only"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(torus(TORUS_BAD_INPUT, "%s", cases[at][0]).err, cases[at][1]);

    put_file("both.ini", "liberty = none.lib\ntarget = asic\n");
    torus(TORUS_OK, "sim --config both.ini --dims 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gates_agree_with_the_model_at_every_pin),
        cmocka_unit_test(a_fault_that_only_the_gates_have_is_found),
        cmocka_unit_test(a_fault_in_any_lane_of_any_kernel_is_blamed_on_its_node),
        cmocka_unit_test(an_assertion_has_the_same_report_as_in_verilator),
        cmocka_unit_test(a_failure_leaves_the_waveform_of_its_node),
        cmocka_unit_test(a_whole_run_has_a_waveform_of_nodes_in_several_blocks),
        cmocka_unit_test(random_runs_have_the_totals_and_the_first_failure_of_verilators),
        cmocka_unit_test(the_digest_is_the_same_for_any_engine_and_count_of_threads),
        cmocka_unit_test(only_a_long_run_in_verilator_suggests_the_netlist_and_only_once),
        cmocka_unit_test(settings_that_would_do_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, plant_faults, NULL);
}
