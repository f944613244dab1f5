/* Expected cycles are worked out from the SPEC. Unless a test says otherwise, a one-chunk packet
 * offered in cycle 0 has its last beat taken in 3, is chosen in 5 and starts in 7. */
#include "model/common/registers.h"
#include "tests/model/router/rig.h"

static bool between(int64_t cycle, int64_t first, int64_t last)
{
    return cycle >= first && cycle <= last;
}

static void expect_delivery_in(struct rig *rig, int64_t cycle)
{
    model_run(rig->model, cycle);
    assert_int_equal(workload_results(rig->workload, cycle).packets_delivered, 0);
    model_run(rig->model, cycle + 1);
    assert_int_equal(workload_results(rig->workload, cycle + 1).packets_delivered, 1);
    rig_free(rig);
}

static int header_beats(int width)
{
    return width < 8 ? 8 / width : 1;
}

static void expect_idle_latency(const char *row, int bytes, int hops, int width, int delay)
{
    int beats = bytes / width;
    expect_delivery_in(
        rig_new(WITHOUT_PINS, row, "dims=6x3x3 link_bytes=%d link_delay=%d", width, delay),
        2 * beats + 5 + hops * (3 + header_beats(width) + delay));
    expect_delivery_in(rig_new(WITHOUT_PINS, row,
                               "dims=6x3x3 link=reliable link_bytes=%d link_delay=%d", width,
                               delay),
                       3 * beats + 4 + hops * (6 + header_beats(width) + delay));
}

TEST(an_idle_network_takes_the_time_of_z2_or_k16)
{
    static const int delays[] = {1, 2, 7, MAX_LINK_DELAY};
    for (int width = 1; width <= MAX_LINK_BYTES; width *= 2)
        for (size_t at = 0; at < sizeof delays / sizeof *delays; at++) {
            expect_idle_latency("0,0,0," ONE_CHUNK, 32, 0, width, delays[at]);
            expect_idle_latency("0,0,1," EIGHT_CHUNKS, 256, 1, width, delays[at]);
            expect_idle_latency("0,0,26," ONE_CHUNK, 32, 4, width, delays[at]); /* to (2,1,1) */
            expect_idle_latency("0,0,26," EIGHT_CHUNKS, 256, 4, width, delays[at]);
        }
}

TEST(a_gap_of_a_trillion_cycles_is_skipped)
{
    expect_delivery_in(rig_new(WITHOUT_PINS, "999999999999,0,1," ONE_CHUNK, "dims=4x4x4"),
                       INT64_C(999999999999) + 8 + 5 + 5);
}

TEST(a_hop_from_pins_to_pins_takes_the_time_of_z1)
{
    for (int width = 1; width <= MAX_LINK_BYTES; width *= 2)
        for (int delay = 1; delay <= 9; delay += 4) {
            struct rig *rig = rig_new(WITH_PINS, "0,0,2," ONE_CHUNK,
                                      "dims=5x1x1 link_bytes=%d link_delay=%d", width, delay);
            int first = 32 / width + 4;
            int second = first + 3 + header_beats(width) + delay;
            assert_int_equal(rig_pins(rig, first - 1, 0)->link_valid, 0);
            assert_int_equal(rig_pins(rig, first, 0)->link_valid, 1);
            assert_int_equal(rig_pins(rig, second - 1, 1)->link_valid, 0);
            assert_int_equal(rig_pins(rig, second, 1)->link_valid, 1);
            rig_free(rig);
        }
}

/* The SPEC's first diagram, at node 1. Its cycle 0 is our cycle 8. */
TEST(one_hop_shows_at_the_pins_as_drawn)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,2," ONE_CHUNK, "dims=5x1x1");
    uint8_t sent[CHUNK_BYTES];
    const uint8_t idle[8] = {0};
    packet_write(
        (struct packet_contents){0, .header = {.destination = {2}, .chunks = 1, .dynamic = true}},
        sent);
    for (int64_t drawn = 0; drawn <= 12; drawn++) {
        const struct output_pins *upstream = rig_pins(rig, 8 + drawn, 0);
        const struct output_pins *pins = rig_pins(rig, 8 + drawn, 1);
        assert_int_equal(upstream->link_valid, drawn <= 3);
        assert_int_equal(upstream->trace_tokens[0], drawn <= 5 ? 31 : 32);
        assert_int_equal(pins->trace_grant[X_MINUS], drawn == 4 ? 0x01 : 0);
        assert_int_equal(pins->link_refund[X_MINUS], drawn == 5 ? 0x01 : 0);
        assert_int_equal(pins->link_valid, between(drawn, 5, 8));
        assert_memory_equal(pins->link_data, pins->link_valid ? sent + 8 * (drawn - 5) : idle, 8);
    }
    rig_free(rig);
}

/* The SPEC's second diagram. */
TEST(two_packets_to_oneself_follow_each_other_as_drawn)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,0,0," ONE_CHUNK "\n0,0,0," ONE_CHUNK, "dims=1x1x1 inject_fifos=1");
    for (int64_t cycle = 0; cycle <= 20; cycle++) {
        const struct output_pins *pins = rig_pins(rig, cycle, 0);
        assert_int_equal(pins->inject_ready, 3);
        assert_int_equal(pins->trace_grant[FIFO_0], cycle == 7 || cycle == 11 ? GRANT_RECEIVE : 0);
        assert_int_equal(pins->receive_valid, between(cycle, 10, 17));
        assert_int_equal(pins->receive_last, cycle == 13 || cycle == 17);
    }
    rig_free(rig);
}

/* The SPEC's third diagram, at the middle of a 3x3 mesh. Its cycle 0 is our cycle 10. */
TEST(the_loser_of_a_port_follows_the_winner_as_drawn)
{
    struct rig *rig = rig_new(WITH_PINS, "0,3,7," ONE_CHUNK "\n0,5,7," ONE_CHUNK,
                              "dims=3mx3mx1 routing=deterministic");
    for (int64_t drawn = 0; drawn <= 12; drawn++) {
        const struct output_pins *pins = rig_pins(rig, 10 + drawn, 4);
        assert_int_equal(pins->trace_grant[X_PLUS], drawn == 2 ? 0x23 : 0);
        assert_int_equal(pins->trace_grant[X_MINUS], drawn == 6 ? 0x23 : 0);
        assert_int_equal(pins->link_valid, between(drawn, 3, 10) << Y_PLUS);
    }
    rig_free(rig);
}

TEST(one_beat_packets_leave_one_queue_every_third_cycle)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,0,1\n0,0,0,1\n0,0,0,1\n",
                              "dims=1x1x1 inject_fifos=1 link_bytes=32");
    for (int64_t cycle = 0; cycle <= 15; cycle++)
        assert_int_equal(rig_pins(rig, cycle, 0)->trace_grant[FIFO_0] != 0,
                         cycle == 4 || cycle == 7 || cycle == 10);
    assert_true(workload_results(rig->workload, 16).inject_wait_max == 0);
    rig_free(rig);
}

TEST(a_bubble_vc_charges_and_refunds_a_full_packet)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1," ONE_CHUNK, "dims=3x1x1 routing=deterministic");
    assert_int_equal(rig_pins(rig, 6, 0)->trace_tokens[ESCAPE_VC], 32);
    assert_int_equal(rig_pins(rig, 7, 0)->trace_tokens[ESCAPE_VC], 24);

    struct buffer_view buffer = model_buffer(rig->model, 1, X_MINUS, ESCAPE_VC);
    assert_int_equal(buffer.packets, 1);
    assert_int_equal(buffer.free_tokens, 24);
    assert_int_equal(buffer.last_arrival, 8);
    assert_int_equal(buffer.head.hints, 0);
    assert_false(model_tokens_are_home(rig->model));

    assert_int_equal(rig_pins(rig, 13, 1)->link_refund[X_MINUS], 0x28);
    assert_int_equal(model_buffer(rig->model, 1, X_MINUS, ESCAPE_VC).free_tokens, 32);
    rig_free(rig);
}

/* With 16 tokens the escape VC admits one injected packet at a time. The first starts in 11 and,
 * over a wire of 100 cycles, next door in 115. Its refund counts from 216, so the second starts in
 * 218. Packets 2 to 5 fill the FIFO with 32 chunks by cycle 39 (SPEC I2). */
TEST(a_full_injection_fifo_is_ready_again_in_the_cycle_after_a_start)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,2400",
                              "dims=3x1x1 link_bytes=32 link_delay=100 buffer_tokens=16 "
                              "inject_fifos=1 routing=deterministic");
    for (int64_t cycle = 0; cycle <= 230; cycle++)
        assert_int_equal(rig_pins(rig, cycle, 0)->inject_ready & 1,
                         cycle <= 39 || between(cycle, 219, 226));
    rig_free(rig);
}

TEST(a_slow_receiver_sees_each_beat_until_it_takes_it)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,0," ONE_CHUNK, "dims=1x1x1 receiver_duty=20");
    uint8_t sent[CHUNK_BYTES];
    packet_write(
        (struct packet_contents){0, .header = {.chunks = 1, .vc = ESCAPE_VC, .dynamic = true}},
        sent);
    int64_t cycle = 10;
    for (size_t beat = 0; beat < 4; cycle++) {
        assert_int_equal(rig_pins(rig, cycle, 0)->receive_valid, 1);
        assert_memory_equal(rig->pins->receive_data, sent + 8 * beat, 8);
        beat += workload_receives(rig->workload, 0, 0, cycle);
        assert_int_equal(workload_in_flight(rig->workload), beat < 4);
    }
    assert_true(cycle > 14);
    assert_int_equal(rig_pins(rig, cycle, 0)->receive_valid, 0);
    rig_free(rig);
}

/* Byte-wide, the header ends in cycle 7 and the packet in 31. Node 0 reads ERRORS in cycle 16. */
TEST(a_malformed_header_raises_the_error_pin_and_is_discarded)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,0,1," ONE_CHUNK, "dims=3x3x3 link_bytes=1 malformed_share=100");
    for (int64_t cycle = 0; cycle <= 40; cycle++) {
        const struct output_pins *pins = rig_pins(rig, cycle, 0);
        assert_int_equal(pins->error, cycle >= 9);
        assert_true(cycle <= BOOT_REGISTERS || (pins->reg_data != 0) == (cycle == 17));
        assert_int_equal(pins->trace_grant[FIFO_0], cycle == 35 ? GRANT_DISCARD : 0);
        assert_int_equal(pins->link_valid, 0);
        assert_int_equal(workload_in_flight(rig->workload), cycle < 35);
    }
    rig_free(rig);
}

/* Node 0 reads address n in cycle n: CHUNKS of X+ and VC 0 in 128, and PACKETS of X+ in 143. */
static void expect_counters(int offered, const char *counters, uint32_t chunks, uint32_t packets)
{
    char row[32];
    snprintf(row, sizeof row, "%d,0,1," ONE_CHUNK, offered);
    struct rig *rig = rig_new(WITH_PINS, row, "dims=5x4x3m counters=%s", counters);
    assert_int_equal(rig_pins(rig, 0, 1)->reg_data, 0);
    assert_int_equal(rig_pins(rig, 1 + REG_LIMITS, 0)->reg_data, 0x04020304);
    assert_int_equal(rig_pins(rig, 129, 0)->reg_data, chunks);
    assert_int_equal(rig_pins(rig, 144, 0)->reg_data, packets);
    rig_free(rig);
}

TEST(counters_include_a_packet_from_the_cycle_after_its_start)
{
    expect_counters(120, "on", 1, 1);
    expect_counters(121, "on", 0, 1);
    expect_counters(120, "off", 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_network_takes_the_time_of_z2_or_k16),
        cmocka_unit_test(a_gap_of_a_trillion_cycles_is_skipped),
        cmocka_unit_test(a_hop_from_pins_to_pins_takes_the_time_of_z1),
        cmocka_unit_test(one_hop_shows_at_the_pins_as_drawn),
        cmocka_unit_test(two_packets_to_oneself_follow_each_other_as_drawn),
        cmocka_unit_test(the_loser_of_a_port_follows_the_winner_as_drawn),
        cmocka_unit_test(one_beat_packets_leave_one_queue_every_third_cycle),
        cmocka_unit_test(a_bubble_vc_charges_and_refunds_a_full_packet),
        cmocka_unit_test(a_full_injection_fifo_is_ready_again_in_the_cycle_after_a_start),
        cmocka_unit_test(a_slow_receiver_sees_each_beat_until_it_takes_it),
        cmocka_unit_test(a_malformed_header_raises_the_error_pin_and_is_discarded),
        cmocka_unit_test(counters_include_a_packet_from_the_cycle_after_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
