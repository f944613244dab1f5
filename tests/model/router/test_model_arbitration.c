/* Who is granted first. Most cases play at node 4, the middle of a 3x3 mesh: node 5 feeds its input
 * X+ (source 0), node 3 its input X- (source 1), and port Y+ leads to node 7. */
#include "tests/model/router/rig.h"

#define MESH "dims=3mx3mx1 routing=deterministic"

enum { LAST_CYCLE = 700 };

/* `expected` has a digit for each grant at the node, in order of time: the source's number. */
static void expect_sources(struct rig *rig, int node, const char *expected)
{
    char sources[64] = "";
    size_t count = 0;
    for (int64_t cycle = 0; cycle <= LAST_CYCLE; cycle++)
        for (int source = 0; source < MAX_SOURCES; source++)
            if (rig_pins(rig, cycle, node)->trace_grant[source] && count + 1 < sizeof sources)
                sources[count++] = "0123456789abcde"[source];
    assert_string_equal(sources, expected);
    rig_free(rig);
}

#define THREE_FROM_X_PLUS "0,5,7,1\n50,5,7,1\n100,5,7,1\n"
#define BOTH_AT_ONCE "200,5,7,1\n200,3,7,1\n"

TEST(a_longest_first_arbiter_s_pointer_moves_only_with_every_fourth_grant)
{
    expect_sources(rig_new(WITH_PINS, THREE_FROM_X_PLUS BOTH_AT_ONCE, MESH), 4, "00001");
    expect_sources(rig_new(WITH_PINS, THREE_FROM_X_PLUS "150,5,7,1\n" BOTH_AT_ONCE, MESH), 4,
                   "000010");
}

/* A local packet holds the port from 235 to 266, while one packet gathers at X+ and two at X-. */
#define QUEUES_OF_ONE_AND_TWO "200,4,7," EIGHT_CHUNKS "\n235,5,7,1\n235,3,7,1\n235,3,7,1\n"
#define ONE_FIFO MESH " inject_fifos=1"

TEST(the_longest_queue_is_served_except_in_the_fourth_turn)
{
    expect_sources(rig_new(WITH_PINS, QUEUES_OF_ONE_AND_TWO, ONE_FIFO), 4, "6101");
    expect_sources(rig_new(WITH_PINS, THREE_FROM_X_PLUS QUEUES_OF_ONE_AND_TWO, ONE_FIFO), 4,
                   "0006011");
}

TEST(a_shared_reception_fifo_goes_round_its_sources)
{
    expect_sources(rig_new(WITH_PINS, "0,0,0,1\n0,0,0,1\n0,0,0,1\n0,0,0,1\n0,0,0,1\n0,0,0,1\n",
                           "dims=1x1x1 inject_fifos=3 receive_fifos=1"),
                   0, "678678");
}

/* Node 0's packet and node 1's own, from its priority FIFO, both choose in cycle 10. */
TEST(the_priority_fifo_has_no_edge_at_a_reception_fifo)
{
    expect_sources(
        rig_new(WITH_PINS, "0,0,1,1\n5,1,1,1\n", "dims=3mx1x1 inject_fifos=1 priority_share=100"),
        1, "17");
}

TEST(priority_traffic_in_transit_beats_the_priority_fifo_whatever_the_share)
{
    expect_sources(rig_new(WITH_PINS, "0,0,2,960\n0,1,2,720\n",
                           "dims=3mx1x1 inject_fifos=1 inject_share=100 priority_share=100"),
                   1, "7111177");
}

/* Six full packets pass node 1, which has three of its own. Its first finds the port idle. */
static void expect_with_share(int share, const char *expected)
{
    expect_sources(rig_new(WITH_PINS, "0,0,2,1440\n0,1,2,720\n",
                           "dims=3mx1x1 inject_fifos=1 inject_share=%d", share),
                   1, expected);
}

TEST(injection_wins_its_share_of_contested_grants)
{
    expect_with_share(0, "611111166");
    expect_with_share(25, "611161116");
    expect_with_share(40, "611616111");
    expect_with_share(100, "666111111");
}

/* Over a long wire no refund comes back. The first packet leaves VC 0 with room 3, so the second
 * takes VC 1. With room 3 in both, VC 0 is taken until it falls below 24 tokens (SPEC A7). */
TEST(a_dynamic_packet_gets_the_vc_with_the_most_room)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,0,1,1\n10,0,1,1\n20,0,1,1\n30,0,1,1\n", "dims=3x1x1 link_delay=100");
    const uint8_t tokens[][4] = {
        {31, 32, 32, 32}, {31, 31, 32, 32}, {30, 31, 32, 32}, {29, 31, 32, 32}};
    for (int packet = 0; packet < 4; packet++)
        assert_memory_equal(rig_pins(rig, 10 * packet + 7, 0)->trace_tokens, tokens[packet], 4);
    rig_free(rig);
}

TEST(a_dynamic_packet_takes_the_roomiest_port_and_of_equals_the_lowest)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,4,1\n10,0,4,1\n20,0,4,1\n",
                              "dims=3x3x1 link_delay=100 dynamic_vcs=1 inject_fifos=1");
    assert_int_equal(rig_pins(rig, 7, 0)->trace_grant[FIFO_0], X_PLUS + 1);
    assert_int_equal(rig_pins(rig, 17, 0)->trace_grant[FIFO_0], Y_PLUS + 1);
    assert_int_equal(rig_pins(rig, 27, 0)->trace_grant[FIFO_0], X_PLUS + 1);
    rig_free(rig);
}

/* On 5x3, Y defers to X. Two full packets leave X+ with a room of 2, and no refund comes back. The
 * last packet, for (1,1), starts in 207. */
static void expect_way_to_corner(const char *zones, const char *on_y, int port)
{
    char rows[64];
    snprintf(rows, sizeof rows, "0,0,1,480\n%s200,0,6,1\n", on_y);
    struct rig *rig = rig_new(
        WITH_PINS, rows, "dims=5x3x1 link_delay=500 dynamic_vcs=1 inject_fifos=1 zones=%s", zones);
    assert_int_equal(rig_pins(rig, 207, 0)->trace_grant[FIFO_0], port + 1);
    rig_free(rig);
}

TEST(a_deferred_port_is_taken_only_while_it_has_an_empty_vc)
{
    expect_way_to_corner("on", "", Y_PLUS);
    expect_way_to_corner("on", "100,0,5,1\n", X_PLUS);
    expect_way_to_corner("off", "100,0,5,1\n", Y_PLUS);
}

/* A small packet on X+ turns the next one, for (1,1), to Y+. That is due to start at node 5 in 521,
 * where full packets have taken tokens of X+. */
static void expect_to_merge(const char *zones, int full_packets, const char *line)
{
    char rows[64];
    snprintf(rows, sizeof rows, "0,0,1,1\n10,0,6,1\n0,5,6,%d\n", 240 * full_packets);
    struct rig *rig = rig_new(
        WITH_PINS, rows,
        "dims=5x3x1 link_delay=500 dynamic_vcs=1 buffer_tokens=24 inject_fifos=1 zones=%s", zones);
    expect_line(rig, 521, 5, Y_MINUS, 0, line);
    rig_free(rig);
}

TEST(a_packet_merges_into_a_longer_dimension_only_with_a_room_of_two)
{
    expect_to_merge("on", 1, "granted port X+, VC 0");
    expect_to_merge("on", 2, "granted port X+, VC 2");
    expect_to_merge("off", 2, "granted port X+, VC 0");
}

static void expect_first_port(const char *dims, const char *row, int port)
{
    struct rig *rig = rig_new(WITH_PINS, row, "dims=%s routing=deterministic", dims);
    assert_int_equal(rig_pins(rig, 8, 0)->link_valid, 1 << port);
    rig_free(rig);
}

/* Each packet goes from (0,0,0) to (1,1,1). */
TEST(the_escape_vc_takes_the_longest_dimension_first)
{
    expect_first_port("3x3x3", "0,0,13,1", X_PLUS);
    expect_first_port("3x4x4", "0,0,16,1", Y_PLUS);
    expect_first_port("4x3x5", "0,0,17,1", Z_PLUS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_longest_first_arbiter_s_pointer_moves_only_with_every_fourth_grant),
        cmocka_unit_test(the_longest_queue_is_served_except_in_the_fourth_turn),
        cmocka_unit_test(a_shared_reception_fifo_goes_round_its_sources),
        cmocka_unit_test(the_priority_fifo_has_no_edge_at_a_reception_fifo),
        cmocka_unit_test(priority_traffic_in_transit_beats_the_priority_fifo_whatever_the_share),
        cmocka_unit_test(injection_wins_its_share_of_contested_grants),
        cmocka_unit_test(a_dynamic_packet_gets_the_vc_with_the_most_room),
        cmocka_unit_test(a_dynamic_packet_takes_the_roomiest_port_and_of_equals_the_lowest),
        cmocka_unit_test(a_deferred_port_is_taken_only_while_it_has_an_empty_vc),
        cmocka_unit_test(a_packet_merges_into_a_longer_dimension_only_with_a_room_of_two),
        cmocka_unit_test(the_escape_vc_takes_the_longest_dimension_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
