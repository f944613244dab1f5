/* The starvation guard. On a ring of five, node 0 sends 100 full packets through node 1, where they
 * start in cycles 40 + 32n. Node 1's own packet waits behind them from cycle 105. */
#include <stdlib.h>

#include "model/common/registers.h"
#include "tests/model/router/rig.h"

#define ROWS "0,0,2,24000\n100,1,2," ONE_CHUNK
#define RING "dims=5x1x1 inject_fifos=1"

/* SPEC S8, S1, S3: GUARD is written in cycle -1, and the head is due after the second tick. */
enum { PERIOD = 8 * 5 * (32 + 1), STARVED = 2 * PERIOD - 1 + 2, NEXT_TURN = 40 + 32 * 82 };
_Static_assert(NEXT_TURN - 2 >= STARVED && NEXT_TURN - 2 - 32 < STARVED,
               "the first start that is chosen while the head is starved");

static void expect_start_in(int64_t cycle, const char *settings)
{
    struct rig *rig = rig_new(WITH_PINS, ROWS, RING " %s", settings);
    assert_int_equal(rig_next_start(rig, 1, FIFO_0), cycle);
    rig_free(rig);
}

TEST(without_the_guard_injection_waits_for_all_of_transit)
{
    expect_start_in(40 + 32 * 100, "guard=off");
}

TEST(a_starved_head_gets_the_next_turn_of_its_port)
{
    expect_start_in(NEXT_TURN, "routing=adaptive");
    expect_start_in(NEXT_TURN, "routing=deterministic");
}

/* The ring is raised a cycle after the head starves, and each node takes two cycles to pass a flag
 * on. Node 0's link wraps round. */
TEST(a_flag_travels_upstream_and_changes_its_bit_where_the_ring_wraps)
{
    static const struct {
        int node;
        unsigned before, after;
    } steps[] = {{1, 0, 1}, {0, 0, 2}, {4, 0, 2}, {3, 0, 2}, {2, 0, 2}, {1, 1, 3}, {0, 2, 2}};
    struct rig *rig = rig_new(WITH_PINS, ROWS, RING);
    int64_t cycle = STARVED + 2;
    for (size_t at = 0; at < sizeof steps / sizeof *steps; at++, cycle += 2) {
        assert_int_equal(rig_pins(rig, cycle - 1, steps[at].node)->link_guard,
                         steps[at].before << 2 * X_MINUS);
        assert_int_equal(rig_pins(rig, cycle, steps[at].node)->link_guard,
                         steps[at].after << 2 * X_MINUS);
    }
    for (int node = 0; node < 5; node++)
        assert_int_equal(rig_pins(rig, NEXT_TURN + 30, node)->link_guard, 0);
    rig_free(rig);
}

TEST(nothing_else_joins_a_flagged_ring)
{
    struct rig *rig = rig_new(WITH_PINS, ROWS, RING " routing=deterministic");
    expect_line(rig, NEXT_TURN - 5, 0, FIFO_0, 0, "may not join the flagged ring of port X+");
    rig_free(rig);
}

TEST(a_port_is_reserved_for_its_starved_head)
{
    struct rig *rig = rig_new(WITH_PINS, ROWS, RING);
    expect_line(rig, NEXT_TURN, 1, X_MINUS, 0, "X+ is reserved for a starved head (SPEC S6)");
    expect_line(rig, NEXT_TURN, 1, FIFO_0, 0, "granted port X+, VC 2 (escape)");
    rig_free(rig);
}

/* P is 34 here. The flag is due a cycle after SPEC S5 would show it, and is claimed then, or once
 * the pause after an acknowledgement of a packet has passed. */
TEST(a_reliable_link_carries_the_flag_in_an_acknowledgement)
{
    const int64_t due = 2 * 8 * 5 * (34 + 1) - 1 + 2 + 2 + 1;
    struct rig *rig = rig_new(WITH_PINS, ROWS, RING " link=reliable");
    int64_t cycle;
    do
        cycle = rig_next_frame(rig, 1, X_MINUS, START_ACK);
    while (rig->pins[1].link_data[8 * X_MINUS] >> 6 != 1);
    assert_in_range(cycle - 4, due - 1, due + 2);
    assert_int_equal(rig->pins[1].link_guard, 0);
    rig_free(rig);
}

/* Node 1 keeps the FIFO busy that node 0's deposit needs, and frees it only in the cycles in which
 * an acknowledgement of node 2's packets takes the port. */
static struct rig *phase_locked_rig(void)
{
    char *rows;
    size_t length;
    FILE *text = open_memstream(&rows, &length);
    assert_non_null(text);
    fputs("700,0,2,8\n", text);
    for (int round = 0; round < 400; round++)
        fprintf(text, "%d,1,1," EIGHT_CHUNKS "\n%d,2,1,8\n", 32 * round, 32 * round + 17);
    fclose(text);
    struct rig *rig = rig_new(WITH_PINS, rows,
                              "dims=1x5mx1 link=reliable routing=deterministic deposit_share=100");
    free(rows);
    return rig;
}

/* The deposit is present before the first tick, and so starved after the second. */
TEST(the_freeze_at_the_next_tick_breaks_a_phase_lock)
{
    const int64_t third_tick = 3 * 8 * 5 * (34 + 1) - 1;
    struct rig *rig = phase_locked_rig();
    assert_null(strstr(rig_explain(rig, third_tick + 2, 1, Y_PLUS, ESCAPE_VC), "frozen"));
    assert_int_equal(model_buffer(rig->model, 1, Y_MINUS, ESCAPE_VC).packets, 1);
    int frozen = 0;
    while (!rig_pins(rig, rig->next_cycle, 1)->trace_grant[Y_MINUS]) {
        for (int source = 0; source < FIFO_0 + 6; source++)
            frozen += strstr(rig_explain(rig, rig->next_cycle - 1, 1, source, ESCAPE_VC),
                             "frozen") != NULL;
        assert_true(rig->next_cycle <= third_tick + 2 * 34);
    }
    assert_true(frozen > 0);
    assert_true(rig_next_start(rig, 1, Y_PLUS) < third_tick + 4 * 34);
    rig_free(rig);
}

static double longest_wait(const char *guard)
{
    struct rig *rig = rig_new(WITHOUT_PINS, NULL,
                              "dims=6x1x1 link_bytes=32 traffic=hotspot:0,0,0 load=2 warmup=0 "
                              "cycles=100000 guard=%s",
                              guard);
    assert_true(rig_drains(rig));
    double wait = workload_results(rig->workload, NEVER).inject_wait_max;
    rig_free(rig);
    return wait;
}

TEST(no_wait_at_a_hot_spot_passes_the_bound_of_s8)
{
    const double bound = 8 * 6 * (8 + 1) * (6 + 8) * (2 + 2);
    assert_true(longest_wait("on") <= bound);
    assert_true(longest_wait("off") > bound);
}

/* With deterministic packets from many FIFOs, a wait outgrows what one ring's bound would allow. */
TEST(each_further_axis_multiplies_the_bound_of_s8)
{
    struct rig *rig = rig_new(WITHOUT_PINS, NULL,
                              "dims=3x3x3 traffic=hotspot:0,0,0 load=1 routing=mixed link_bytes=32 "
                              "max_chunks=1 buffer_tokens=2 dynamic_vcs=0 inject_fifos=8 "
                              "receive_fifos=1 warmup=0 cycles=30000");
    const int64_t one_axis = INT64_C(8) * 3 * (1 + 1) * (27 + 8) * (0 + 2);
    assert_int_equal(guard_wait_bound(&rig->settings.network, &rig->settings.traffic),
                     one_axis * (8 + 2) * (8 + 2));
    assert_true(rig_drains(rig));
    assert_in_range(workload_results(rig->workload, NEVER).inject_wait_max, one_axis + 1,
                    one_axis * (8 + 2) * (8 + 2));
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_guard_injection_waits_for_all_of_transit),
        cmocka_unit_test(a_starved_head_gets_the_next_turn_of_its_port),
        cmocka_unit_test(a_flag_travels_upstream_and_changes_its_bit_where_the_ring_wraps),
        cmocka_unit_test(nothing_else_joins_a_flagged_ring),
        cmocka_unit_test(a_port_is_reserved_for_its_starved_head),
        cmocka_unit_test(a_reliable_link_carries_the_flag_in_an_acknowledgement),
        cmocka_unit_test(the_freeze_at_the_next_tick_breaks_a_phase_lock),
        cmocka_unit_test(each_further_axis_multiplies_the_bound_of_s8),
        cmocka_unit_test(no_wait_at_a_hot_spot_passes_the_bound_of_s8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
