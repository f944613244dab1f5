/* The checks of deposit, zones, the guard and VC policies fire on a router that ignores them. */
#include "model/common/registers.h"
#include "sim/run/sim.h"
#include "tests/tb/check/judge.h"

#define HOT_RING "dims=8 traffic=hotspot:0 routing=deterministic load=1 warmup=0 cycles=140000"

static void swap_groups(struct output_pins *pins)
{
    uint8_t first[PORTS * BEAT];
    pins->receive_valid = (uint16_t)((pins->receive_valid & 63) << 6 | pins->receive_valid >> 6);
    memcpy(first, pins->receive_data, sizeof first);
    memcpy(pins->receive_data, pins->receive_data + sizeof first, sizeof first);
    memcpy(pins->receive_data + sizeof first, first, sizeof first);
}

TEST(a_copy_is_due_at_each_node_of_the_line)
{
    const char *two_hops = "0,0,2,1\n";
    assert_string_equal(judge("deposit_share=100", two_hops, (struct tampering){0}).what, "");
    expect(judge("deposit_share=100", two_hops, (struct tampering){swallow, 1, 0, LAST_CYCLE}),
           LAST_CYCLE, 1, "no beat has moved");
}

TEST(a_router_without_deposit_leaves_no_copy)
{
    struct settings actual = settings_of("dims=4 traffic=linefill");
    struct settings expected = actual;
    expected.network.hardware.deposit = 0;
    assert_contains(judge_router(&expected, &actual, LAST_CYCLE).what, "a copy of a packet");
}

TEST(a_packet_keeps_to_its_reception_group)
{
    struct tampering swapped = {swap_groups, 5, 0, LAST_CYCLE};
    expect(judge("receive_fifos=12", ONE_PACKET, swapped), 21, 5, "of reception group");
}

/* Full packets, far apart, go by X+ and then along the longer Y+. Their ids are on the first link
 * 37 cycles after their offer, and on the second 5 later (SPEC Z1). */
TEST(zones_need_their_tokens)
{
    const char *rows = "0,0,3,240\n200,0,3,240\n400,0,3,240\n600,0,3,240\n";
    assert_string_equal(judge("dims=2x8", rows, (struct tampering){0}).what, "");
    expect(judge("dims=2x8", rows, (struct tampering){withhold_refunds, 1, 0, LAST_CYCLE}), 237, 0,
           "is not empty (SPEC O1)");
    expect(judge("dims=2x8", rows, (struct tampering){withhold_refunds, 3, 0, LAST_CYCLE}), 642, 1,
           "has 8 (SPEC O2)");
}

static void make_older(struct output_pins *pins)
{
    pins->link_data[X_PLUS * BEAT] ^= 1 << 7;
}

/* The header is on the first link in cycle 8, and its id in 9. */
TEST(an_age_does_not_outrun_the_clock)
{
    static const char oldest[] = "arbitration=oldest";
    assert_string_equal(judge(oldest, ONE_PACKET, (struct tampering){0}).what, "");
    expect(judge(oldest, ONE_PACKET, (struct tampering){make_older, 0, 8, 8}), 9, 0,
           "came with the age 0, and leaves with 32 (SPEC E2)");
}

/* A router that takes the bubble for one chunk lets a packet enter with too few tokens. */
TEST(the_bubble_follows_the_size_of_a_full_packet)
{
    struct settings actual = settings_of("dims=4 routing=deterministic load=3 chunks=1 "
                                         "max_chunks=1 buffer_tokens=4 link_delay=20");
    struct settings expected = actual;
    expected.network.hardware.max_chunks = 2;
    assert_contains(judge_router(&expected, &actual, LAST_CYCLE).what, "needs 4 tokens");
}

TEST(a_packet_keeps_to_the_vcs_of_its_policy)
{
    static const char *const pairs[][2] = {
        {"vc_policy=xoradap", "vc_policy=any"}, {"vc_policy=xordet", "vc_policy=dbbm"},
        {"vc_policy=dbbm", "vc_policy=iodet"},  {"vc_policy=iodet", "vc_policy=xordet"},
        {"vc_policy=voqsw", "vc_policy=oodet"},
    };
    for (size_t at = 0; at < sizeof pairs / sizeof *pairs; at++) {
        char words[PATH_MAX];
        assert_ok(path_format(words, "dynamic_vcs=8 %s", pairs[at][0]));
        struct settings expected = settings_of(words);
        assert_ok(path_format(words, "dynamic_vcs=8 %s", pairs[at][1]));
        struct settings actual = settings_of(words);
        assert_string_equal(judge_router(&expected, &expected, 300).what, "");
        assert_contains(judge_router(&expected, &actual, 300).what, "(SPEC V1 to V3)");
    }
}

/* SPEC S8: T = 8 x 8 x (32 + 1), and the bound is T x (8 + 8) x 4. */
TEST(a_router_without_the_guard_starves_a_source)
{
    struct settings guarded = settings_of(HOT_RING);
    struct settings unguarded = settings_of(HOT_RING " guard=off");
    assert_string_equal(judge_router(&guarded, &guarded, 140000).what, "");
    assert_contains(judge_router(&guarded, &unguarded, 140000).what,
                    "the guard's bound is 135168 cycles");
}

/* The model has taken its parameters by now, so only the run's own checks see a change. */
static void expect_run_to_fail(const char *words, void (*change)(struct hardware *),
                               const char *report)
{
    torus_config *config = config_of(words);
    torus_sim *sim;
    assert_ok(torus_sim_new(config, &sim));
    change(&sim->settings.network.hardware);
    assert_fails(torus_sim_run(sim, UINT64_MAX), TORUS_VIOLATION, report);
    torus_sim_free(sim);
    torus_config_free(config);
}

static void promise_guard(struct hardware *hardware)
{
    hardware->guard = 1;
}

static void promise_token(struct hardware *hardware)
{
    hardware->buffer_tokens++;
}

TEST(the_model_alone_is_held_to_the_bound)
{
    expect_run_to_fail(HOT_RING " guard=off", promise_guard, "the guard's bound is 135168");
}

TEST(tokens_that_never_come_home_end_the_run)
{
    expect_run_to_fail("dims=2 link=reliable traffic=alltoall record=pins.rec", promise_token,
                       "port X+ still lacks tokens");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_due_at_each_node_of_the_line),
        cmocka_unit_test(a_router_without_deposit_leaves_no_copy),
        cmocka_unit_test(a_packet_keeps_to_its_reception_group),
        cmocka_unit_test(zones_need_their_tokens),
        cmocka_unit_test(an_age_does_not_outrun_the_clock),
        cmocka_unit_test(the_bubble_follows_the_size_of_a_full_packet),
        cmocka_unit_test(a_packet_keeps_to_the_vcs_of_its_policy),
        cmocka_unit_test(a_router_without_the_guard_starves_a_source),
        cmocka_unit_test(the_model_alone_is_held_to_the_bound),
        cmocka_unit_test(tokens_that_never_come_home_end_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
