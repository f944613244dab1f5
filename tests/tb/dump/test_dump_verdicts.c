/* What `torus diff` makes of good routers, bad routers and bad benches, however they are dumped. */
#include <stdlib.h>

#include "tb/record/signals.h"
#include "tests/support/runs.h"
#include "tests/tb/dump/bench_dump.h"

static const char *const routers[] = {
    "preset=noc", "link_bytes=8", "preset=bgl",
    "link_bytes=32 link=reliable dynamic_vcs=4 vc_policy=xoradap vc_groups=2"};
enum { ROUTERS = sizeof routers / sizeof *routers };

static const char *diff(int status, const struct bench_run *run, unsigned style, const char *flags)
{
    bench_dump("wave.vcd", run, style);
    return torus(status, "diff wave.vcd %s", flags).out;
}

static int count_resets(const struct bench_run *run)
{
    int resets = 0;
    for (int edge = 0; edge < RUN_EDGES; edge++)
        resets += run->samples[edge].inputs.rst;
    return resets;
}

TEST(a_good_router_passes_in_every_style_and_all_its_cycles_count)
{
    int most_resets = 0;
    for (unsigned seed = 0; seed < 2 * DUMP_STYLES; seed++) {
        unsigned style =
            (1U << seed % DUMP_STYLES | (seed >= DUMP_STYLES ? seed * 2654435761U >> 16 : 0)) &
            ~(unsigned)NO_PARAMETERS;
        struct bench_run *run = bench_run(routers[seed % ROUTERS], seed, ALL_FEATURES);
        const char *results = diff(TORUS_OK, run, style, "--allow-missing-beats --json");
        assert_json_has(results, "{'status': 'ok', 'nodes': 1, 'scopes': ['tb.u_node'], "
                                 "'complete': true, 'failure': null}");
        assert_int_equal(json_figure(results, "cycles"), RUN_EDGES - count_resets(run));
        most_resets = count_resets(run) > most_resets ? count_resets(run) : most_resets;
    }
    assert_true(most_resets > 1);
}

TEST(packets_are_counted_as_they_leave)
{
    struct bench_run *run = bench_run("link_bytes=32", 1, ORDERLY);
    int packets = 0;
    int beats_to_come[PORTS + MAX_RECEIVE_PORTS] = {0};
    for (const struct sample *sample = run->samples + 1; sample < run->samples + RUN_EDGES;
         sample++) {
        unsigned taken = sample->outputs.link_valid |
                         (unsigned)(sample->outputs.receive_valid & sample->inputs.receive_ready)
                             << PORTS;
        for (int way = 0; way < PORTS + MAX_RECEIVE_PORTS; way++) {
            const uint8_t *beat = way < PORTS ? sample->outputs.link_data + 32 * way
                                              : sample->outputs.receive_data + 32 * (way - PORTS);
            if (!(taken >> way & 1) || beats_to_come[way]-- > 0)
                continue;
            packets++;
            beats_to_come[way] = beat[2] >> 5; /* SPEC P2 */
        }
    }
    assert_true(packets > 10);
    assert_int_equal(json_figure(diff(TORUS_OK, run, 0, "--json"), "packets"), packets);
}

TEST(a_wrong_or_unknown_bit_of_any_output_is_found_in_its_cycle)
{
    unsigned short random[3] = {1};
    for (int trial = 0; trial < 2 * OUTPUT_PORTS; trial++) {
        struct bench_run *run = bench_run(routers[trial % ROUTERS], (uint64_t)trial, ORDERLY);
        struct pin_port port = output_port(&run->hardware, trial % OUTPUT_PORTS);
        int edge = trial == 0 ? RUN_EDGES - 1 : 1 + (int)(nrand48(random) % (RUN_EDGES - 1));
        int index = (int)(nrand48(random) % (port.elements * port.bits));
        struct sample *sample = &run->samples[edge];
        uint8_t *pins =
            (uint8_t *)(trial / OUTPUT_PORTS % 2 ? &sample->unknown_outputs : &sample->outputs);
        pins[port.offset + (size_t)index / 8] ^= (uint8_t)(1 << index % 8);
        unsigned style = (unsigned)nrand48(random) & ~(unsigned)(NO_PARAMETERS | NO_TRACE_PINS);
        struct label signal =
            signal_label(&run->hardware, (struct signal){(enum output_number)(trial % OUTPUT_PORTS),
                                                         index / port.bits});
        const char *results = diff(TORUS_MISMATCH, run, style, "--json");
        assert_int_equal(json_figure_at(results, "failure.cycle"), edge - 1);
        assert_int_equal(json_figure_at(results, "failure.time"), 10 * edge + 10);
        assert_contains(results, phrase_of("\"signal\": \"%s\"", signal.text).text);
        assert_contains(results, "\"scope\": \"tb.u_node\"");
    }
}

TEST(a_report_has_the_place_the_time_both_values_the_rule_and_the_packets)
{
    struct bench_run *run = bench_run("link_bytes=8", 1, ORDERLY);
    struct sample *sample = &run->samples[500];
    sample->outputs.link_guard ^= 1 << 4;
    sample->unknown_outputs.error = sample->unknown_outputs.link_data[1] = 1;
    const char *report = diff(TORUS_MISMATCH, run, 0, "");
    static const char *const parts[] = {"MISMATCH at cycle 499, tb.u_node, link_guard_o[Y+]\n",
                                        "Time:       50100 ps",
                                        "X or Z\n",
                                        " xx ",
                                        "rule      SPEC S3 to S5",
                                        "first beats of the latest packets"};
    for (size_t at = 0; at < sizeof parts / sizeof *parts; at++)
        assert_contains(report, parts[at]);
}

TEST(x_on_every_ignored_input_passes)
{
    for (int router = 0; router < ROUTERS; router++) {
        struct bench_run *run =
            bench_run(routers[router], 2, ALL_FEATURES & ~(1U << FEATURE_MISSING_BEATS));
        bench_run_blur(run);
        diff(TORUS_OK, run, DROPS_LEADING_DIGITS, "");
    }
}

/* The first sample after the boot in which the condition holds. */
#define FIND(sample, run, condition)                                                               \
    for ((sample) = (run)->samples + 20; !(condition); (sample)++)                                 \
    assert_true((sample) + 1 < (run)->samples + RUN_EDGES)

static void expect_bench_fault(struct bench_run *run, const struct sample *sample,
                               const char *signal, const char *cause)
{
    const char *report = diff(TORUS_BAD_INPUT, run, 0, "");
    assert_contains(report, phrase_of("BENCH FAULT at cycle %td, tb.u_node, %s",
                                      sample - run->samples - 1, signal)
                                .text);
    assert_contains(report, cause);
    assert_json_has(torus(TORUS_BAD_INPUT, "diff wave.vcd --json").out,
                    "{'status': 'bench_fault'}");
}

#define EXPECT_X_TO_MATTER(router, field, condition, signal)                                       \
    do {                                                                                           \
        struct bench_run *run = bench_run(router, 1, ORDERLY);                                     \
        struct sample *at;                                                                         \
        FIND(at, run, condition);                                                                  \
        at->unknown_inputs.field = 1;                                                              \
        expect_bench_fault(run, at, signal, "is X or Z");                                          \
    } while (0)

TEST(x_on_a_links_input_that_matters_is_the_benchs_fault)
{
    EXPECT_X_TO_MATTER("guard=on", link_valid, true, "link_valid_i[X+]");
    EXPECT_X_TO_MATTER("guard=on", link_data[15], at->inputs.link_valid & 2, "link_data_i[X-]");
    EXPECT_X_TO_MATTER("guard=on", link_refund[2], true, "link_refund_i[Y+]");
    EXPECT_X_TO_MATTER("guard=on", link_guard, true, "link_guard_i[X+]");
    EXPECT_X_TO_MATTER("link=reliable", link_start,
                       at->inputs.link_valid & 1 && !(at[-1].inputs.link_valid & 1),
                       "link_start_i[X+]");
}

TEST(x_on_a_hosts_input_that_matters_is_the_benchs_fault)
{
    EXPECT_X_TO_MATTER("guard=on", rst, true, "rst_i");
    EXPECT_X_TO_MATTER("guard=on", inject_valid, at->outputs.inject_ready & 1,
                       "inject_valid_i[FIFO 0]");
    EXPECT_X_TO_MATTER("preset=noc", inject_data[7],
                       at->outputs.inject_ready & at->inputs.inject_valid & 1,
                       "inject_data_i[FIFO 0]");
    EXPECT_X_TO_MATTER("preset=noc", receive_ready, at->outputs.receive_valid & 1,
                       "receive_ready_i[FIFO 0]");
    EXPECT_X_TO_MATTER("guard=on", reg_read, true, "reg_read_i");
    EXPECT_X_TO_MATTER("guard=on", reg_write, true, "reg_write_i");
    EXPECT_X_TO_MATTER("guard=on", reg_address, at->inputs.reg_read, "reg_address_i");
    EXPECT_X_TO_MATTER("guard=on", reg_data,
                       at->inputs.reg_write && at->inputs.reg_address == REG_ERRORS, "reg_data_i");
}

TEST(a_short_packet_an_early_packet_and_an_undefined_input_are_the_benchs_faults)
{
    struct bench_run *run = bench_run("link_bytes=8", 1, ORDERLY);
    struct sample *at;
    FIND(at, run, at[-1].inputs.link_valid & 2 && !(at[-2].inputs.link_valid & 2));
    at->inputs.link_valid &= (uint8_t)~2;
    expect_bench_fault(run, at, "link_valid_i[X-]", "cut short after 8 bytes");

    run = bench_run("link_bytes=8", 1, ORDERLY);
    run->samples[1].inputs = (struct input_pins){0};
    run->samples[2].inputs = (struct input_pins){.inject_valid = 4};
    run->samples[2].outputs.reg_data = 0;
    expect_bench_fault(run, &run->samples[2], "inject_valid_i[FIFO 2]", "before boot");

    run = bench_run("link_bytes=8", 1, ORDERLY);
    run->samples[5].inputs.link_refund[4] = pin_byte(0, 1);
    expect_bench_fault(run, &run->samples[5], "undefined input",
                       "a refund of 1 came for VC 0, which was owed 0");
}

/* A router that answers the bus in the cycle of the access has the dump of a good one whose bus
 * alone is driven before the edge. */
TEST(a_router_that_is_a_cycle_early_passes_only_if_the_user_says_that_the_bench_is)
{
    struct bench_run *run = bench_run("preset=noc", 1, ORDERLY);
    for (struct sample *at = run->samples + RUN_EDGES - 1; at > run->samples; at--) {
        at->inputs.reg_read = at[-1].inputs.reg_read;
        at->inputs.reg_write = at[-1].inputs.reg_write;
        at->inputs.reg_address = at[-1].inputs.reg_address;
        at->inputs.reg_data = at[-1].inputs.reg_data;
    }
    bench_dump("wave.vcd", run, INPUTS_AFTER_EDGE);
    struct outcome outcome = program_wait(program_start("diff wave.vcd", NULL));
    assert_int_not_equal(outcome.status, TORUS_OK);
    assert_contains(outcome.out, "add --inputs-before-edge registers");
    assert_contains(torus(TORUS_OK, "diff wave.vcd --inputs-before-edge Registers").out,
                    "in its time step: registers");
    assert_contains(torus(TORUS_BAD_INPUT, "diff wave.vcd --inputs-before-edge bus").err,
                    "no list of inputs");
}

TEST(flags_come_before_the_dumps_parameters_and_those_before_the_defaults)
{
    struct bench_run *run = bench_run("buffer_tokens=24", 1, ORDERLY);
    diff(TORUS_OK, run, 0, "");
    assert_contains(diff(TORUS_MISMATCH, run, 0, "--buffer-tokens 32"), "does not confirm these");
    assert_contains(diff(TORUS_MISMATCH, run, NO_PARAMETERS, ""), "does not confirm these");
    put_file("torus.ini", "buffer_tokens = 24\ndims = 8x8\n");
    diff(TORUS_OK, run, NO_PARAMETERS, "--config torus.ini");

    bench_dump("wave.vcd", bench_run("link_bytes=4 receive_fifos=2", 1, ORDERLY), NO_PARAMETERS);
    const char *message = torus(TORUS_BAD_INPUT, "diff wave.vcd").err;
    assert_contains(message, "tb.u_node.link_data_i has 192 bits, and would have 384");
    assert_contains(message, "--link-bytes 4 --inject-fifos 6 --receive-fifos 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_good_router_passes_in_every_style_and_all_its_cycles_count),
        cmocka_unit_test(packets_are_counted_as_they_leave),
        cmocka_unit_test(a_wrong_or_unknown_bit_of_any_output_is_found_in_its_cycle),
        cmocka_unit_test(a_report_has_the_place_the_time_both_values_the_rule_and_the_packets),
        cmocka_unit_test(x_on_every_ignored_input_passes),
        cmocka_unit_test(x_on_a_links_input_that_matters_is_the_benchs_fault),
        cmocka_unit_test(x_on_a_hosts_input_that_matters_is_the_benchs_fault),
        cmocka_unit_test(
            a_short_packet_an_early_packet_and_an_undefined_input_are_the_benchs_faults),
        cmocka_unit_test(
            a_router_that_is_a_cycle_early_passes_only_if_the_user_says_that_the_bench_is),
        cmocka_unit_test(flags_come_before_the_dumps_parameters_and_those_before_the_defaults),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
