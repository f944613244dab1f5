/* The search finds the deadlock of each broken rule, and none under the real rules. Counts of
 * states and moves are worked by hand. */
#include <stdio.h>

#include "tests/deadlock/report.h"
#include "tests/support/testing.h"

#define SMALL "buffer_tokens=16 "
#define MINI "max_chunks=1 buffer_tokens=2 dynamic_vcs=1 priority=off "
#define ONE_WAY "whole hints=plus "
#define TORUS_2X3 "dims=2x3 order=0 " SMALL ONE_WAY "routing=deterministic"

static struct problem problem;
static struct verdict verdict;

static void search(const char *words)
{
    verdict_free(&verdict);
    if (problem_read(words, &problem) != TORUS_OK)
        fail_msg("%s: %s", words, torus_last_error());
    verdict = search_for_deadlock(&problem);
    printf("%s\n", words);
    report_verdict(&problem, &verdict, stdout);
}

static void expect_no_deadlock(const char *words)
{
    search(words);
    assert_true(verdict.parts > 0);
    assert_null(verdict.moves);
}

/* SPEC T1 to T4 and the rules broken on purpose, apart from the model's code. */
static int charge_by_spec(struct traveller packet)
{
    bool true_size =
        packet.vc < ESCAPE_VC || problem.settings.network.break_rule == BREAK_TRUE_SIZE;
    return true_size ? packet.chunks : problem.settings.network.hardware.max_chunks;
}

static int need_by_spec(const struct move *move)
{
    struct traveller from = move->before;
    struct traveller to = move->step.after;
    enum break_rule broken = problem.settings.network.break_rule;
    bool straight = from.source == to.source;
    bool stays = from.vc == to.vc;
    bool continues = (straight && stays) || (broken == BREAK_FREE_ENTRY && straight) ||
                     (broken == BREAK_FREE_TURN && stays);
    int slots = to.vc < ESCAPE_VC || continues || broken == BREAK_NO_BUBBLE ? 1 : 2;
    return slots * problem.settings.network.hardware.max_chunks;
}

/* Of the buffer that holds `place`, after the first `moves` moves. */
static int tokens_by_spec(struct traveller place, int moves)
{
    int tokens = problem.settings.network.hardware.buffer_tokens;
    for (const struct move *move = verdict.moves; move < verdict.moves + moves; move++) {
        if (buffer_of(move->step.after) == buffer_of(place))
            tokens -= charge_by_spec(move->step.after);
        if (buffer_of(move->before) == buffer_of(place))
            tokens += charge_by_spec(move->before);
    }
    return tokens;
}

static bool is_stuck(struct traveller place)
{
    for (int i = 0; i < verdict.wait_count; i++)
        if (buffer_of(verdict.waits[i].before) == buffer_of(place))
            return true;
    return false;
}

/* Each move has its tokens. Then each head lacks those of a buffer whose head is stuck too. */
static void expect_deadlock(const char *words)
{
    search(words);
    assert_true(verdict.wait_count > 0);
    for (int i = 0; i < verdict.move_count; i++) {
        const struct move *move = &verdict.moves[i];
        assert_int_equal(move->tokens, tokens_by_spec(move->step.after, i));
        assert_true(move->tokens >= need_by_spec(move));
    }
    for (int i = 0; i < verdict.wait_count; i++) {
        const struct move *wait = &verdict.waits[i];
        assert_true(tokens_by_spec(wait->step.after, verdict.move_count) < need_by_spec(wait));
        assert_true(is_stuck(wait->step.after));
    }
}

/* A buffer of 2M tokens is empty, or has a head with 1 to k - 2 hops to go in its ring. Behind that
 * may be a packet that has continued, with 0 to k - 3 to go. Only the full rings are never reached.
 */
static uint64_t ring_states(uint64_t nodes)
{
    uint64_t hops = nodes - 2;
    uint64_t all = 1;
    uint64_t full = 1;
    for (uint64_t node = 0; node < nodes; node++) {
        all *= 1 + hops + hops * hops;
        full *= hops * hops;
    }
    return all - full;
}

TEST(a_ring_needs_its_bubble_and_its_full_charges)
{
    expect_no_deadlock("dims=4 " SMALL ONE_WAY "routing=deterministic");
    assert_int_equal(verdict.states, ring_states(4));

    expect_deadlock("dims=4 " SMALL ONE_WAY "routing=deterministic break_rule=no-bubble");
    assert_int_equal(verdict.move_count, 4 * 2);
    expect_deadlock("dims=4 " SMALL ONE_WAY
                    "routing=deterministic break_rule=true-size chunks=4,8");
}

TEST(a_dynamic_vc_must_enter_the_escape_vc)
{
    expect_no_deadlock("dims=3 " SMALL ONE_WAY "dynamic_vcs=1 chunks=8 routing=mixed");

    /* Both VCs of each link fill. One packet of the four needs a second move. */
    expect_deadlock("dims=3 " SMALL ONE_WAY
                    "dynamic_vcs=1 chunks=8 routing=adaptive break_rule=free-entry");
    assert_int_equal(verdict.move_count, 3 * (4 + 1));
    assert_int_equal(verdict.wait_count, 3 * 2);
}

TEST(a_turn_must_enter_its_ring)
{
    /* Each of six X buffers is empty, or has a packet with one or two hops in Y. */
    expect_no_deadlock(TORUS_2X3);
    assert_int_equal(verdict.states, 3 * 3 * 3 * 3 * 3 * 3 * ring_states(3) * ring_states(3));

    /* Each buffer of a Y ring gets one packet from its host, and one by way of X. */
    expect_deadlock(TORUS_2X3 " break_rule=free-turn");
    assert_int_equal(verdict.move_count, 3 * (1 + 2));
}

TEST(one_stuck_ring_is_a_deadlock_though_the_rest_can_move)
{
    expect_deadlock(TORUS_2X3 " break_rule=no-bubble");
    assert_int_equal(verdict.move_count, 3 * 2);
    assert_int_equal(verdict.wait_count, 3);
}

TEST(a_torus_with_all_traffic_needs_each_rule)
{
    /* Eight lines, two directions, two bubble VCs. */
    expect_no_deadlock("dims=4x4 buffer_tokens=16");
    assert_int_equal(verdict.parts, 8 * 2 * 2);
    assert_int_equal(verdict.states, verdict.parts * ring_states(4));

    expect_deadlock("dims=4x4 " SMALL "break_rule=no-bubble");
    expect_deadlock("dims=4x4 " SMALL "break_rule=true-size chunks=4,8");
    expect_deadlock("dims=4x4 " SMALL "break_rule=free-entry");
    expect_deadlock("dims=4x4 " SMALL "break_rule=free-turn");
}

TEST(the_smallest_buffers_need_each_rule_whatever_the_full_size)
{
    const char *const rules[] = {"no-bubble", "free-entry", "free-turn"};
    for (int full = 1; full <= 4; full *= 2) {
        char words[100];
        int length = snprintf(words, sizeof words, "dims=4x4 max_chunks=%d buffer_tokens=%d", full,
                              2 * full);
        expect_no_deadlock(words);
        assert_int_equal(verdict.states, 8 * 2 * 2 * ring_states(4));

        for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
            snprintf(words + length, sizeof words - (size_t)length, " break_rule=%s", rules[i]);
            expect_deadlock(words);
            assert_int_equal(verdict.move_count, 4 * 2);
        }
    }
}

TEST(true_sizes_deadlock_if_there_are_two_sizes)
{
    expect_deadlock("dims=4x4 max_chunks=4 buffer_tokens=8 break_rule=true-size chunks=2,4");
    expect_deadlock("dims=4x4 max_chunks=2 buffer_tokens=4 break_rule=true-size");

    /* With M = 1 the true size is the full size, so the broken rule is the real one. */
    expect_no_deadlock("dims=4x4 max_chunks=1 buffer_tokens=2 break_rule=true-size");
    expect_no_deadlock("dims=4x4 " MINI "break_rule=true-size");
    assert_int_equal(verdict.states, verdict.parts * ring_states(4));
}

TEST(the_router_of_the_preset_mini_needs_its_bubble)
{
    /* Eight lines, two directions, and no priority VC. */
    expect_no_deadlock(MINI "dims=4x4");
    assert_int_equal(verdict.parts, 8 * 2);
    assert_int_equal(verdict.states, verdict.parts * ring_states(4));

    expect_deadlock(MINI "dims=4x4 break_rule=no-bubble");
    expect_deadlock(MINI "dims=4x4 break_rule=free-entry");
    expect_deadlock(MINI "dims=4x4 break_rule=free-turn");

    expect_no_deadlock(MINI ONE_WAY "dims=3");
    expect_deadlock(MINI ONE_WAY "dims=3 break_rule=free-entry");
}

TEST(a_mesh_axis_has_no_cycle)
{
    expect_no_deadlock("dims=4x3m buffer_tokens=16");
    assert_int_equal(verdict.parts, 3 * 2 * 2);
}

TEST(under_each_policy_only_rings_are_cycles)
{
    const char *const policies[] = {"oodet",  "dbbm",    "iodet dynamic_vcs=3",
                                    "xordet", "xoradap", "voqsw dynamic_vcs=6"};
    for (size_t i = 0; i < sizeof policies / sizeof *policies; i++) {
        char words[80];
        snprintf(words, sizeof words, "dims=4x4 " SMALL "vc_policy=%s", policies[i]);
        expect_no_deadlock(words);
        assert_int_equal(verdict.buffers, 4);
    }
}

TEST(nodes_that_differ_in_order_deadlock)
{
    expect_deadlock("dims=2x2 order=0110 " SMALL ONE_WAY "routing=deterministic");
    assert_int_equal(verdict.move_count, 4);
}

/* SPEC G1: with Y before X, and Z before Y, X cannot come before Z; nor the reverse of all three.
 */
TEST(an_order_that_goes_in_a_circle_deadlocks)
{
    for (int order = 0; order < 8; order++) {
        bool y_before_x = order & 1;
        bool z_before_x = order & 2;
        bool z_before_y = order & 4;
        char words[80];
        snprintf(words, sizeof words, "dims=2x2x2 order=%d " SMALL "hints=plus", order);
        if (y_before_x == z_before_y && y_before_x != z_before_x) {
            expect_deadlock(words);
        } else {
            search(words);
            assert_null(verdict.moves);
        }
    }
}

TEST(what_is_not_searched_is_refused)
{
    const char *const refused[] = {"dims=4 dead_link=0:+x",   "dims=4 order=8", "dims=4 order=",
                                   "dims=4 vc_policy=voqnet", "dims=9x9",       "dims"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(problem_read(refused[i], &problem), TORUS_BAD_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_needs_its_bubble_and_its_full_charges),
        cmocka_unit_test(a_dynamic_vc_must_enter_the_escape_vc),
        cmocka_unit_test(a_turn_must_enter_its_ring),
        cmocka_unit_test(one_stuck_ring_is_a_deadlock_though_the_rest_can_move),
        cmocka_unit_test(a_torus_with_all_traffic_needs_each_rule),
        cmocka_unit_test(the_smallest_buffers_need_each_rule_whatever_the_full_size),
        cmocka_unit_test(true_sizes_deadlock_if_there_are_two_sizes),
        cmocka_unit_test(the_router_of_the_preset_mini_needs_its_bubble),
        cmocka_unit_test(a_mesh_axis_has_no_cycle),
        cmocka_unit_test(under_each_policy_only_rings_are_cycles),
        cmocka_unit_test(nodes_that_differ_in_order_deadlock),
        cmocka_unit_test(an_order_that_goes_in_a_circle_deadlocks),
        cmocka_unit_test(what_is_not_searched_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
