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

TEST(what_does_not_fit_a_schedule_is_refused)
{
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --load 1").err,
                    "does not apply to halo");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --chunks 1-8").err, "one size");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --dims 1").err, "two nodes or more");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic broadcast --preset noc").err,
                    "deposit = on");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic broadcast --packets 1e6").err,
                    "fewer packets");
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
        SCRATCH_TEST(what_does_not_fit_a_schedule_is_refused),
        SCRATCH_TEST(bursts_keep_the_load_and_have_the_variance_of_an_on_off_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
