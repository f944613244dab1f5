/* The built-in schedules and bursts, against formulas. */
#include <math.h>

#include "model/traffic/source.h"
#include "tests/support/runs.h"

static void expect_near(double value, double expected, double margin)
{
    if (!(fabs(value - expected) <= margin))
        fail_msg("%g is not within %g of %g", value, margin, expected);
}

static void expect_fit(const char *flags, double startup, double per_hop, double per_byte)
{
    const char *json = torus(TORUS_OK, "sim --traffic pingpong --json %s", flags).out;
    expect_near(json_figure_at(json, "pingpong.startup"), startup, 1e-9);
    expect_near(json_figure_at(json, "pingpong.per_hop"), per_hop, 1e-9);
    expect_near(json_figure_at(json, "pingpong.per_byte"), per_byte, 1e-9);
}

/* A message of n bytes has B = (n + 16) / W beats. SPEC Z2: 2B + 5, and 4 + the delay a hop. SPEC
 * K16, for bgl: 3B + 4, and 15 a hop. */
TEST(pingpong_finds_the_latency_formula)
{
    expect_fit("--dims 8x8x8", 5 + 2 * 16 / 8.0, 5, 2 / 8.0);
    expect_fit("--dims 5mx3 --link-bytes 32 --link-delay 7", 5 + 2 * 16 / 32.0, 11, 2 / 32.0);
    expect_fit("--preset bgl", 4 + 3 * 16, 15, 3);
    /* Between one full packet and 100, each more adds its 32 beats, however far it goes. */
    expect_fit("--packets 100", 5 + 32, 5, 32 / 240.0);
    const char *json = torus(TORUS_OK, "sim --traffic pingpong --dims 2 --chunks 8 --json").out;
    assert_json_has(json, "{'pingpong': {'startup': 74.0, 'per_hop': null, 'per_byte': null}}");
}

/* Each link carries 100 packets of 32 beats, and the last takes the idle latency. */
TEST(a_halo_fills_every_link_unless_its_ranks_are_scattered)
{
    const char *json = torus(TORUS_OK, "sim --dims 8x8x8 --traffic halo --packets 100 --json").out;
    assert_int_equal(json_figure(json, "cycles"), 99 * 32 + 74 + 1);
    assert_true(json_figure(json, "percent_of_peak") >= 90);
    assert_json_has(json, "{'hop_bytes': 73728000, 'peak_link_bytes': 25600}");
    json = torus(TORUS_OK, "sim --dims 8x8x8 --traffic halo --packets 2 --map random --json").out;
    expect_near(json_figure(json, "hop_bytes") / json_figure_at(json, "messages.bytes"), 6, 0.2);
    json = torus(TORUS_OK, "sim --dims 2x3 --traffic halo --packets 100 --json").out;
    expect_near(json_figure(json, "percent_of_peak"), 100.0 * 100 * 32 / (99 * 32 + 74 + 1), 1e-9);
    json = torus(TORUS_OK, "sim --dims 4mx3 --traffic halo --chunks 2 --json").out;
    assert_int_equal(json_figure_at(json, "messages.bytes"), (2 * 3 * 3 + 2 * 12) * 48);
}

TEST(a_broadcast_reaches_each_node_once)
{
    static const char *const shapes[] = {"4x4x4", "5x2x3m", "1x7", "2"};
    for (size_t at = 0; at < sizeof shapes / sizeof *shapes; at++) {
        const char *json =
            torus(TORUS_OK, "sim --traffic broadcast --packets 3 --check all --json --dims %s",
                  shapes[at])
                .out;
        int copies = 3 * ((int)json_figure(json, "nodes") - 1);
        assert_int_equal(json_figure(json, "packets_delivered") +
                             json_figure(json, "packets_deposited"),
                         copies);
        assert_int_equal(json_figure(json, "token_hops"), 8 * copies);
        json =
            torus(TORUS_OK, "sim --traffic broadcast-tree --packets 3 --json --dims %s", shapes[at])
                .out;
        assert_int_equal(json_figure(json, "packets_delivered"), copies);
    }
    expect_lockstep("--dims 3x4 --traffic broadcast --packets 5 --threads 2");
}

/* Along each axis the farthest node is three hops away. The tree has a stage for each of six bits.
 */
TEST(deposit_takes_three_stages_where_the_tree_takes_six)
{
    const char *flags = "--dims 4mx4mx4m --chunks 1 --json";
    assert_int_equal(
        json_figure(torus(TORUS_OK, "sim --traffic broadcast %s", flags).out, "cycles"),
        3 * (13 + 3 * 5 + 1));
    assert_true(json_figure(torus(TORUS_OK, "sim --traffic broadcast-tree %s", flags).out,
                            "cycles") >= 6 * (13 + 1) + 9 * 5);
}

TEST(allreduce_doubles_and_folds_the_rest_in)
{
    const char *json = torus(TORUS_OK, "sim --dims 2x2x2 --traffic allreduce --json").out;
    assert_int_equal(json_figure(json, "cycles"), 3 * (74 + 1));
    json = torus(TORUS_OK, "sim --dims 11 --traffic allreduce --json").out;
    assert_int_equal(json_figure_at(json, "messages.count"), 8 * 3 + 2 * 3);
}

static double figure_of(const char *key, const char *flags)
{
    return json_figure_at(torus(TORUS_OK, "sim --json %s", flags).out, key);
}

TEST(sizes_have_units)
{
    static const struct {
        const char *text;
        int64_t bytes;
    } sizes[] = {
        {"4MiB", 4 << 20}, {"4m", 4 << 20}, {"4MB", 4000000}, {"1.5kib", 1536},
        {"2e3", 2000},     {"1.1kB", 1100}, {"77B", 77},      {"16GiB", INT64_C(16) << 30}};
    for (size_t at = 0; at < sizeof sizes / sizeof *sizes; at++)
        assert_int_equal(
            settings_of(label_of("traffic=halo bytes=%s", sizes[at].text).text).traffic.bytes,
            sizes[at].bytes);
}

/* 240 bytes take a link 32 cycles. */
TEST(the_bound_is_that_of_the_operation)
{
    static const struct {
        const char *flags;
        double vectors; /* on the busiest link or FIFO */
    } cases[] = {
        {"allreduce --algorithm doubling", 2 * 63 / 64.0 / 6},
        {"allreduce --algorithm bucket", 2 * 63 / 64.0 / 6},
        {"allgather --dims 4x4", 15 / 16.0 / 4},
        {"reducescatter --dims 4mx4m", 15 / 16.0 / 2},
        {"allreduce --dims 8m", 1},
        {"allreduce --preset noc", 2 * 63 / 64.0},
        {"allgather --dims 2x2x2 --ranks-per-node 4", 4 * 31 / 32.0 / 6},
        {"allgather --send-overhead 64", 63 / 64.0 / 6},
        {"broadcast-tree", 1 / 6.0},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        const char *json =
            torus(TORUS_OK, "sim --json --bytes 24000 --traffic %s", cases[at].flags).out;
        double bound = cases[at].vectors * 100 * 32;
        expect_near(json_figure_at(json, "collective.bound_cycles"), bound, 1e-6);
        expect_near(json_figure(json, "percent_of_peak"), 100 * bound / json_figure(json, "cycles"),
                    1e-6);
        assert_true(json_figure(json, "percent_of_peak") < 100);
    }
}

TEST(bandwidths_are_those_of_nccl_tests)
{
    static const char *const patterns[] = {"allreduce", "allgather", "reducescatter", "broadcast"};
    const double factors[] = {2 * 11 / 12.0, 11 / 12.0, 11 / 12.0, 1};
    for (int at = 0; at < 4; at++) {
        const char *json =
            torus(TORUS_OK, "sim --json --dims 4x3 --bytes 1e5 --clock-mhz 500 --traffic %s",
                  patterns[at])
                .out;
        double algbw = 1e5 / json_figure(json, "time_ns");
        expect_near(json_figure_at(json, "collective.algbw_gb_per_s"), algbw, 1e-9);
        expect_near(json_figure_at(json, "collective.busbw_gb_per_s"), algbw * factors[at], 1e-9);
    }
}

TEST(buckets_come_near_the_bound)
{
    const char *flags = "--traffic allreduce --bytes 1MiB --link-bytes 32";
    static const char *const shapes[] = {"4x4x4", "2x4x8", "2x2x2", "3x5"};
    const double least[] = {90, 80, 90, 80};
    for (int at = 0; at < 4; at++)
        assert_true(figure_of("percent_of_peak",
                              phrase_of("%s --dims %s", flags, shapes[at]).text) >= least[at]);
    assert_true(figure_of("percent_of_peak", "--traffic allgather --bytes 256KiB --dims 3mx4m") >=
                80);
    double cycles = figure_of("cycles", flags);
    assert_true(figure_of("cycles", phrase_of("%s --routing deterministic", flags).text) <=
                1.05 * cycles);
    assert_true(figure_of("cycles", phrase_of("%s --dead-link 1,2,3:-y", flags).text) <=
                1.5 * cycles);
    assert_true(figure_of("cycles", phrase_of("%s --map random", flags).text) <= 1.05 * cycles);
    expect_lockstep(
        "--dims 2x3 --ranks-per-node 2 --traffic allreduce --bytes 9999 --algorithm bucket");
}

TEST(the_default_algorithm_is_nearly_the_faster)
{
    static const char *const networks[] = {"--dims 4x4x4", "--dims 16", "--dims 5x3",
                                           "--dims 4x4 --ranks-per-node 2",
                                           "--dims 4x4 --send-overhead 200"};
    for (size_t at = 0; at < 2 * sizeof networks / sizeof *networks; at++)
        for (int bytes = 8; bytes < 200000; bytes *= 8) {
            struct phrase run = phrase_of("%s --bytes %d --traffic %s", networks[at / 2], bytes,
                                          at % 2 ? "allgather" : "allreduce");
            double least =
                fmin(figure_of("cycles", phrase_of("%s --algorithm bucket", run.text).text),
                     figure_of("cycles", phrase_of("%s --algorithm doubling", run.text).text));
            if (figure_of("cycles", run.text) > 1.3 * least)
                fail_msg("%s", run.text);
        }
    assert_int_equal(settings_of("traffic=allreduce packets=9999").traffic.algorithm,
                     ALGORITHM_DOUBLING);
}

TEST(a_schedule_does_not_grow_with_its_bytes)
{
    static const char *const patterns[] = {"halo", "broadcast", "broadcast-tree", "allreduce",
                                           "allgather"};
    for (size_t at = 0; at < sizeof patterns / sizeof *patterns; at++) {
        struct schedule schedules[2];
        for (int large = 0; large < 2; large++) {
            struct settings settings = settings_of(
                phrase_of("traffic=%s bytes=%s", patterns[at], large ? "16GiB" : "1MiB").text);
            assert_ok(schedule_make(&settings, NULL, &schedules[large]));
            schedule_release(&schedules[large]);
        }
        assert_int_equal(schedules[0].step_count, schedules[1].step_count);
    }
    assert_int_equal(figure_of("messages.bytes", "--traffic broadcast-tree --bytes 1000"),
                     63 * 1000);
}

/* The grid of ranks is 8x4x4. Under txyz half of the messages along X stay within their node. */
TEST(a_halo_takes_several_ranks_on_a_node)
{
    const char *json =
        torus(TORUS_OK, "sim --json --traffic halo --bytes 100 --ranks-per-node 2 --map txyz").out;
    assert_int_equal(json_figure_at(json, "messages.count"), 128 * 6);
    assert_int_equal(json_figure(json, "hop_bytes"), 128 * 5 * 100);
    put_file("two.map", "0 0 0 0\n0 0 0 1\n1 0 0 0\n1 0 0 1\n");
    assert_int_equal(figure_of("hop_bytes", "--dims 2 --traffic halo --bytes 1 --map two.map"), 4);
}

TEST(what_does_not_fit_a_schedule_is_refused)
{
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --load 1").err,
                    "does not apply to halo");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --chunks 1-8").err, "one size");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --dims 1").err, "two nodes or more");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic broadcast --preset noc").err,
                    "deposit = on");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic allgather --bytes 0").err,
                    "Use 1 to 16GiB");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --bytes 4Mbit").err,
                    "not a whole number of bytes");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --bytes 9 --packets 2").err,
                    "both give the size");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --algorithm bucket").err,
                    "goes with allreduce");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic allreduce --dead-node 1,0,0").err,
                    "rank 1 is the dead node");
}

/* A source that is on for 1 / a and off for 1 / b, at the rate r, has counts in long spans whose
 * variance is 1 + 2ra / (a + b)^2 times their mean. Here r = 1/16, a = 1/200 and b = 1/600. */
TEST(bursts_keep_the_load_and_have_the_variance_of_an_on_off_source)
{
    enum { SPAN = 20000, NODES = 4096 };
    struct settings settings =
        settings_of("dims=16x16x16 load=0.5 burst_duty=25 burst_cycles=200 warmup=0 cycles=20000");
    struct plan plan = plan_make(&settings.network, &settings.traffic, NULL, NULL);
    double sum = 0;
    double squares = 0;
    double early = 0;
    for (int node = 0; node < NODES; node++) {
        double count = 0;
        for (struct offer offer = offer_first(&plan, node, 0); offer.cycle < SPAN;
             offer_advance(&plan, node, &offer)) {
            count++;
            early += offer.cycle < 128;
        }
        sum += count;
        squares += count * count;
    }
    double mean = sum / NODES;
    expect_near(mean, SPAN / 64.0, 4);
    expect_near(early / NODES, 128 / 64.0, 0.2);
    expect_near((squares / NODES - mean * mean) / mean, 1 + 2 / 16.0 / 200 * 150 * 150, 1.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(pingpong_finds_the_latency_formula),
        SCRATCH_TEST(a_halo_fills_every_link_unless_its_ranks_are_scattered),
        SCRATCH_TEST(a_broadcast_reaches_each_node_once),
        SCRATCH_TEST(deposit_takes_three_stages_where_the_tree_takes_six),
        SCRATCH_TEST(allreduce_doubles_and_folds_the_rest_in),
        SCRATCH_TEST(sizes_have_units),
        SCRATCH_TEST(the_bound_is_that_of_the_operation),
        SCRATCH_TEST(bandwidths_are_those_of_nccl_tests),
        SCRATCH_TEST(buckets_come_near_the_bound),
        SCRATCH_TEST(the_default_algorithm_is_nearly_the_faster),
        SCRATCH_TEST(a_schedule_does_not_grow_with_its_bytes),
        SCRATCH_TEST(a_halo_takes_several_ranks_on_a_node),
        SCRATCH_TEST(what_does_not_fit_a_schedule_is_refused),
        SCRATCH_TEST(bursts_keep_the_load_and_have_the_variance_of_an_on_off_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
